import type { ChatError } from '../../src/agent/loop/chat-error.js';
import type { AssistantMessage, ToolCall, ToolOutput, UserMessage } from '../../src/agent/loop/messages.js';
import type { GridController } from '../../src/controller/types.js';
import type { ChatText } from './text.js';

// Every hook returns a Lit template, a DOM node or text. `undefined` keeps the standard rendering, which a hook
// also gets as its last argument, to wrap.

/** Draws a request, or the words of a reply. */
export type RenderMessage = (message: UserMessage | AssistantMessage, standard: unknown) => unknown;

/** Draws the message field. */
export type RenderInput = (
  input: { thinking: boolean; send(text: string, options?: { files?: Iterable<File> }): Promise<void>; cancel(): void },
  standard: unknown,
) => unknown;

/** Draws a tool's receipt. `result` is missing while the call runs. */
export type RenderToolTrace = (call: ToolCall, result: ToolOutput | undefined, standard: unknown) => unknown;

/** Draws the error that ended a turn. */
export type RenderError = (error: ChatError, retry: () => void, standard: unknown) => unknown;

/** Draws the sign that a turn is running. */
export type RenderThinking = (standard: unknown) => unknown;

/** Draws what a successful call of one tool shows under its receipt's title. It may return a promise, to load code. */
export type ReceiptBody = (receipt: {
  input: unknown;
  value: unknown;
  controller: GridController;
  text: ChatText;
}) => unknown;

/** The ways in which a host changes what the chat draws. */
export interface Hooks {
  renderMessage?: RenderMessage;
  renderInput?: RenderInput;
  renderToolTrace?: RenderToolTrace;
  renderError?: RenderError;
  renderThinking?: RenderThinking;
  receipts?: Partial<Record<string, ReceiptBody>>;
}

/** Calls a hook, whose last argument is the standard rendering. A hook that throws doesn't take the chat down. */
export function applyHook<Args extends unknown[]>(
  hook: ((...args: Args) => unknown) | undefined,
  ...args: Args
): unknown {
  try {
    const custom = hook?.(...args);
    if (custom !== undefined) return custom;
  } catch (error) {
    console.error(error);
  }
  return args.at(-1);
}
