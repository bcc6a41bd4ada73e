import { untilAborted } from '../../base/until-aborted.js';
import { markMoment } from '../edits-since.js';
import { ChatError, faultOfEnding, messageOf } from './chat-error.js';
import { SMALL_CONTEXT_WINDOW } from './context-window.js';
import { documentIn } from './history/document.js';
import { blamesMedia, countMedia } from './history/media.js';
import { reportOnGrid } from './grid-report.js';
import type { LoopStore } from './loop-store.js';
import { resultOf, textOf, toolCallsIn, type Block, type Send, type ToolCall, type ToolOutput } from './messages.js';
import { notify } from './notify.js';
import type { LoopOptions } from './options.js';
import { Prompter, type Prompt } from './prompter.js';
import { questionIn } from './question.js';
import { privacyOf } from './history/sendable-history.js';
import { TurnTools } from './tools.js';
import { WaitReporter } from './wait.js';

/** What the model is told along with a request. */
export interface Briefing {
  /** Whether the latest request has yet to get its report on the grid. */
  isDue: boolean;
  /** When the model was last told about the grid. */
  reportedAt?: number;
  readonly news: Set<string>;
}

/** What the loop gives a turn. */
export interface Turn {
  /** The controller's name for it. */
  id: string;
  options: LoopOptions;
  journal: LoopStore;
  /** How many characters of history the model is sent. It shrinks when a provider finds them too many. */
  memory: { budget: number };
  briefing: Briefing;
  signal: AbortSignal;
}

interface TurnContext extends Turn {
  tools: TurnTools;
  prompter: Prompter;
}

const DEFAULT_MAX_ITERATIONS = 25;

/** Asks the model and runs its calls until it is done. However the turn ends, every recorded call has a result. */
export async function runTurn(turn: Turn): Promise<void> {
  const { id, options, journal, signal } = turn;
  checkDocument(turn);
  if (turn.briefing.isDue) brief(turn);
  const tools = new TurnTools(options, { signal, turn: id });
  const context = { ...turn, tools, prompter: new Prompter(turn, tools) };
  for (let step = 0; step < (options.maxIterations ?? DEFAULT_MAX_ITERATIONS); step++) {
    checkDocument(turn);
    const privacy = privacyOf(options.controller);
    const reply = await askModel(context);
    checkDocument(turn);
    const content = reply.content as Block[];
    const calls = toolCallsIn(content);
    const badEnding = faultOfEnding(reply.stop_reason);
    const paused = reply.stop_reason === 'pause_turn';

    const isSilent = calls.length === 0 && !textOf(content).trim() && !paused;
    // After its tools have answered, a model may have nothing to add.
    if (isSilent && (badEnding || journal.state.messages.at(-1)?.role !== 'tool'))
      throw new ChatError(badEnding ?? 'empty');
    journal.append({
      role: 'assistant',
      content: isSilent ? [] : content,
      ...(reply.usage && { usage: reply.usage }),
      ...(badEnding && { isPartial: true }),
      ...privacy,
    });
    if (calls.length > 0) await answerCalls(calls, badEnding !== undefined, context);
    signal.throwIfAborted();
    if (badEnding) throw new ChatError(badEnding);
    if (calls.length === 0 ? !paused : calls.some(questionIn)) return;
  }
  throw new ChatError('step_limit');
}

function checkDocument({ options, journal }: Turn): void {
  const { document } = journal.state.messages.findLast((message) => message.role === 'user') ?? {};
  if (document !== undefined && document !== documentIn(options.controller).name) throw new ChatError('other_document');
}

function brief({ options, journal, briefing }: Turn): void {
  const grid = reportOnGrid(options, briefing.reportedAt, [...briefing.news]);
  Object.assign(briefing, { isDue: false, reportedAt: markMoment() });
  briefing.news.clear();
  journal.complete({ grid, ...privacyOf(options.controller) });
}

