import * as v from 'valibot';
import { Failure, fail, type ErrorCode } from '../../base/failure.js';
import { StillLoading } from '../../base/loading.js';
import { cellFormulaMaker, type FormulaMaker } from '../../formula/cell-formula.js';
import { growTo, type ColumnCells } from '../../store/edits.js';
import { requireRow, requireSheet } from '../../store/lookup.js';
import type { RowId } from '../../store/rows/row-ids.js';
import { SlotList, SlotSet, type StoredRow } from '../../store/rows/slots.js';
import { sheetIndexOfColumn, tablesOf, type Column } from '../../store/tables/table.js';
import type { Sheet } from '../../store/workbook.js';
import { parseCell } from '../../values/address.js';
import { quote } from '../../values/names.js';
import type { Value } from '../../values/scalar.js';
import { defineWrite, type WriteContext } from '../define.js';
import { cellValue, rowId } from '../input/fields.js';
import { longList } from '../input/long-list.js';
import { checkUncovered } from '../layout/merges.js';
import { inputOrField, positional, type InputOf, type WriteOptions, type Written, type WrittenBy } from '../method.js';
import { reachRecords } from '../rows/continue-columns.js';
import { DateEntry, entryOfValue, rulesIn } from './cell-rules.js';
import { formatResults } from './number-formats.js';
import { CellWrites, columnFinder, columnToWrite } from './write-values.js';

const cellWrite = v.strictObject({
  cell: v.optional(v.string()),
  rowId: v.optional(rowId),
  columnId: v.optional(v.string()),
  value: v.optional(cellValue),
  formula: v.optional(v.string()),
  clear: v.optional(v.boolean()),
});
type CellWrite = v.InferOutput<typeof cellWrite>;

/** The writes to one sheet, each with its stored position. */
interface Located {
  readonly writes: CellWrite[];
  readonly rows: StoredRow[];
  readonly columns: number[];
}

function locate(context: WriteContext, writes: readonly CellWrite[]): Map<Sheet, Located> {
  const bySheet = new Map<Sheet, Located>();
  let find: ((name: string) => Column) | undefined;
  for (const write of writes) {
    let { sheet } = context;
    let row: StoredRow;
    let column: number;
    if (write.cell !== undefined) {
      const cell =
        parseCell(write.cell) ??
        fail('invalid_argument', `${quote(write.cell)} isn't a cell. Write it as B2, or Sheet2!B2.`);
      ({ row, column } = cell);
      if (cell.sheet !== undefined) sheet = requireSheet(context.workbook, cell.sheet);
    } else if (write.rowId !== undefined && write.columnId !== undefined) {
      const { table } = context;
      find ??= columnFinder(table);
      column = sheetIndexOfColumn(sheet, find(write.columnId));
      row = sheet.order.rowOf(requireRow(table, write.rowId));
    } else fail('invalid_argument', 'Each write needs "cell", or "rowId" and "columnId".');
    let located = bySheet.get(sheet);
    if (!located) bySheet.set(sheet, (located = { writes: [], rows: [], columns: [] }));
    located.writes.push(write);
    located.rows.push(row);
    located.columns.push(column);
  }
  return bySheet;
}

function checkSaysOneThing({ cell, rowId: id, value, formula, clear }: CellWrite): void {
  const said = Number(value !== undefined && value !== null) + Number(formula !== undefined) + Number(clear === true);
  if (said > 1 || (said === 0 && value !== null)) {
    fail('invalid_argument', `The write to ${quote(cell ?? id)} needs exactly one of "value", "formula" and "clear".`);
  }
}

/** Grows the sheet to hold the writes, and has each table take in the rows that they fill under it without a gap. */
function reachWrites(context: WriteContext, sheetId: string, { writes, rows, columns }: Located): void {
  const { edit } = context;
  const end = (positions: number[]): number => positions.reduce((last, at) => Math.max(last, at), 0) + 1;
  const rowCount = end(rows);
  growTo(edit, sheetId, rowCount, end(columns));
  for (const { records } of tablesOf(edit.sheet(sheetId))) {
    const under = { ...records, top: records.bottom };
    if (rowCount <= under.top) continue;
    const filled = new SlotSet();
    writes.forEach(({ value = null, formula }, i) => {
      const isUnder = rows[i] >= under.top && columns[i] >= under.left && columns[i] < under.right;
      if (isUnder && (value !== null || formula !== undefined)) filled.add(rows[i] as number);
    });
    while (filled.has(under.bottom)) under.bottom++;
    if (under.bottom > under.top) reachRecords(context, sheetId, under);
  }
}

/** Beyond this many runs, one for each column will do. */
const MOST_RUNS = 200;

/** The cells that are given formulas, in runs that each lie in one column. */
function formulaRuns(sheet: Sheet, { writes, rows, columns }: Located): ColumnCells[] {
  const [runs, latest] = [new Array<{ index: number; slots: SlotList }>(), new Map<number, SlotList>()];
  writes.forEach(({ formula }, i) => {
    if (formula === undefined) return;
    let slots = runs.length < MOST_RUNS ? undefined : latest.get(columns[i]);
    if (!slots) {
      runs.push({ index: columns[i], slots: (slots = new SlotList()) });
      latest.set(columns[i], slots);
    }
    slots.push(sheet.order.slotAt(rows[i]));
  });
  return runs.map(({ index, slots }) => ({
    sheetId: sheet.id,
    columnKey: sheet.columns[index].key,
    slots: slots.finish(),
  }));
}

