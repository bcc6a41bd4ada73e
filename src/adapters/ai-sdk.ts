import { jsonSchema, type Schema } from '@ai-sdk/provider-utils';
import type { ToolSpec } from '../agent/loop/messages.js';
import type { ToolOptions } from '../agent/tools.js';
import type { GridController } from '../controller/types.js';
import type { OpResult } from '../base/failure.js';
import { callTool, offeredTools } from './offered-tools.js';

/** A tool that the server declares and the page runs. */
export interface AiSdkClientTool {
  description: string;
  inputSchema: Schema;
}

export interface AiSdkTool extends AiSdkClientTool {
  execute(input: unknown, options?: { abortSignal?: AbortSignal }): Promise<OpResult>;
}

function declare({ description, input_schema }: ToolSpec): AiSdkClientTool {
  return { description, inputSchema: jsonSchema(input_schema) };
}

/** Tools for `generateText` or `streamText`, where the model is called beside the grid. */
export function toAiSdkTools(controller: GridController, options?: ToolOptions): Record<string, AiSdkTool> {
  const entries = offeredTools(controller, options).map((tool): [string, AiSdkTool] => [
    tool.name,
    { ...declare(tool), execute: (input, call) => tool.execute(input, { signal: call?.abortSignal }) },
  ]);
  return Object.fromEntries(entries);
}

/** On a server: client tools from the list that the page made with `toJsonTools`. The SDK hands their calls to the page. */
export function toAiSdkClientTools(tools: readonly ToolSpec[]): Record<string, AiSdkClientTool> {
  return Object.fromEntries(tools.map((tool) => [tool.name, declare(tool)]));
}

/** On the page: runs the call that `onToolCall` got, and gives the argument of `addToolOutput`. */
export async function executeAiSdkCall(
  controller: GridController,
  { toolName, toolCallId, input }: { toolName: string; toolCallId: string; input: unknown },
  options?: ToolOptions,
): Promise<{ tool: string; toolCallId: string; output: OpResult }> {
  return { tool: toolName, toolCallId, output: await callTool(offeredTools(controller, options), toolName, input) };
}
