import { untilAborted } from '../../base/until-aborted.js';
import { createLoop, type AgentLoop } from './agent-loop.js';
import type { LoopOptions } from './options.js';

/** Makes a loop that downloads the code of its turns when the first one starts. */
export function createLazyLoop(options: LoopOptions): AgentLoop {
  return createLoop(options, async (turn) => {
    const { runTurn } = await untilAborted(import('./turn.js'), turn.signal);
    return runTurn(turn);
  });
}
