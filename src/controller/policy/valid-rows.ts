import { fail } from '../../base/failure.js';
import { readRow } from '../../operations/rows/read-rows.js';
import { quote } from '../../values/names.js';
import type { ChangeSet } from '../changes/change-set.js';
import { hostTablesIn, type HostSheets } from '../changes/host-tables.js';
import type { Policy } from './policy.js';

/** A validator's answer. One that throws or gives a promise has refused, and the answer says so. */
export function askValidator(ask: () => unknown): unknown {
  try {
    const answer = ask();
    if (!(answer instanceof Promise)) return answer;
    answer.catch(() => undefined);
    return "The app's validator gave a promise, and has to answer at once. Checks that ask a server belong in save.";
  } catch (error) {
    return `Its validator failed: ${error instanceof Error ? error.message : String(error)}`;
  }
}

/** The reasons in an answer of `validateRow`, each with its column if it names one. */
function reasonsIn(answer: unknown): [columnId: string | undefined, reason: string][] {
  if (answer === true) return [];
  if (!answer || typeof answer !== 'object')
    return [[undefined, (typeof answer === 'string' && answer) || "It isn't valid."]];
  return Object.entries(answer).filter(([, reason]) => typeof reason === 'string' && reason !== '');
}

/** Refuses changes if the host's `validateRow` refuses a record that they add or alter. */
export function checkValidRows(changes: ChangeSet, state: HostSheets & { readonly policy: Policy }): void {
  const { validateRow } = state.policy;
  if (!validateRow) return;
  for (const { after, columnsBefore, addedRows, changedRows } of hostTablesIn(changes, state)) {
    const [earlier, place] = [[...columnsBefore.values()], { sheet: after.sheet.name }];
    for (const slot of [...changedRows, ...addedRows]) {
      const row = readRow(after, after.columns, slot);
      const before = addedRows.has(slot) ? undefined : readRow(after, earlier, slot);
      const reasons = reasonsIn(askValidator(() => validateRow(row, before, place)));
      if (reasons.length === 0) continue;
      const [[columnId, reason]] = reasons;
      const said = reasons.map(([id, text]) => (id === undefined ? text : `Column ${quote(id)}: ${text}`));
      const byColumn = columnId !== undefined && { columnId, reasons: Object.fromEntries(reasons) as object };
      fail('validation_failed', `Row ${quote(row.id)}: ${said.join(' ')}`, { rowId: row.id, reason, ...byColumn });
    }
  }
}
