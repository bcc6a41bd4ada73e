import { hiddenCells, isPrivatePivot } from '../../operations/analysis/pivot-privacy.js';
import type { Source } from '../../operations/define.js';
import { rowCountOf } from '../../query/remote-table.js';
import type { Slots } from '../../store/rows/slots.js';
import type { Column } from '../../store/tables/table.js';
import { repeatCell } from '../../store/vectors/cells.js';
import { Vector } from '../../store/vectors/vector.js';
import { createColumn, createSheet, type Sheet, type Workbook } from '../../store/workbook.js';
import { ERRORS } from '../../values/scalar.js';
import { objectionTo, type Policy } from './policy.js';

const keyOf = (sheet: Sheet, column: Column): string => `${sheet.id}/${column.id}`;
const latestRedactions = new WeakMap<Workbook, { key: string; redacted: Workbook }>();

/** Keeps a column's place, name and type, so that addresses stay right, and nothing else of it. */
function standIn(sheet: Sheet, { id, header, type, agentReadable, agentWritable }: Column): Column {
  const values = Vector.lazy(sheet.rowIds.size, () => ERRORS.denied);
  return { ...createColumn({ id, header, type, agentReadable, agentWritable }), values, isForbidden: true };
}

/** A pivot's headers, its height and its definition tell of its source too, so only its name is left. */
function emptied(sheet: Sheet): Sheet {
  const column = createColumn({ id: 'pivot', header: 'pivot', type: 'any', agentReadable: false });
  return { ...createSheet(sheet.name, [{ ...column, isForbidden: true }], 0), id: sheet.id };
}

function redactColumn(sheet: Sheet, column: Column, hidden: Slots | 'all' | undefined): Column {
  if (hidden === undefined) return column;
  if (hidden === 'all') return standIn(sheet, column);
  return { ...column, values: column.values.with(hidden, repeatCell(ERRORS.denied, hidden.length)) };
}

function redact(workbook: Workbook, privateKeys: ReadonlySet<string>): Workbook {
  const hidden = hiddenCells(workbook, (sheet, column) => privateKeys.has(keyOf(sheet, column)));
  const sheets = workbook.sheets.map((sheet) => {
    if (isPrivatePivot(sheet, hidden)) return emptied(sheet);
    const inSheet = hidden.get(sheet.id);
    if (!inSheet) return sheet;
    return {
      ...sheet,
      columns: sheet.columns.map((column) => redactColumn(sheet, column, inSheet.get(column.id))),
      spills: sheet.spills.filter(({ columnId }) => !inSheet.has(columnId)),
    };
  });
  return { ...workbook, sheets };
}

/** Why `authorize` refuses a source the reading of these columns, if it does. */
export function objectionToReading(
  sheet: Sheet,
  columns: readonly Column[],
  source: Source,
  policy: Policy,
): string | undefined {
  const columnIds = columns.map(({ id }) => id);
  return objectionTo({ type: 'grid.read', source, sheet: sheet.name, columnIds, rowCount: rowCountOf(sheet) }, policy);
}

function unreadableColumns(sheet: Sheet, source: Source, policy: Policy): Column[] {
  const isLocked = (column: Column): boolean => source.kind === 'agent' && column.agentReadable === false;
  const open = sheet.columns.filter((column) => !isLocked(column));
  if (!policy.authorize || objectionToReading(sheet, open, source, policy) === undefined)
    return sheet.columns.filter(isLocked);
  const refused = sheet.columns.filter(
    (column) => isLocked(column) || objectionToReading(sheet, [column], source, policy),
  );
  // If no single column is to blame, it is the combination or the sheet that was refused.
  return refused.length + open.length > sheet.columns.length ? refused : [...sheet.columns];
}

/**
 * The workbook as a source may read it: unreadable columns, and all that is computed from them, hold `#DENIED!`.
 * Operations get only this, which is why none can leak. It is the workbook itself when nothing is hidden.
 */
export function visibleTo(source: Source, workbook: Workbook, policy: Policy): Workbook {
  if (source.kind !== 'agent' && !policy.authorize) return workbook;
  const keys = workbook.sheets.flatMap((sheet) =>
    unreadableColumns(sheet, source, policy).map((column) => keyOf(sheet, column)),
  );
  if (keys.length === 0) return workbook;
  const key = JSON.stringify(keys);
  let latest = latestRedactions.get(workbook);
  if (latest?.key !== key)
    latestRedactions.set(workbook, (latest = { key, redacted: redact(workbook, new Set(keys)) }));
  return latest.redacted;
}
