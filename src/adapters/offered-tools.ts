import type { ToolSpec } from '../agent/loop/messages.js';
import { describeGridTools, type GridTool, type ToolOptions } from '../agent/tools.js';
import type { CallOptions } from '../controller/pipeline/caller.js';
import type { GridController } from '../controller/types.js';
import type { OpResult } from '../base/failure.js';
import { nearestNames, quote } from '../values/names.js';

/** What an outside agent gets unless told otherwise: the compact tools, which spare cells that changed since it read them. */
export function offeredTools(controller: GridController, options: ToolOptions = {}): GridTool[] {
  return describeGridTools(controller, { profile: 'compact', checkTouchedCells: true, ...options });
}

/** The tools as plain JSON, for any transport. A call comes back as an envelope whose `key` is the tool's name. */
export function toJsonTools(controller: GridController, options?: ToolOptions): ToolSpec[] {
  return offeredTools(controller, options).map(({ name, description, input_schema }) => ({
    name,
    description,
    input_schema,
  }));
}

/** Runs the tool that a model named. Never rejects. */
export function callTool(
  tools: readonly GridTool[],
  name: string,
  input: unknown,
  options?: CallOptions,
): Promise<OpResult> {
  const tool = tools.find((candidate) => candidate.name === name);
  if (tool) return tool.execute(input === '' ? undefined : input, options);
  const nearest = nearestNames(
    String(name),
    tools.map((candidate) => candidate.name),
  ).join(', ');
  return Promise.resolve({
    ok: false,
    code: 'not_found',
    message: `The tool ${quote(name)} isn't offered now. Nearest: ${nearest}.`,
  });
}

/** Calls back with the tools now, and whenever they differ, until the returned function is called. */
export function watchTools(
  controller: GridController,
  options: ToolOptions,
  listener: (tools: GridTool[]) => void,
): () => void {
  let announced = '';
  const check = (): void => {
    const tools = offeredTools(controller, options);
    const current = JSON.stringify(tools);
    if (current === announced) return;
    announced = current;
    listener(tools);
  };
  check();
  return controller.on('catalog.changed', check);
}
