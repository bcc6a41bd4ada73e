// What is sent to the host's `save` for a step, and what its answer means for each row.

import * as v from 'valibot';
import { fail } from '../../base/failure.js';
import { formulaText } from '../../formula/syntax/template.js';
import { readRow } from '../../operations/rows/read-rows.js';
import { sheetIndexOfColumn } from '../../store/tables/table.js';
import { valueIn } from '../../values/convert.js';
import type { RecordChange, Rejection, SaveResult } from './types.js';
import { BLANK, cellsOf, isSameContent, type RowEdit } from './unsaved.js';

/**
 * How an edit differs from what the server has. So where it has refused a new row, the next edit of that row offers the
 * whole row again.
 */
export function changesOf(edit: RowEdit): RecordChange[] {
  const { row, kind, table, slot } = edit;
  const { sheet } = table;
  const place = { sheet: sheet.name, rowId: row.id };
  const isThere = row.exists?.saved ?? true;
  if (isThere === (kind === 'deleted')) {
    const { id: _, ...values } = readRow(table, table.columns, slot);
    return [{ type: isThere ? 'row.deleted' : 'row.added', ...place, values }];
  }
  return cellsOf(edit).flatMap(([column, { saved }, entered]): RecordChange[] => {
    if (isSameContent(saved, entered)) return [];
    const [before, after] = [saved, entered].map(({ value }) => valueIn(column, value));
    const formula =
      entered.formula && formulaText(entered.formula, sheet.order.rowOf(slot), sheetIndexOfColumn(sheet, column));
    const ofFormula = (saved.formula ?? formula) !== undefined && { formula: formula ?? null };
    return [{ type: 'cell.changed', ...place, columnId: column.id, before, after, ...ofFormula }];
  });
}

const rowId = v.union([v.pipe(v.string(), v.nonEmpty()), v.number()]);
const saveResult = v.object({
  ids: v.nullish(v.record(v.string(), rowId), {}),
  rejected: v.nullish(
    v.array(
      v.object({
        rowId,
        columnId: v.pipe(
          v.nullish(v.string()),
          v.transform((id) => id ?? undefined),
        ),
        reason: v.fallback(v.string(), 'The server refused it.'),
      }),
    ),
    [],
  ),
});

/** Reads what `save` resolved to. An answer that leaves it unclear what was saved counts as a failed attempt. */
export function readAnswer(answer: unknown): Required<SaveResult> {
  // `fetch` resolves whatever the status.
  if (answer instanceof Response && !answer.ok) fail('internal', `The server answered ${answer.status}.`);
  const read = v.safeParse(saveResult, typeof answer === 'object' && answer ? answer : {});
  return read.success ? read.output : fail('internal', `The answer of save can't be read. ${v.summarize(read.issues)}`);
}

/**
 * Takes the server's answer about one row into what is known of it. `hasId` says that it has given a new row an id, and so
 * has made the row whatever it says of its cells.
 */
export function takeAnswer(edit: RowEdit, rejections: readonly Rejection[], hasId: boolean): void {
  const { row, kind, columns } = edit;
  const isNew = row.exists?.saved === false;
  const named = rejections.map(({ columnId }) => columnId);
  // A reason that blames a cell which the edit didn't change is about the row.
  const isRowRefused = named.some((id) => (isNew ? !hasId : !columns.some((column) => column.id === id)));
  if (row.exists && !isRowRefused) row.exists.saved = kind !== 'deleted';
  for (const [{ id }, cell, entered] of cellsOf(edit)) {
    if (named.includes(id) && isNew && hasId) cell.saved = BLANK;
    else if (cell.flight !== 'answered' && (isNew || !(isRowRefused || named.includes(id)))) cell.saved = entered;
    cell.flight = undefined;
    cell.steps--;
  }
  row.steps--;
}
