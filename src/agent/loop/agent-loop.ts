import type { OpResult } from '../../base/failure.js';
import { randomId } from '../../base/random-id.js';
import type { TurnStatus } from '../../controller/history/turn-log.js';
import type { WriteReport } from '../../operations/write-report.js';
import { ChatError } from './chat-error.js';
import { documentIn } from './history/document.js';
import { isUnfinished, LoopStore, type LoopState } from './loop-store.js';
import type { Message, UserMessage } from './messages.js';
import { notify } from './notify.js';
import type { LoopOptions } from './options.js';
import { hasWrites, stepsOf, turnsIn } from './history/turn-steps.js';
import type { Briefing, Turn } from './turn.js';

/** A conversation between a person and a model that works on a grid. A turn is named by the index of its request. */
export interface AgentLoop {
  /** Starts a turn, after any that is running. Resolves when it ends; a failure goes to the state's `error`. */
  send(text: string, options?: Pick<UserMessage, 'attachments'>): Promise<void>;
  /** Goes on after an error, the step limit or Stop. It starts over only if what was done has been taken back. */
  resume(): Promise<void>;
  /** Stops the running turn and drops the waiting ones. Resolves once every call has its result. */
  cancel(): Promise<void>;
  /** Stops, and starts afresh or from stored messages. */
  reset(messages?: readonly Message[]): void;
  getState(): LoopState;
  /** Listens, until the returned function is called. */
  subscribe(listener: (state: LoopState) => void): () => void;
  /** What has become of a turn's changes, or `undefined` if the workbook can't tell, as after a reload. */
  statusOf(turn: number): TurnStatus | undefined;
  /** The turns whose changes can still be taken back. */
  revertibleTurns(): number[];
  /** Takes back what a turn changed, staged or accepted. What others have edited since stays. */
  revert(turn: number): OpResult<WriteReport>;
}

const DEFAULT_HISTORY_BUDGET = 240_000;
const CONTINUE = 'Continue.';
const NEWS = {
  unfinished: "The previous request was stopped or failed. Don't go on with it unless asked.",
  status: (request: string, status: TurnStatus) =>
    `Your changes for the request ${JSON.stringify(request.slice(0, 80))} are now ${status}.`,
  reopened: 'This conversation was reopened, so the sheet may differ from what it says.',
  moved:
    "Since the messages above, a table's header has become row 1, so A1 addresses of its records in them have moved down a row: A1 there is A2 now. Row ids and column ids are the same. Read cells again before you use an old address.",
};

/** What a loop knows about its current conversation. */
interface Conversation {
  journal: LoopStore;
  memory: { budget: number };
  briefing: Briefing;
  /** By turn id: what the model takes to have become of the turn's changes. */
  told: Map<string | undefined, TurnStatus | undefined>;
  stop: AbortController;
  running?: Promise<void>;
}

type Request = Omit<UserMessage, 'role'>;

