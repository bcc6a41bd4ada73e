import * as v from 'valibot';
import { fail } from '../../base/failure.js';
import { mapInTurn, reporting, type Sliced } from '../../base/slices.js';
import { evaluatingRows, readRowFormula, resultType } from '../../formula/expression.js';
import { requireColumn, requireRow } from '../../store/lookup.js';
import type { RowId } from '../../store/rows/row-ids.js';
import { indexesWhere, type Slots } from '../../store/rows/slots.js';
import { ID_COLUMN, type Column } from '../../store/tables/table.js';
import { cellAt, findCoded, mappingCells, repeatCell, type Cells } from '../../store/vectors/cells.js';
import { scalarIn, toScalar } from '../../values/convert.js';
import { countOf, quote } from '../../values/names.js';
import { isDateType, isError } from '../../values/scalar.js';
import { columnFinder, entriesOfRow } from '../cells/write-values.js';
import { convertValue } from '../columns/retype.js';
import { defineWrite, type Context } from '../define.js';
import { cellValue, rowId, rowValues } from '../input/fields.js';
import { isRecord } from '../input/lenient.js';
import { positional, wholeInput, type InputOf, type WriteOptions, type Written, type WrittenBy } from '../method.js';
import { targetFields, targetingRows } from './target-rows.js';
import { RecordWrites, withEntryTypes, writingRecords } from './write-records.js';

const assignment = v.strictObject({
  column: v.string(),
  value: v.optional(cellValue),
  formula: v.optional(v.string()),
});

function refuseErrors({ table }: Context, column: Column, slots: Slots, results: Cells): void {
  if (!results.dictionary.mayHoldErrors || findCoded(results, isError) < 0) return;
  const failing = indexesWhere(slots, (_, i) => isError(cellAt(results, i)));
  const sample = Array.from(failing.subarray(0, 3), (i) => ({
    rowId: table.rowIds.idOf(slots[i]),
    error: String(cellAt(results, i)),
  }));
  const cause = `The formula for ${quote(column.id)} gives an error in ${countOf(failing.length, 'row')}, such as ${sample[0].error} in row ${quote(sample[0].rowId)}`;
  const advice = 'Leave those rows out with where (such as "=ISNUMBER([@column])"), or use IFERROR.';
  fail('invalid_argument', `${cause}, so nothing changed. ${advice}`, { errors: failing.length, sample });
}

function* newValues(
  context: Context,
  column: Column,
  { value, formula }: v.InferOutput<typeof assignment>,
  slots: Slots,
): Sliced<Cells> {
  if (formula === undefined ? value === undefined : value !== undefined && value !== null) {
    fail('invalid_argument', `Give column ${quote(column.id)} either "value" or "formula".`);
  }
  if (formula === undefined) return repeatCell(scalarIn(column, value, context.seesLabels), slots.length);
  const results = yield* evaluatingRows(readRowFormula(formula, context), context, slots, column.values);
  refuseErrors(context, column, slots, results);
  const { type: held } = requireColumn(context.table, column.id);
  const type = held === 'text' || held === 'select' ? resultType(formula, context) : undefined;
  if (type && isDateType(type))
    return yield* mappingCells(results, (result) => convertValue(result, type, 'text', context.workbook.locale));
  const isTakenAsItIs = results.codes === null || column.type === 'text' || column.type === 'any';
  return isTakenAsItIs
    ? results
    : yield* mappingCells(results, (result) => (result === '' ? null : toScalar(result, column.type, column.zone)));
}

const BLANKS_ZEROED = 'Some blank cells became 0. To keep them blank, leave them out with where.';

function zeroesBlanks({ values }: Column, slots: Slots, { numbers }: Cells): boolean {
  return numbers?.includes(0) === true && slots.some((slot, i) => numbers[i] === 0 && values.get(slot) === null);
}

/** One entry of a `set` that came as `{ column: value }`. */
function assignmentOf(column: string, given: unknown): object {
  if (typeof given === 'string' && given.startsWith('='))
    fail(
      'invalid_argument',
      `Is ${quote(given)} a formula or text? Write set as [{ column, formula }] or [{ column, value }].`,
    );
  return isRecord(given) && !('error' in given) ? { column, ...given } : { column, value: given };
}

export const updateRows = defineWrite({
  name: 'updateRows',
  takesTable: true,
  kind: 'write',
  effects: ['grid.set_cell'],
  description:
    'Change all matching rows in one call (every row if no where). Each set item gives a column a value, or the result of a formula on the old values, e.g. {column:"price",formula:"=[@price]*1.05"}.',
  guide:
    'Results are stored as plain values, and "" leaves a cell of numbers, dates or booleans blank. If a formula gives an error in any row, nothing changes. A blank counts as 0 in arithmetic, as in Excel: leave blanks out with where to keep them blank.',
  method: wholeInput,
  input: v.strictObject({ set: v.pipe(v.array(assignment), v.minLength(1)), ...targetFields }),
  rephrase: ({ set, ...rest }) => ({
    ...rest,
    set:
      isRecord(set) && !('column' in set || 'columnId' in set)
        ? Object.entries(set).map(([column, given]) => assignmentOf(column, given))
        : set,
  }),
  *run(
    input,
    context,
  ): Sliced<{ readonly rowsAffected: number; readonly cellsChanged: number; readonly note?: string }> {
    const { edit, refusalOf } = context;
    const table = withEntryTypes(context.table);
    const columns = input.set.map(({ column }) => requireColumn(table, column));
    columns.forEach((column, i) => {
      if (columns.indexOf(column) < i)
        fail('invalid_argument', `Column ${quote(column.id)} is set twice. Set it once.`);
      // A locked or computed column is refused even where no row would change, so that the caller learns of it.
      const refusal = refusalOf(column, null);
      if (refusal && refusal.code !== 'validation_failed') throw refusal;
    });
    const slots = yield* reporting(0, targetingRows(context, input));
    const results = yield* reporting(
      0.2,
      mapInTurn(input.set, (item, i) => newValues(context, columns[i], item, slots)),
    );
    const written = mapInTurn(results, (cells, i) => writingRecords(edit, table, columns[i], slots, cells));
    const cellsChanged = (yield* reporting(0.8, written)).reduce((sum, count) => sum + count, 0);
    const isZeroed = input.set.some(({ formula }, i) => formula && zeroesBlanks(columns[i], slots, results[i]));
    return { rowsAffected: slots.length, cellsChanged, ...(isZeroed && { note: BLANKS_ZEROED }) };
  },
});

export const updateRow = defineWrite({
  name: 'updateRow',
  takesTable: true,
  kind: 'write',
  effects: ['grid.set_cell'],
  description: 'Set several cells of one row, given as {column: value}. All are written, or none.',
  method: positional('rowId', 'patch'),
  input: v.strictObject({ rowId, patch: rowValues }),
  run({ rowId: id, patch }, context) {
    const table = withEntryTypes(context.table);
    const slot = requireRow(table, id);
    if (ID_COLUMN in patch && String(patch.id) !== String(id)) fail('read_only', "A row's id never changes.");
    const writes = new RecordWrites();
    for (const [column, value] of entriesOfRow(table, patch, columnFinder(table), context.seesLabels))
      writes.set(column, slot, value);
    writes.applyTo(context.edit, table);
    return undefined;
  },
});

export interface UpdateRowsMethods {
  updateRow(rowId: RowId, patch: object, options?: WriteOptions): Written;
  updateRows(input: InputOf<typeof updateRows> & WriteOptions): WrittenBy<typeof updateRows>;
}