function writeAll(context: WriteContext, list: readonly CellWrite[]): undefined {
  const { edit, byAgent } = context;
  for (const [{ id: sheetId }, located] of locate(context, list)) {
    const { writes, rows, columns } = located;
    reachWrites(context, sheetId, located);
    const sheet = edit.sheet(sheetId);
    let makeFormula: FormulaMaker | undefined;
    const [rulesAt, collected] = [rulesIn(sheet), new CellWrites()];
    const mayHaveMerges = sheet.objects.length > 0;
    writes.forEach((write, i) => {
      checkSaysOneThing(write);
      if (mayHaveMerges && (write.formula !== undefined || (write.value ?? null) !== null))
        checkUncovered(sheet, rows[i], columns[i]);
      const { key } = sheet.columns[columns[i]];
      const slot = sheet.order.slotAt(rows[i]);
      if (write.formula !== undefined) {
        makeFormula ??= cellFormulaMaker({ workbook: edit.workbook, sheet, byAgent });
        collected.setFormula(key, slot, makeFormula(write.formula, rows[i], columns[i]));
      } else collected.setValue(key, slot, entryOfValue(write.value, rulesAt(columns[i], slot), slot, context));
    });
    collected.applyTo(edit, sheetId);
    // In the order of the writes, so that a total takes the format of the results that it adds up.
    for (const cells of formulaRuns(sheet, located)) formatResults(context, cells);
  }
  return undefined;
}

export const writeCells = defineWrite({
  name: 'writeCells',
  kind: 'write',
  effects: ['grid.set_cell'],
  takesTable: true,
  description: 'Write scattered cells, each by A1 cell or rowId+columnId. A value is never a formula.',
  guide:
    'A write past the last row or column grows the sheet, and one right under a table grows the table. ISO text is a date, except in a column of text. To change many rows, use grid_update_rows.',
  method: inputOrField('cells'),
  input: v.strictObject({ cells: longList(cellWrite) }),
  run: ({ cells }, context) => writeAll(context, cells),
});

const oneCell = { rowId, columnId: v.string() };

export const setCell = defineWrite({
  name: 'setCell',
  kind: 'write',
  effects: ['grid.set_cell'],
  takesTable: true,
  description: "Set one cell's value. Text that starts with = stays text.",
  method: positional('rowId', 'columnId', 'value'),
  input: v.strictObject({ ...oneCell, value: cellValue }),
  run: (input, context) => writeAll(context, [{ ...input, value: input.value ?? null }]),
});

export const setFormula = defineWrite({
  name: 'setFormula',
  kind: 'write',
  effects: ['grid.set_formula'],
  takesTable: true,
  description: 'Give one cell an Excel formula.',
  method: positional('rowId', 'columnId', 'source'),
  input: v.strictObject({ ...oneCell, source: v.string() }),
  run: ({ source, ...cell }, context) => writeAll(context, [{ ...cell, formula: source }]),
});

export const clearFormula = defineWrite({
  name: 'clearFormula',
  kind: 'destructive',
  effects: ['grid.set_cell'],
  takesTable: true,
  description: "Remove one cell's formula, which leaves the cell blank. A plain value stays.",
  method: positional('rowId', 'columnId'),
  input: v.strictObject(oneCell),
  run(input, context) {
    const column = columnToWrite(context.table, input.columnId);
    const hasFormula = column.formulas.get(requireRow(context.table, input.rowId)) ?? column.formula;
    return writeAll(context, hasFormula ? [{ ...input, clear: true }] : []);
  },
});

export interface RejectedCell {
  readonly rowId: RowId;
  readonly columnId: string;
  readonly code: ErrorCode;
  readonly message: string;
}

export const setCells = defineWrite({
  name: 'setCells',
  kind: 'write',
  effects: ['grid.set_cell'],
  takesTable: true,
  description: 'Set several cells as one step. Valid ones are written, and the rest come back under "rejected".',
  method: positional('patches'),
  input: v.strictObject({ patches: longList(v.strictObject({ ...oneCell, value: cellValue })) }),
  run(
    { patches },
    { table, edit, workbook, seesLabels, refusalOf },
  ): { readonly applied: number; readonly rejected: RejectedCell[] } {
    const find = columnFinder(table);
    const collected = new CellWrites();
    const rejected: RejectedCell[] = [];
    const isTyped = table.def.origin === 'declared';
    const slots = table.rowIds.slotsOf(patches.map((patch) => patch.rowId));
    for (let i = 0; i < patches.length; i++) {
      const patch = patches[i];
      try {
        const column = find(patch.columnId);
        const slot = requireRow(table, patch.rowId, slots[i]);
        const value = entryOfValue(patch.value, { column, isTyped }, slot, { workbook, seesLabels });
        const refusal = refusalOf(column, value instanceof DateEntry ? value.serial : value, slot);
        if (refusal) throw refusal;
        collected.setValue(column.key, slot, value);
      } catch (thrown) {
        if (thrown instanceof StillLoading) throw thrown;
        if (!(thrown instanceof Failure)) throw thrown;
        rejected.push({ rowId: patch.rowId, columnId: patch.columnId, code: thrown.code, message: thrown.message });
      }
    }
    collected.applyTo(edit, table.sheet.id);
    return { applied: patches.length - rejected.length, rejected };
  },
});

export interface CellMethods {
  setCell(rowId: RowId, columnId: string, value: Value | Date, options?: WriteOptions): Written;
  setCells(patches: InputOf<typeof setCells>['patches'], options?: WriteOptions): WrittenBy<typeof setCells>;
  setFormula(rowId: RowId, columnId: string, source: string, options?: WriteOptions): Written;
  clearFormula(rowId: RowId, columnId: string, options?: WriteOptions): Written;
  writeCells(input: InputOf<typeof writeCells> & WriteOptions): Written;
  writeCells(cells: InputOf<typeof writeCells>['cells'], options?: WriteOptions): Written;
}
