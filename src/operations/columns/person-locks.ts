import type { AgentLock, Field } from '../../store/workbook.js';

type Locks = Pick<Field, AgentLock | 'personLocks'>;

export const isHostsLock = (column: Locks, lock: AgentLock): boolean =>
  column[lock] === false && !column.personLocks?.includes(lock);

/** What keeps a person's locks on a column whose locks the host has set. One that the host sets too becomes the host's. */
export function personLocksBeside({ personLocks = [] }: Locks, host: Locks): Locks {
  if (personLocks.length === 0) return {};
  const kept = personLocks.filter((lock) => !isHostsLock(host, lock));
  return { ...Object.fromEntries(kept.map((lock) => [lock, false])), personLocks: kept.length > 0 ? kept : undefined };
}
