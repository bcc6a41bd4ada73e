import * as v from 'valibot';
import { cellFormulaText } from '../../formula/formula-of-cell.js';
import { checkLimit } from '../../base/limits.js';
import type { Where } from '../../query/view/view-types.js';
import { cellText } from '../../store/cell-style.js';
import { readableColumns, requireColumn, requireRow } from '../../store/lookup.js';
import type { RowId } from '../../store/rows/row-ids.js';
import type { Slots } from '../../store/rows/slots.js';
import type { Column } from '../../store/tables/table.js';
import { valueIn } from '../../values/convert.js';
import type { Value } from '../../values/scalar.js';
import { savedValuesIn, type WithSavedValues } from '../cells/saved-values.js';
import { defineAnswer, type Context } from '../define.js';
import { position, rowId } from '../input/fields.js';
import { whereSchema } from '../input/where-schema.js';
import { positional, wholeInput, type AnswerOf, type InputOf, type ReadOptions } from '../method.js';
import { asLabelled, readRows, type Row } from './read-rows.js';
import { targetFields, targetRows } from './target-rows.js';

/** More would be cut from a tool's result anyway, so they aren't built. */
export const ROWS_FOR_AN_AGENT = 1000;

export interface RowsAnswer extends WithSavedValues {
  readonly rows: Row[];
  /** How many rows there are, whatever the range. */
  readonly total: number;
  readonly truncated?: true;
  /** By row id, then column id. */
  readonly formulas?: Record<RowId, Record<string, string>>;
}

function answerRows(
  { workbook, table, byAgent, seesLabels }: Context,
  slots: Slots,
  columns: readonly Column[],
  total: number,
): RowsAnswer {
  const shown = byAgent ? slots.subarray(0, ROWS_FOR_AN_AGENT) : slots;
  checkLimit('cellsInQueryResult', shown.length * columns.length, 'Read a range of the rows, or fewer columns.');
  const rows = readRows(table, seesLabels ? columns.map(asLabelled) : columns, shown);
  const answer = { rows, total, ...savedValuesIn(workbook, table.sheet, columns, shown) };
  return shown.length < slots.length ? { ...answer, truncated: true } : answer;
}

export const getData = defineAnswer({
  name: 'getData',
  takesTable: true,
  kind: 'read',
  description:
    'Read rows as objects with their ids. range counts from 0 and leaves out its end. For sums and counts use grid_query.',
  method: wholeInput,
  input: v.strictObject({
    ...targetFields,
    columnIds: v.optional(v.array(v.string())),
    range: v.optional(v.strictObject({ fromRow: v.optional(position), toRow: v.optional(position) })),
    includeFormulaSources: v.optional(v.boolean()),
  }),
  run(input, context): RowsAnswer {
    const { table } = context;
    const columns =
      input.columnIds?.flatMap((id) => (id === 'id' ? [] : requireColumn(table, id))) ?? readableColumns(table);
    const all = targetRows(context, input);
    const slots = all.subarray(input.range?.fromRow ?? 0, input.range?.toRow ?? all.length);
    const answer = answerRows(context, slots, columns, all.length);
    if (!input.includeFormulaSources) return answer;
    const sources = answer.rows.flatMap(({ id }, i) => {
      const inRow = columns
        .map((column) => [column.id, cellFormulaText(table.sheet, column, slots[i])])
        .filter(([, text]) => text);
      return inRow.length > 0 ? [[id, Object.fromEntries(inRow)]] : [];
    });
    return { ...answer, formulas: Object.fromEntries(sources) as RowsAnswer['formulas'] };
  },
});

export const queryRows = defineAnswer({
  name: 'queryRows',
  takesTable: true,
  kind: 'read',
  description: 'Find the rows that meet a condition, with their ids.',
  method: positional('where'),
  input: v.strictObject({ where: whereSchema }),
  run(input, context): RowsAnswer & { readonly rowIds: RowId[] } {
    const slots = targetRows(context, input);
    const answer = answerRows(context, slots, readableColumns(context.table), slots.length);
    return { ...answer, rowIds: answer.rows.map(({ id }) => id) };
  },
});

export interface CellAnswer extends WithSavedValues {
  readonly value: Value;
  readonly text: string;
  readonly formula?: string;
}

export const getCell = defineAnswer({
  name: 'getCell',
  takesTable: true,
  kind: 'read',
  description: 'Read one cell: its value, the text that it shows, and its formula.',
  method: positional('rowId', 'columnId'),
  input: v.strictObject({ rowId, columnId: v.string() }),
  run(input, { table, workbook, seesLabels }): CellAnswer {
    const column = requireColumn(table, input.columnId);
    const slot = requireRow(table, input.rowId);
    const formula = cellFormulaText(table.sheet, column, slot);
    return {
      value: valueIn(seesLabels ? asLabelled(column) : column, column.values.get(slot)),
      text: cellText(column, slot, workbook),
      ...(formula && { formula }),
      ...savedValuesIn(workbook, table.sheet, [column], Uint32Array.of(slot)),
    };
  },
});

export interface ReadMethods {
  getData(input?: InputOf<typeof getData> & ReadOptions): AnswerOf<typeof getData>;
  getCell(rowId: RowId, columnId: string, options?: ReadOptions): AnswerOf<typeof getCell>;
  queryRows(where: Where, options?: ReadOptions): AnswerOf<typeof queryRows>;
}
