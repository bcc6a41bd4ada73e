// Telling an agent which of its changes the host's server has refused.

import type { OpResult } from '../base/failure.js';
import { shortened } from '../base/shortened.js';
import { internalsOf } from '../controller/controller.js';
import type { GridController } from '../controller/types.js';
import { isRecord } from '../operations/input/lenient.js';
import { countOf, quote } from '../values/names.js';

const MOST_LINES = 5;
const LONGEST_REASON = 200;
/** How long a write waits for the server, so that most refusals come with its own answer. */
const WAIT_MS = 2000;

/** What has been refused and taken back since the agent was last told, in a few lines. */
export function refusedSaves(agent: GridController): string[] {
  const { state, caller } = internalsOf(agent);
  const untold = state.outbox.queue?.refusals.untoldTo(caller.source) ?? [];
  const lines = untold.slice(0, MOST_LINES).map(({ rowId, columnId, reason }) => {
    const place = `${columnId === undefined ? '' : `column ${quote(columnId)} of `}row ${quote(rowId)}`;
    return `The server refused your change to ${place}, so it was taken back: ${shortened(reason, LONGEST_REASON)}`;
  });
  return untold.length > MOST_LINES
    ? [...lines, `It refused ${countOf(untold.length - MOST_LINES, 'more change')}.`]
    : lines;
}

function noteRefusalsTold(agent: GridController): void {
  const { state, caller } = internalsOf(agent);
  state.outbox.queue?.refusals.noteTold(caller.source);
}

async function waitForServer(agent: GridController): Promise<void> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  await Promise.race([agent.flush(), new Promise((resolve) => (timer = setTimeout(resolve, WAIT_MS)))]);
  clearTimeout(timer);
}

/** A tool's result, with what the server has refused in `notSaved`, and whether a write still waits for it. */
export async function withSaveNews(agent: GridController, result: OpResult): Promise<OpResult> {
  if (!result.ok || !isRecord(result.value) || !agent.policy.save) return result;
  const isApplied = result.value.status === 'applied';
  if (isApplied && agent.saveStatus.pending > 0 && agent.saveStatus.problem === undefined) await waitForServer(agent);
  const notSaved = refusedSaves(agent);
  noteRefusalsTold(agent);
  const isWaiting = isApplied && agent.saveStatus.pending > 0;
  const news = {
    ...(notSaved.length > 0 && { notSaved }),
    ...(isWaiting && { saving: "The server hasn't confirmed it yet. The grid keeps trying, so don't repeat it." }),
  };
  return { ...result, value: { ...news, ...result.value }, revision: agent.revision };
}
