import { withoutMedia } from '../../base/media.js';
import { shortened } from '../../base/shortened.js';
import { isRecord } from '../../operations/input/lenient.js';
import type { WriteReport } from '../../operations/write-report.js';
import { announcementOf } from './history/media.js';
import { textOf, toolCallsIn, type Message, type ToolResult, type UserMessage } from './messages.js';

const EXCERPT_LENGTH = { request: 1000, reply: 400, call: 200 };

// Messages never change, so each is measured once.
const sizes = new WeakMap<Message, number>();

/**
 * The messages to send for a history, in about `budget` characters. Past the budget, old steps give way to a digest.
 * The latest request always stays whole, and a call is never separated from its result.
 */
export function messagesToSend(history: readonly Message[], budget: number): Message[] {
  const cut = findCut(history, budget);
  const dropped = history.slice(0, cut);
  const kept = history.slice(cut);
  // A cut inside a turn leaves steps that make no sense without the request that began it.
  const request = kept[0]?.role === 'assistant' ? dropped.findLast((message) => message.role === 'user') : undefined;
  const opening = cut > 0 ? [digest(dropped, budget / 5), ...(request ? [request] : [])] : [];
  return withGridReports([...opening, ...kept], budget - jsonLengthOf(kept));
}

/** The length of messages as JSON, which stands in for their tokens. */
export function jsonLengthOf(messages: readonly Message[]): number {
  return messages.reduce((total, message) => total + sizeOfOne(message), 0);
}

function sizeOfOne(message: Message): number {
  let size = sizes.get(message);
  if (size === undefined) {
    size =
      JSON.stringify(message.content, withoutMedia).length +
      (message.role === 'user' ? (message.grid?.state.length ?? 0) : 0);
    sizes.set(message, size);
  }
  return size;
}

/** Where the history is cut changes rarely and in large steps, and never depends on later messages, so providers' prompt caches stay warm. */
function findCut(history: readonly Message[], budget: number): number {
  let cut = 0;
  let size = 0;
  let lastStep = 0;
  for (const [index, message] of history.entries()) {
    size += sizeOfOne(message);
    if (message.role !== 'tool') lastStep = index;
    if (size <= budget) continue;
    while (cut < lastStep && (size > budget / 2 || history[cut].role === 'tool')) size -= sizeOfOne(history[cut++]);
  }
  return cut;
}

function digest(messages: readonly Message[], room: number): UserMessage {
  const lines = messages.flatMap((message, index) => digestLines(message, messages[index + 1]));
  const requests = lines.filter((line) => line.startsWith('Person'));
  // Requests are kept longer than the steps that answered them, since they may hold standing instructions.
  const steps = newestWithin(lines, room / 2);
  const olderRequests = requests.slice(0, requests.length - steps.filter((line) => line.startsWith('Person')).length);
  const record = [...newestWithin(olderRequests, room / 2), ...steps].join('\n').replaceAll('<', '\\u003c');
  return { role: 'user', content: `<earlier_conversation>\n${record}\n</earlier_conversation>` };
}

function digestLines(message: Message, next: Message | undefined): string[] {
  if (message.role === 'user') return [`Person: ${excerpt(message.content, EXCERPT_LENGTH.request)}`];
  if (message.role === 'tool') return [];
  const text = textOf(message.content);
  const calls = toolCallsIn(message.content).map(({ name, input }, position) => {
    const output = next?.role === 'tool' ? next.content[position]?.output : undefined;
    return `You called ${name} ${excerpt(input, EXCERPT_LENGTH.call)} and got ${excerpt(output, EXCERPT_LENGTH.call)}`;
  });
  return text ? [`You: ${excerpt(text, EXCERPT_LENGTH.reply)}`, ...calls] : calls;
}

function excerpt(value: unknown, length: number): string {
  return shortened(JSON.stringify(value ?? null), length);
}

function newestWithin(lines: string[], room: number): string[] {
  let used = 0;
  return lines.slice(lines.findLastIndex((line) => (used += line.length) > room) + 1);
}

/** A write's outcome shows its cells by address, so its sample need only tell of the rows that are gone. */
function toldOnce(result: ToolResult): ToolResult {
  const { output } = result;
  if (!output.ok || !isRecord(output.value) || !output.value.outcome) return result;
  const { sample, ...rest } = output.value as Partial<WriteReport>;
  const gone = sample?.filter(({ type }) => type === 'row.deleted' || type === 'range.deleted');
  return { ...result, output: { ...output, value: gone?.length ? { ...rest, sample: gone } : rest } };
}

/** Gives each message the plain shape that `send` is promised, with grid reports as messages of their own. Their cells need `room`. */
function withGridReports(messages: Message[], room: number): Message[] {
  let knownStructure = '';
  return messages.flatMap((message): Message[] => {
    if (message.role === 'tool') return [{ role: 'tool', content: message.content.map(toldOnce) }];
    // Providers reject an empty message.
    const plain = message.content.length > 0 ? [{ role: message.role, content: message.content } as Message] : [];
    if (message.role !== 'user') return plain;
    if (message.attachments) plain.unshift(announcementOf(message.attachments));
    if (!message.grid) return plain;
    const { structure, state, cells = '' } = message.grid;
    const parts = [structure !== knownStructure && structure, cells.length <= room && cells, state];
    const report = parts.filter(Boolean).join('\n');
    knownStructure = structure;
    return [{ role: 'user', content: report }, ...plain];
  });
}
