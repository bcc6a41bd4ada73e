import { internalsOf } from '../../../controller/controller.js';
import { unreadableNames } from '../../../controller/policy/redact.js';
import type { GridController } from '../../../controller/types.js';
import { asAgent } from '../../as-agent.js';
import { innerCall } from '../../../controller/tool-names.js';
import { toolCallsIn, type Block, type Message, type ToolOutput } from '../messages.js';
import { questionIn } from '../question.js';
import { isWriteStatus } from './turn-steps.js';

const LEFT_OUT = '[Left out, since a column has been made private. Read again what you need.]';

/** What a message that is made now records of the columns that are private. */
export function privacyOf(controller: GridController): Pick<Message, 'privateColumns'> {
  const { state, caller } = internalsOf(asAgent(controller));
  const privateColumns = unreadableNames(caller.source, state.branchOf(caller.source).workbook, state.policy);
  return privateColumns.length > 0 ? { privateColumns } : {};
}

/** The turns about one document. Those that name none are about the same as the next that does. */
export function turnsAbout(document: string, messages: readonly Message[]): Message[] {
  const kept: Message[] = [];
  let [about, end] = [document, messages.length];
  for (let index = end - 1; index >= 0; index--) {
    const message = messages[index];
    if (message.role !== 'user') continue;
    about = message.document ?? about;
    if (about === document) kept.unshift(...messages.slice(index, end));
    end = index;
  }
  return kept;
}

/** How many of the first messages were made while a column was readable that has been private since. */
function countExposed(messages: readonly Message[], privateNow: readonly string[]): number {
  const privateSince = new Set(privateNow);
  for (let index = messages.length - 1; index >= 0; index--) {
    const { privateColumns = [] } = messages[index];
    for (const name of privateColumns) privateSince.add(name);
    // A call's result goes with the call.
    if (privateSince.size > new Set(privateColumns).size) return index + (messages[index + 1]?.role === 'tool' ? 2 : 1);
  }
  return 0;
}

/** The model still learns that a write was made, so that it doesn't make it again. */
function outputWithoutValues(output: ToolOutput): ToolOutput {
  const status = output.ok && (output.value as { status?: unknown } | null)?.status;
  return isWriteStatus(status)
    ? { ok: true, value: { status, note: LEFT_OUT } }
    : { ok: false, code: 'cancelled', message: LEFT_OUT };
}

function isPickedChoice(request: string, asking: Message | undefined): boolean {
  return (
    asking?.role === 'assistant' &&
    toolCallsIn(asking.content).some((call) => questionIn(call)?.choices.includes(request))
  );
}

function withoutValues(message: Message, index: number, messages: readonly Message[]): Message {
  if (message.role === 'user') {
    const content = isPickedChoice(message.content, messages[index - 2]) ? LEFT_OUT : message.content;
    return { ...message, content, grid: undefined };
  }
  if (message.role === 'tool') {
    const content = message.content.map(({ type, tool_use_id, output }) => ({
      type,
      tool_use_id,
      output: outputWithoutValues(output),
    }));
    return { role: 'tool', content };
  }
  const calls = toolCallsIn(message.content).map((call): Block => ({
    type: 'tool_use',
    id: call.id,
    name: call.name,
    input: call.name === 'grid_execute' ? { name: innerCall(call).name } : {},
  }));
  return { role: 'assistant', content: calls.length > 0 ? calls : [{ type: 'text', text: LEFT_OUT }] };
}

/**
 * A history without anything that could tell of a column that has been made private. A value may have been quoted or
 * computed with anywhere, so of the messages from before, only the person's own words and the names of calls are left.
 */
export function withoutPrivateValues(messages: readonly Message[], privateNow: readonly string[] = []): Message[] {
  const exposed = countExposed(messages, privateNow);
  return messages.map((message, index) => (index < exposed ? withoutValues(message, index, messages) : message));
}
