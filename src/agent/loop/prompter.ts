import type { OpResult } from '../../base/failure.js';
import { cutResult } from '../cut-result.js';
import { messagesToSend, jsonLengthOf } from './compaction.js';
import { estimateTokens, roomForRequest, SMALL_CONTEXT_WINDOW } from './context-window.js';
import { documentIn } from './history/document.js';
import { countMedia, withSendableMedia } from './history/media.js';
import { reportOnGrid } from './grid-report.js';
import type { LoopStore } from './loop-store.js';
import type { Message, ModelRequest, UserMessage } from './messages.js';
import type { LoopOptions } from './options.js';
import { privacyOf, turnsAbout, withoutPrivateValues } from './history/sendable-history.js';
import { systemPrompt } from './system-prompt.js';
import type { TurnTools } from './tools.js';

/** What a model is sent. */
export type Prompt = Required<Pick<ModelRequest, 'systemPrompt' | 'tools' | 'messages'>>;

/** With fewer characters than this, a result would say nothing. */
const SMALLEST_BUDGET = 600;
const SHRINK = 0.8;

/**
 * Builds the prompts of one turn, and shrinks them when the model finds one too long. A context window is
 * remembered for that turn only, since the person may enlarge it or choose another model before the next.
 */
export class Prompter {
  #contextWindow: number | undefined;
  #sendsOnlyLatestFiles = false;

  constructor(
    private readonly turn: { options: LoopOptions; journal: LoopStore; memory: { budget: number } },
    private readonly tools: TurnTools,
  ) {}

  build(): Prompt {
    const { options, memory } = this.turn;
    const history = this.#history();
    const fixed = { systemPrompt: systemPrompt(options.instructions), tools: this.tools.specs() };
    if (this.#contextWindow === undefined) return { ...fixed, messages: messagesToSend(history, memory.budget) };
    const room = roomForRequest(this.#contextWindow);
    // Few texts have more than four characters to a token.
    for (let budget = Math.min(memory.budget, room * 4); ; budget *= SHRINK) {
      const messages = messagesToSend(history, budget).map((message) => withResultsWithin(message, budget));
      if (budget * SHRINK < SMALLEST_BUDGET || estimateTokens({ ...fixed, messages }) <= room)
        return { ...fixed, messages };
    }
  }

  /** Makes later prompts smaller than one that was too long. Returns `false` if nothing more can be left out. */
  shrink(refused: Prompt, contextWindow: number | undefined): boolean {
    if (contextWindow === undefined && this.#halveHistory(refused.messages)) return true;
    const tokens = estimateTokens(refused);
    // Where the estimate says that the prompt did fit, the estimate is too low for this model.
    this.#contextWindow = contextWindow && tokens > roomForRequest(contextWindow) ? contextWindow : tokens;
    if (this.#contextWindow < SMALL_CONTEXT_WINDOW) this.tools.profile = 'small';
    return estimateTokens(this.build()) < tokens;
  }

  /** Leaves out screenshots and earlier turns' files, so that one which was refused blocks no other request. Says whether there were any. */
  dropOtherMedia(refused: Prompt): boolean {
    this.#sendsOnlyLatestFiles = true;
    this.tools.mayShowPictures = false;
    return countMedia(this.build().messages) < countMedia(refused.messages);
  }

  /** What the model may be told now: nothing of another document, and nothing of a column that has become private. */
  #history(): Message[] {
    const { controller } = this.turn.options;
    const { messages } = this.turn.journal.state;
    const own = withSendableMedia(turnsAbout(documentIn(controller).name, messages), this.#sendsOnlyLatestFiles);
    const history = withoutPrivateValues(own, privacyOf(controller).privateColumns);
    const latest = history.findLastIndex(({ role }) => role === 'user');
    if (history[latest] === own[latest]) return history;
    const grid = reportOnGrid(this.turn.options);
    return history.with(latest, { ...(history[latest] as UserMessage), grid });
  }

  #halveHistory(refused: readonly Message[]): boolean {
    const { memory } = this.turn;
    const budget = Math.min(memory.budget, jsonLengthOf(refused)) / 2;
    const helps = jsonLengthOf(messagesToSend(this.#history(), budget)) < jsonLengthOf(refused);
    if (helps) memory.budget = budget;
    return helps;
  }
}

/** Only the model's copy is cut. The history keeps whole results, for the receipts. */
function withResultsWithin(message: Message, budget: number): Message {
  if (message.role !== 'tool') return message;
  const bytes = Math.floor(Math.max(budget / message.content.length, SMALLEST_BUDGET));
  const content = message.content.map((result) => ({ ...result, output: cutResult(result.output as OpResult, bytes) }));
  return { role: 'tool', content };
}
