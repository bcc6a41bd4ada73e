import type { Media } from '../../base/media.js';
import type { ChatErrorCode } from './chat-error.js';

export type Json = null | string | number | boolean | JsonObject | readonly Json[];
export type JsonObject = { [key: string]: Json | undefined };

/** A provider's opaque fields, such as reasoning signatures. They go back unchanged, and only to the same model. */
export interface Replay {
  model: string;
  block?: Record<string, JsonObject>;
  message?: Record<string, JsonObject>;
}

/** Words for the person, in Markdown. */
export interface TextBlock {
  type: 'text';
  text: string;
  replay?: Replay;
}

/** The model's reasoning. It may be empty and still carry a signature. */
export interface ThinkingBlock {
  type: 'thinking';
  thinking: string;
  replay?: Replay;
}

/** A call of a tool. `brokenInput` holds arguments that were not a JSON object; such a call is never run. */
export interface ToolCall {
  type: 'tool_use';
  id: string;
  name: string;
  input: unknown;
  brokenInput?: string;
  replay?: Replay;
}

/** A part of a reply. Blocks of other types from a host's `send` are kept and sent back untouched. */
export type Block = TextBlock | ThinkingBlock | ToolCall;

/** What a tool answered: the controller's `OpResult`, as far as a model needs it. */
export type ToolOutput =
  { ok: true; value: unknown; revision?: number } | { ok: false; code: string; message: string; details?: unknown };

/** The answer to one call. */
export interface ToolResult {
  type: 'tool_result';
  tool_use_id: string;
  output: ToolOutput;
  /** In what a model is sent: the picture that the output's value held. */
  image?: Media;
}

/** Token counts under Anthropic's names: the whole input is the sum of the three input counts. */
export interface Usage {
  input_tokens: number;
  output_tokens: number;
  cache_read_input_tokens?: number | null;
  cache_creation_input_tokens?: number | null;
}

/** The grid at the time of a request, as text for the model. `structure` seldom changes, so it is seldom repeated. */
export interface GridReport {
  structure: string;
  state: string;
  /** What the cells hold. Only a conversation's first request has it, and a small context does without. */
  cells?: string;
  /** Absent in conversations from when a table's header took no row, and its first record was row 1. */
  headersTakeRows?: true;
}

/** A message that may hold values of cells. */
interface Revealing {
  /** The columns that were private when it was made. Once another is, its values are no longer sent. */
  privateColumns?: readonly string[];
}

/** A file that came with a request. A picture or a PDF has its bytes, and a table the `sheets` that it became. */
export interface Attachment extends Partial<Media> {
  name: string;
  sheets?: readonly string[];
  /** What was ambiguous, left out or changed in reading it. */
  notes?: readonly string[];
}

/** A request. The model gets `grid` as a message of its own, ahead of the person's words. */
export interface UserMessage extends Revealing {
  role: 'user';
  content: string;
  grid?: GridReport;
  attachments?: readonly Attachment[];
  /** In what a model is sent: the pictures and PDFs among the attachments. */
  files?: readonly Media[];
  /** The controller's name for its turn. A request that only goes on with the one before has the same. */
  turnId?: string;
  /** The document that it is about. Absent if the workbook was empty, and in older conversations. */
  document?: string;
}

/** One reply of the model. */
export interface AssistantMessage extends Revealing {
  role: 'assistant';
  content: Block[];
  usage?: Usage;
  /** It was stopped or cut off before its end. */
  isPartial?: true;
}

/** The answers to every call in the message before it. */
export interface ToolMessage extends Revealing {
  role: 'tool';
  content: ToolResult[];
}

/** One entry of a conversation. */
export type Message = UserMessage | AssistantMessage | ToolMessage;

/** A tool as a model sees it. */
export interface ToolSpec {
  name: string;
  description: string;
  input_schema: object;
}

/** A piece of a reply that is still arriving. */
export interface Delta {
  type: 'text' | 'thinking';
  text: string;
}

/** A request failed for this reason, and will be sent again after this delay. */
export interface Retry {
  code: ChatErrorCode;
  delayMs: number;
}

/** One request to a model. */
export interface ModelRequest {
  messages: readonly Message[];
  tools?: readonly ToolSpec[];
  systemPrompt?: string;
  signal?: AbortSignal;
  onDelta?: (delta: Delta) => void;
  onRetry?: (retry: Retry) => void;
}

/** A complete reply from one of this package's providers. */
export interface Reply {
  content: Block[];
  stop_reason: 'end_turn' | 'tool_use' | 'max_tokens' | 'refusal' | 'pause_turn';
  usage?: Usage;
}

/** Asks a model. The result is loose enough for an Anthropic Messages response to be returned as it is. */
export type Send = (
  request: ModelRequest & Required<Omit<ModelRequest, 'onRetry'>>,
) => Promise<{ content: readonly (Block | { type: string })[]; stop_reason?: string | null; usage?: Usage }>;

/** The tool calls among a reply's blocks, in order. */
export function toolCallsIn(blocks: readonly Block[]): ToolCall[] {
  return blocks.filter((block) => block.type === 'tool_use');
}

/** The visible text of a reply. */
export function textOf(blocks: readonly Block[]): string {
  return blocks.flatMap((block) => (block.type === 'text' && block.text ? [block.text] : [])).join('\n\n');
}

/** Pairs an output with the call that it answers. */
export function resultOf(call: ToolCall, output: ToolOutput): ToolResult {
  return { type: 'tool_result', tool_use_id: call.id, output };
}
