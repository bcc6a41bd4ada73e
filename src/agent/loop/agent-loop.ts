import type { WriteReport } from '../../operations/write-report.js';
import type { OpResult } from '../../base/failure.js';
import { asAgent } from '../as-agent.js';
import { markMoment } from '../edits-since.js';
import { ChatError } from './chat-error.js';
import { reportOnGrid } from './grid-report.js';
import { isUnfinished, LoopStore, type LoopState } from './loop-store.js';
import type { Message } from './messages.js';
import { notify } from './notify.js';
import type { LoopOptions } from './options.js';
import type { Turn } from './turn.js';

/** A conversation between a person and a model that works on a grid. A turn is named by the index of its request. */
export interface AgentLoop {
  /** Starts a turn, after any that is running. Resolves when it ends; a failure goes to the state's `error`. */
  send(text: string): Promise<void>;
  /** Goes on after an error, the step limit or Stop, without repeating what was already done. */
  resume(): Promise<void>;
  /** Stops the running turn and drops the waiting ones. Resolves once every call has its result. */
  cancel(): Promise<void>;
  /** Stops, and starts afresh or from stored messages. */
  reset(messages?: readonly Message[]): void;
  getState(): LoopState;
  /** Listens, until the returned function is called. */
  subscribe(listener: (state: LoopState) => void): () => void;
  /** The turns whose changes can still be taken back. */
  revertibleTurns(): number[];
  /** Takes back what a turn changed, staged or accepted. What others have edited since stays. */
  revert(turn: number): OpResult<WriteReport>;
}

const DEFAULT_HISTORY_BUDGET = 240_000;
const CONTINUE = 'Continue.';
const NEWS = {
  unfinished: "The previous request was stopped or failed. Don't go on with it unless asked.",
  accepted: 'The person accepted staged changes.',
  rejected: 'The person rejected staged changes.',
  reverted: (request: string) =>
    `The person reverted your changes for the request ${JSON.stringify(request.slice(0, 80))}.`,
  reopened: 'This conversation was reopened, so the sheet may differ from what it says.',
  moved:
    "Since the messages above, a table's header has become row 1, so A1 addresses of its records in them have moved down a row: A1 there is A2 now. Row ids and column ids are the same. Read cells again before you use an old address.",
};

/** Unique on the page, since several loops may share a controller. */
let turnsStarted = 0;

/** What a loop knows about its current conversation. */
interface Conversation {
  journal: LoopStore;
  memory: { budget: number };
  /** The controller's name for each turn, by the index of its request. */
  turnIds: Map<number, string>;
  /** When the model was last told about the grid, and what it has yet to be told. */
  reportedAt?: number;
  news: Set<string>;
  stop: AbortController;
  running?: Promise<void>;
}

/** Makes a loop. `runTurn` is handed in, so that the chat can leave its code and the tools out of the first download. */
export function createLoop(options: LoopOptions, runTurn: (turn: Turn) => Promise<void>): AgentLoop {
  const agent = asAgent(options.controller);
  const person = options.controller.as({ kind: 'user' });
  const listeners = new Set<(state: LoopState) => void>();
  let current = begin(options.messages ?? []);

  function begin(messages: readonly Message[]): Conversation {
    const journal: LoopStore = new LoopStore(messages, () => journal === current.journal && announce());
    const memory = { budget: options.historyBudget ?? DEFAULT_HISTORY_BUDGET };
    const news = new Set(messages.length > 0 ? [NEWS.reopened] : []);
    if (isUnfinished(journal.state.messages)) news.add(NEWS.unfinished);
    const { grid } = messages.findLast((message) => message.role === 'user') ?? {};
    if (grid && !grid.headersTakeRows) news.add(NEWS.moved);
    return { journal, memory, news, turnIds: new Map(), stop: new AbortController() };
  }

  function announce(): void {
    for (const listener of listeners) notify(() => listener(current.journal.state));
  }

  /** Runs a turn, at once if none is running. Where `request` gives no text, it goes on with the last one. */
  function enqueue(request: (last: Message | undefined) => string | undefined): Promise<void> {
    const conversation = current;
    const { signal } = conversation.stop;
    const start = async (): Promise<void> => {
      if (!signal.aborted) await takeTurn(conversation, request(conversation.journal.state.messages.at(-1)), signal);
    };
    const turn = conversation.running?.then(start) ?? start();
    conversation.running = turn;
    return turn.then(() => {
      if (conversation.running === turn) conversation.running = undefined;
    });
  }

  async function takeTurn(conversation: Conversation, request: string | undefined, signal: AbortSignal): Promise<void> {
    const { journal, memory, news } = conversation;
    let error: ChatError | null = null;
    try {
      journal.update({ thinking: true, error, partial: [], smallContext: null });
      if (request === undefined || request === CONTINUE) news.delete(NEWS.unfinished);
      if (request !== undefined) addRequest(conversation, request);
      await runTurn({ id: turnIdOf(conversation), options, journal, memory, signal });
    } catch (thrown) {
      news.add(NEWS.unfinished);
      if (!signal.aborted) error = ChatError.from(thrown);
    }
    watchDraft(conversation);
    journal.update({ thinking: false, error, ...(!error && { partial: [] }) });
    if (error) notify(() => options.onError?.(error));
  }

  function addRequest(conversation: Conversation, content: string): void {
    const grid = reportOnGrid(agent, conversation.reportedAt, [...conversation.news]);
    conversation.reportedAt = markMoment();
    conversation.news.clear();
    conversation.journal.append({ role: 'user', content, grid });
  }

  function turnIdOf({ journal, turnIds }: Conversation): string {
    const turn = journal.state.messages.findLastIndex(({ role }) => role === 'user');
    const id = turnIds.get(turn) ?? `turn ${++turnsStarted}`;
    turnIds.set(turn, id);
    return id;
  }

  /** Listens only while a draft is open, so that an idle loop can be garbage collected. */
  function watchDraft({ news }: Conversation): void {
    if (!agent.draft) return;
    const stops = (['accepted', 'rejected'] as const).map((verdict) =>
      agent.on(`draft.${verdict}`, () => {
        news.add(NEWS[verdict]);
        if (!agent.draft) for (const stop of stops) stop();
      }),
    );
  }

  function cancel(): Promise<void> {
    current.stop.abort();
    current.stop = new AbortController();
    return current.running ?? Promise.resolve();
  }

  return {
    send: async (text) => (text.trim() ? enqueue(() => text) : undefined),
    async resume() {
      const { messages, thinking } = current.journal.state;
      // News reaches the model only with a request.
      const needsRequest = (last?: Message): boolean => last?.role === 'assistant' || current.news.has(NEWS.moved);
      if (messages.length > 0 && !thinking) await enqueue((last) => (needsRequest(last) ? CONTINUE : undefined));
    },
    cancel,
    reset(messages = []) {
      void cancel();
      current = begin(messages);
      announce();
    },
    getState: () => current.journal.state,
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    revertibleTurns: () => [...current.turnIds].flatMap(([turn, id]) => (person.canRevertTurn(id) ? [turn] : [])),
    revert(turn) {
      const result = person.revertTurn(current.turnIds.get(turn) ?? '');
      if (result.ok) current.news.add(NEWS.reverted(current.journal.state.messages[turn].content as string));
      return result;
    },
  };
}
