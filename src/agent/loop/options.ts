import type { GridController } from '../../controller/types.js';
import type { ListedEffect } from '../../operations/define.js';
import type { ChatError } from './chat-error.js';
import type { Message, Send, ToolCall, ToolOutput } from './messages.js';

/** What a call would do, whatever tool it names. `effects` is empty for a call that would fail. */
export interface PendingCall {
  effects: readonly ListedEffect[];
  /** Aborts when the person presses Stop, so that a dialog can close. */
  signal: AbortSignal;
}

/** Judges a call before it runs. `false` or a reason denies it, as does a throw, and the model is told. */
export type BeforeTool = (call: ToolCall, pending: PendingCall) => ToolVerdict | Promise<ToolVerdict>;
export type ToolVerdict = boolean | string | undefined;

/** Hears of each call that was run or denied. */
export type AfterTool = (call: ToolCall, result: ToolOutput) => void;

/** What a loop works with. Apart from `controller` and `messages`, each is read when needed, so it may change. */
export interface LoopOptions {
  controller: GridController;
  send: Send;
  onBeforeTool?: BeforeTool;
  onAfterTool?: AfterTool;
  onError?: (error: ChatError) => void;
  /** How often the model is asked in one turn, before the person is offered to continue. The default is 25. */
  maxIterations?: number;
  /** Added to the system prompt. */
  instructions?: string;
  /** Whether the model may use a tool. One that is left out can't be reached through another either. */
  toolFilter?: (name: string) => boolean;
  /** Whether `send` hands pictures to the model, which then gets `grid_screenshot`. */
  vision?: boolean;
  /** A conversation to go on with. */
  messages?: readonly Message[];
  /** About how many characters of history the model is sent. The default is 240,000. */
  historyBudget?: number;
}