/** Asks with ever smaller prompts, for as long as the model finds them too long or refuses their pictures. */
async function askModel(context: TurnContext): ReturnType<Send> {
  const { journal, prompter } = context;
  for (;;) {
    const prompt = prompter.build();
    try {
      return await sendPrompt(prompt, context);
    } catch (error) {
      if (!(error instanceof ChatError)) throw error;
      const isTooLong = error.code === 'too_long';
      const mayBeMedia = countMedia(prompt.messages) > 0 && (isTooLong || blamesMedia(error));
      if (!isTooLong && !mayBeMedia) throw error;
      // Whatever has arrived answers a prompt that was cut.
      journal.update({ partial: [] });
      const { contextWindow } = error;
      if (mayBeMedia && prompter.dropOtherMedia(prompt)) continue;
      if (!isTooLong || !prompter.shrink(prompt, contextWindow))
        throw mayBeMedia ? new ChatError('file_refused', error.detail) : error;
      if (contextWindow && contextWindow < SMALL_CONTEXT_WINDOW) journal.update({ smallContext: contextWindow });
    }
  }
}

async function sendPrompt(prompt: Prompt, { options, journal, signal }: Turn): ReturnType<Send> {
  const wait = new WaitReporter(journal);
  const privacy = privacyOf(options.controller);
  let awaited = true;
  try {
    const request = options.send({
      ...prompt,
      signal,
      onDelta(delta) {
        if (!awaited) return;
        wait.heard();
        journal.stream(delta);
      },
      onRetry: (retry) => awaited && wait.retrying(retry),
    });
    const reply = await untilAborted(request, signal);
    if (!Array.isArray(reply?.content)) throw new Error('`send` must resolve to { content: [blocks], stop_reason }.');
    return reply;
  } catch (error) {
    const text = textOf(journal.state.partial);
    // What the person saw before pressing Stop stays in the conversation.
    if (signal.aborted && text.trim())
      journal.append({ role: 'assistant', content: [{ type: 'text', text }], isPartial: true, ...privacy });
    throw error;
  } finally {
    awaited = false;
    wait.end();
  }
}

/** Calls run one after another, since a later one may depend on an earlier one. So after a failure, no write runs. */
async function answerCalls(calls: ToolCall[], incomplete: boolean, context: TurnContext): Promise<void> {
  const { options, journal, signal, tools } = context;
  let hasFailed = false;
  for (const call of calls) {
    const skipped: boolean = incomplete || signal.aborted || (hasFailed && tools.isWrite(call));
    const output: ToolOutput = skipped ? notRun(signal, incomplete) : await answer(call, context);
    hasFailed ||= !output.ok;
    journal.update({ results: [...journal.state.results, resultOf(call, output)] });
    if (!skipped) notify(() => options.onAfterTool?.(call, output));
  }
  journal.append({ role: 'tool', content: [...journal.state.results], ...privacyOf(options.controller) });
}

async function answer(call: ToolCall, { options, tools, signal }: TurnContext): Promise<ToolOutput> {
  if (call.brokenInput !== undefined) {
    const message = 'The arguments were not a valid JSON object, so nothing was run. Send the call again.';
    return { ok: false, code: 'invalid_argument', message };
  }
  try {
    if (options.onBeforeTool) {
      const effects = await tools.effectsOf(call);
      const verdict = await untilAborted(options.onBeforeTool(call, { effects, signal }), signal);
      if (verdict === false || typeof verdict === 'string') {
        return { ok: false, code: 'denied', message: verdict || 'The page or the person denied this call.' };
      }
    }
    return signal.aborted ? notRun(signal) : await tools.run(call);
  } catch (error) {
    if (signal.aborted) return notRun(signal);
    notify(() => options.onError?.(ChatError.from(error)));
    return { ok: false, code: 'internal', message: `The call failed: ${messageOf(error)}` };
  }
}

function notRun(signal: AbortSignal, incomplete = false): ToolOutput {
  const fault = incomplete ? 'the reply that held it was incomplete' : 'an earlier call of the same reply failed';
  const reason = signal.aborted ? 'the person pressed Stop' : fault;
  return { ok: false, code: 'cancelled', message: `This call was not run, because ${reason}.` };
}