/** Makes a loop. `runTurn` is handed in, so that the chat can leave its code and the tools out of the first download. */
export function createLoop(options: LoopOptions, runTurn: (turn: Turn) => Promise<void>): AgentLoop {
  const person = options.controller.as({ kind: 'user' });
  const listeners = new Set<(state: LoopState) => void>();
  /** The turns that were made on this controller from their start, of which it knows all. */
  const begunHere = new Set<string | undefined>();
  let current = begin(options.messages ?? []);

  function begin(messages: readonly Message[]): Conversation {
    const journal: LoopStore = new LoopStore(messages, () => journal === current.journal && announce());
    const memory = { budget: options.historyBudget ?? DEFAULT_HISTORY_BUDGET };
    const news = new Set(messages.length > 0 ? [NEWS.reopened] : []);
    if (isUnfinished(journal.state.messages)) news.add(NEWS.unfinished);
    const { grid } = messages.findLast((message) => message.role === 'user') ?? {};
    if (grid && !grid.headersTakeRows) news.add(NEWS.moved);
    return { journal, memory, briefing: { isDue: false, news }, told: new Map(), stop: new AbortController() };
  }

  function announce(): void {
    for (const listener of listeners) notify(() => listener(current.journal.state));
  }

  function turnIdAt(turn: number): string {
    return (current.journal.state.messages[turn] as UserMessage | undefined)?.turnId ?? '';
  }

  function statusOf(turnId: string | undefined): TurnStatus | undefined {
    const status = person.turnStatus(turnId ?? '');
    return status !== 'no change' || begunHere.has(turnId) ? status : undefined;
  }

  function newTurn({ attachments, ...request }: Request): Request {
    const turnId = randomId();
    const { name, isEmpty } = documentIn(options.controller);
    begunHere.add(turnId);
    const document = request.document ?? (isEmpty ? undefined : name);
    return { ...request, turnId, document, ...(attachments?.length && { attachments }) };
  }

  /** The request with which the last turn goes on, if it needs one: news reaches the model only with a request. */
  function resumption({ journal, briefing, told }: Conversation): Request | undefined {
    const { messages } = journal.state;
    const steps = stepsOf(
      messages,
      messages.findLastIndex(({ role }) => role === 'user'),
    );
    const [{ content, turnId, document, attachments }] = steps;
    const status = statusOf(turnId);
    briefing.news.delete(NEWS.unfinished);
    if (status === 'rejected' || status === 'superseded' || status === 'reverted')
      return newTurn({ content, document, attachments });
    const isAsTold = status === 'accepted' || (status !== undefined && status === told.get(turnId));
    const hasNews = briefing.news.has(NEWS.moved) || (hasWrites(steps) && !isAsTold);
    return hasNews || steps.at(-1)?.role === 'assistant'
      ? { content: CONTINUE, turnId: turnId ?? randomId(), document }
      : undefined;
  }

  /** Runs a turn, at once if none is running. Where `request` gives none, it goes on with the last one. */
  function enqueue(request: (conversation: Conversation) => Request | undefined): Promise<void> {
    const conversation = current;
    const { signal } = conversation.stop;
    const start = async (): Promise<void> => {
      if (!signal.aborted) await takeTurn(conversation, request(conversation), signal);
    };
    const turn = conversation.running?.then(start) ?? start();
    conversation.running = turn;
    return turn.then(() => {
      if (conversation.running === turn) conversation.running = undefined;
    });
  }

  async function takeTurn(
    conversation: Conversation,
    request: Request | undefined,
    signal: AbortSignal,
  ): Promise<void> {
    const { journal, memory, briefing, told } = conversation;
    let error: ChatError | null = null;
    journal.update({ thinking: true, error, partial: [], smallContext: null });
    if (request) addRequest(conversation, request);
    const id = journal.state.messages.findLast((message) => message.role === 'user')?.turnId ?? randomId();
    try {
      await runTurn({ id, options, journal, memory, briefing, signal });
    } catch (thrown) {
      briefing.news.add(NEWS.unfinished);
      if (!signal.aborted) error = ChatError.from(thrown);
    }
    told.set(id, statusOf(id));
    journal.update({ thinking: false, error, ...(!error && { partial: [] }) });
    if (error) notify(() => options.onError?.(error));
  }

  function addRequest({ journal, briefing, told }: Conversation, request: Request): void {
    for (const { content, turnId, document } of journal.state.messages.filter((message) => message.role === 'user')) {
      const status = statusOf(turnId);
      if (!status || (document ?? request.document) !== request.document) continue;
      if (status !== (told.get(turnId) ?? 'no change')) briefing.news.add(NEWS.status(content, status));
      told.set(turnId, status);
    }
    briefing.isDue = true;
    journal.append({ role: 'user', ...request });
  }

  function cancel(): Promise<void> {
    current.stop.abort();
    current.stop = new AbortController();
    return current.running ?? Promise.resolve();
  }

  return {
    async send(content, { attachments } = {}) {
      if (content.trim() || attachments?.length) await enqueue(() => newTurn({ content, attachments }));
    },
    async resume() {
      const { messages, thinking } = current.journal.state;
      if (messages.length > 0 && !thinking) await enqueue(resumption);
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
    statusOf: (turn) => statusOf(turnIdAt(turn)),
    revertibleTurns: () =>
      turnsIn(current.journal.state.messages).filter((turn) => person.canRevertTurn(turnIdAt(turn))),
    revert: (turn) => person.revertTurn(turnIdAt(turn)),
  };
}
