import type { ChatError } from './chat-error.js';
import {
  resultOf,
  toolCallsIn,
  type Block,
  type Delta,
  type Message,
  type Retry,
  type ToolResult,
  type UserMessage,
} from './messages.js';
import { questionIn } from './question.js';

/** What holds a turn up: a model that has long been silent, or the delay before another try. */
export type Wait = { for: 'reply' } | ({ for: 'retry' } & Retry);

/** A loop at one moment. Each change makes a new state, and `messages` only ever grows. */
export interface LoopState {
  messages: readonly Message[];
  /** Whether a turn is running. */
  thinking: boolean;
  /** Why the last turn ended early. `resume` goes on from there. */
  error: ChatError | null;
  /** The reply that is arriving, or what had arrived when it failed. */
  partial: readonly Block[];
  /** Results so far, while the calls in the last message are running. */
  results: readonly ToolResult[];
  wait: Wait | null;
  /** The model's context window in tokens, if it was so small that the latest turn had to fit itself to it. */
  smallContext: number | null;
}

const OUTCOME_UNKNOWN = 'The page closed before this call answered. Check the sheet before you repeat it.';

/** The state of one conversation. */
export class LoopStore {
  state: LoopState;

  constructor(
    messages: readonly Message[],
    private readonly onChange: () => void,
  ) {
    this.state = {
      messages: withEveryCallAnswered(messages),
      thinking: false,
      error: null,
      partial: [],
      results: [],
      wait: null,
      smallContext: null,
    };
  }

  update(changes: Partial<LoopState>): void {
    this.state = { ...this.state, ...changes };
    this.onChange();
  }

  append(message: Message): void {
    this.update({ messages: [...this.state.messages, message], partial: [], results: [] });
  }

  /** Adds to the last message what couldn't be known when it was made. */
  complete(fields: Partial<UserMessage>): void {
    const { messages } = this.state;
    this.update({ messages: messages.with(-1, { ...(messages.at(-1) as UserMessage), ...fields }) });
  }

  stream({ type, text }: Delta): void {
    const { partial } = this.state;
    const last = partial.at(-1);
    const continued = last?.type === type;
    const whole = (!continued ? '' : last.type === 'text' ? last.text : last.thinking) + text;
    const block: Block = type === 'text' ? { type, text: whole } : { type, thinking: whole };
    this.update({ partial: [...(continued ? partial.slice(0, -1) : partial), block] });
  }
}

/** A conversation that was stored in mid-turn can end in calls with no results, which every provider rejects. */
function withEveryCallAnswered(messages: readonly Message[]): readonly Message[] {
  const last = messages.at(-1);
  const calls = last?.role === 'assistant' ? toolCallsIn(last.content) : [];
  const content = calls.map((call) => resultOf(call, { ok: false, code: 'cancelled', message: OUTCOME_UNKNOWN }));
  return calls.length > 0 ? [...messages, { role: 'tool', content }] : messages;
}

/** Whether the model still owes an answer, as it does after Stop, an error or a reload in mid-turn. */
export function isUnfinished(messages: readonly Message[]): boolean {
  const [step, last] = [messages.at(-2), messages.at(-1)];
  if (last?.role === 'assistant') return last.isPartial === true;
  if (last?.role !== 'tool') return last !== undefined;
  return !(step?.role === 'assistant' && toolCallsIn(step.content).some(questionIn));
}
