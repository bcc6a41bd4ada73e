import { Failure } from '../../base/failure.js';
import type { Field } from '../../store/workbook.js';
import { quote } from '../../values/names.js';

/**
 * Where an edit's patches come from: newly planned, an earlier version of the workbook, or patches that have
 * passed the guards once already (undo, redo, a batch's steps, a draft).
 */
export type Origin = 'fresh' | 'restored' | 'replayed';

/** What only the host sets on a column. It is no part of any version of the data. */
export const LOCK_FIELDS = [
  'labels',
  'searchOptions',
  'group',
  'cell',
  'agentWritable',
  'agentReadable',
  'validate',
  'editable',
  'strict',
  'declaredType',
  'personLocks',
] as const;

export const isLocked = (column: Field): boolean => column.agentWritable === false || column.agentReadable === false;

/** Why an agent can't change a column, if it can't. */
export function lockRefusal(column: Field): Failure | undefined {
  if (!isLocked(column)) return undefined;
  const isPrivate = column.agentReadable === false;
  const message = `Column ${quote(column.id)} is ${isPrivate ? 'private' : 'locked'}: agents can't change it. Ask the person to do it.`;
  return new Failure(isPrivate ? 'denied' : 'read_only', message, { columnId: column.id });
}
