import type { GridTool, ToolOptions } from '../agent/tools.js';
import type { GridController } from '../controller/types.js';
import { unquoted } from '../operations/input/lenient.js';
import { callTool, offeredTools } from './offered-tools.js';
import { toStrictSchema, withoutForcedNulls } from './strict-schema.js';

/** Pass the same options when listing the tools and when running a call. */
export interface OpenAIOptions extends ToolOptions {
  /** Schemas for strict mode, in which the API guarantees that arguments fit them. */
  readonly strict?: boolean;
  /** Only the three tools that reach all the others. */
  readonly deferred?: boolean;
  readonly signal?: AbortSignal;
}

export interface FunctionDefinition {
  name: string;
  description: string;
  parameters: Record<string, unknown>;
  strict: boolean;
}

function toolsFor(controller: GridController, { deferred, ...options }: OpenAIOptions): GridTool[] {
  return offeredTools(controller, {
    ...options,
    ...(deferred && { profile: 'deferred' }),
    ...(options.strict && { exactSchemas: true }),
  });
}

function definitions(controller: GridController, options: OpenAIOptions): FunctionDefinition[] {
  const strict = options.strict === true;
  return toolsFor(controller, options).map(({ name, description, input_schema }) => ({
    name,
    description,
    parameters: { ...(strict ? toStrictSchema(input_schema) : input_schema) },
    strict,
  }));
}

async function outputOf(
  controller: GridController,
  call: { name: string; arguments: string },
  options: OpenAIOptions,
): Promise<string> {
  const tools = toolsFor(controller, options);
  const schema = options.strict ? tools.find(({ name }) => name === call.name)?.input_schema : undefined;
  const input = schema ? withoutForcedNulls(unquoted(call.arguments), schema) : call.arguments;
  return JSON.stringify(await callTool(tools, call.name, input, { signal: options.signal }));
}

/** Function tools for the Responses API. */
export function toOpenAITools(
  controller: GridController,
  options: OpenAIOptions = {},
): (FunctionDefinition & { type: 'function' })[] {
  return definitions(controller, options).map((definition) => ({ type: 'function', ...definition }));
}

/** Runs a `function_call` item, and gives the item that answers it. */
export async function executeOpenAICall(
  controller: GridController,
  call: { call_id: string; name: string; arguments: string },
  options: OpenAIOptions = {},
): Promise<{ type: 'function_call_output'; call_id: string; output: string }> {
  return { type: 'function_call_output', call_id: call.call_id, output: await outputOf(controller, call, options) };
}

/** Function tools for Chat Completions. */
export function toOpenAIChatTools(
  controller: GridController,
  options: OpenAIOptions = {},
): { type: 'function'; function: FunctionDefinition }[] {
  return definitions(controller, options).map((definition) => ({ type: 'function', function: definition }));
}

/** Runs one of a message's `tool_calls`, and gives the message that answers it. */
export async function executeOpenAIChatCall(
  controller: GridController,
  call: { id: string; function: { name: string; arguments: string } },
  options: OpenAIOptions = {},
): Promise<{ role: 'tool'; tool_call_id: string; content: string }> {
  return { role: 'tool', tool_call_id: call.id, content: await outputOf(controller, call.function, options) };
}
