import type { Message, UserMessage } from '../messages.js';

/** The indexes of a conversation's requests, each of which names a turn. */
export function turnsIn(messages: readonly Message[]): number[] {
  return messages.flatMap(({ role }, index) => (role === 'user' ? [index] : []));
}

/** A turn's request and all that answered it, from before it was first interrupted to after it was last resumed. */
export function stepsOf(messages: readonly Message[], turn: number): [UserMessage, ...Message[]] {
  const { turnId } = messages[turn] as UserMessage;
  const beginsAnother = (message: Message, index: number): boolean =>
    message.role === 'user' && index !== turn && (turnId === undefined || message.turnId !== turnId);
  let [start, end] = [turn, turn];
  for (let index = turn; index >= 0 && !beginsAnother(messages[index], index); index--)
    if (messages[index].role === 'user') start = index;
  while (end < messages.length && !beginsAnother(messages[end], end)) end++;
  return messages.slice(start, end) as [UserMessage, ...Message[]];
}

/** Whether a call among some messages changed the workbook or the draft. */
export function hasWrites(messages: readonly Message[]): boolean {
  return messages
    .flatMap(({ role, content }) => (role === 'tool' ? content : []))
    .some(({ output }) => output.ok && isWriteStatus((output.value as { status?: unknown } | null)?.status));
}

export function isWriteStatus(status: unknown): status is 'applied' | 'staged' {
  return status === 'applied' || status === 'staged';
}
