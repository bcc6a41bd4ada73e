import { fail } from '../../base/failure.js';
import { inSteps, mapInTurn, reporting, type Sliced } from '../../base/slices.js';
import { evaluatingRows } from '../../formula/expression.js';
import type { FormulaScope } from '../../formula/scope.js';
import { buildingCells, cellAt, findCoded, mapCells, type Cells } from '../../store/vectors/cells.js';
import { requireColumn } from '../../store/lookup.js';
import type { Slots } from '../../store/rows/slots.js';
import { countOf, quote } from '../../values/names.js';
import { ERRORS, isDateType, isError, type Scalar } from '../../values/scalar.js';
import { roundTo15Digits } from '../../values/text.js';
import { aggregateGroups, aggregatingGroups, numberCells, readsNumbers } from './aggregate.js';
import { bucketCells } from './bucket.js';
import { groupByKeys, groupSizes, oneGroup, type Grouping } from './grouping.js';
import { termName } from '../plan-fields.js';
import type { Field, Measure, Term } from '../query-types.js';
import { countMarks, markCells } from '../filter/scan.js';
import type { ResultColumn } from '../result-table.js';

/** Reads the fields and measures of one list of rows, each column or formula once. */
export class RowReader {
  /** What the caller should know about the results, such as the text that a sum passed over. */
  readonly notes = new Set<string>();
  readonly #scope: FormulaScope;
  readonly #read = new Map<string, Cells>();
  readonly #checked = new Set<Cells>();

  constructor(
    scope: FormulaScope,
    readonly slots: Slots,
  ) {
    this.#scope = scope;
  }

  *field({ term, bucket }: Field): Sliced<Cells> {
    const cells = yield* this.#term(term);
    return bucket === undefined ? cells : yield* bucketCells(cells, bucket);
  }

  fields(fields: readonly Field[]): Sliced<Cells[]> {
    return mapInTurn(fields, (field) => this.field(field));
  }

  /** One result for each group. */
  *measure({ fn, term, fraction, isShare }: Measure, grouping: Grouping): Sliced<Cells> {
    const { locale } = this.#scope.workbook;
    if (term && readsNumbers(fn, term.type)) yield* this.#checkNumbers(term, fn);
    const results = term
      ? yield* aggregatingGroups(yield* this.#term(term), grouping, { fn, type: term.type, locale, fraction })
      : numberCells(Float64Array.from(groupSizes(grouping)));
    if (!isShare) return fn === 'sum' || fn === 'avg' || fn === 'percentile' ? yield* withoutResidue(results) : results;
    const total = cellAt(aggregateGroups(results, oneGroup(results.length), { fn: 'sum', type: 'number', locale }), 0);
    return mapCells(results, (part) => shareOf(part, total));
  }

  *#term(term: Term): Sliced<Cells> {
    const key = JSON.stringify(term);
    let cells = this.#read.get(key);
    if (!cells) this.#read.set(key, (cells = yield* this.#compute(term)));
    return cells;
  }

  #compute(term: Term): Sliced<Cells> {
    const { slots } = this;
    const { table } = this.#scope;
    if (term.kind === 'rowId') return buildingCells(slots.length, (i) => table.rowIds.idOf(slots[i]));
    if (term.kind === 'formula') return evaluatingRows(term.formula, this.#scope, slots);
    return requireColumn(table, term.columnId).values.gathering(slots);
  }

  *#checkNumbers(term: Term, fn: string): Sliced<void> {
    const cells = yield* this.#term(term);
    if (this.#checked.has(cells) || cells.codes === null) return;
    this.#checked.add(cells);
    const subject = quote(term.kind === 'formula' ? term.formula : termName(term));
    const failed = findCoded(cells, isError);
    if (failed >= 0) {
      const row = this.#scope.table.sheet.order.rowOf(this.slots[failed]) + 1;
      this.notes.add(`${subject} gives ${String(cellAt(cells, failed))} in row ${row}, and so does its aggregate.`);
    }
    const isPassedOver = (value: Scalar): boolean => value !== null && value !== '' && !isError(value);
    const first = findCoded(cells, isPassedOver);
    if (first < 0) return;
    const example = quote(cellAt(cells, first));
    const hasNumbers = cells.numbers?.some((value) => !Number.isNaN(value));
    if (!hasNumbers && term.type !== 'number' && !isDateType(term.type)) {
      const advice = 'Convert the column, or use a formula that gives numbers, or count.';
      fail('invalid_argument', `${fn} needs numbers, and ${subject} holds only values such as ${example}. ${advice}`);
    }
    const count = countMarks(yield* markCells(cells, { other: isPassedOver }));
    this.notes.add(`Passed over in ${subject}: ${countOf(count, 'cell')} without a number, such as ${example}.`);
  }
}

function shareOf(part: Scalar, total: Scalar): Scalar {
  if (typeof part !== 'number') return part;
  if (typeof total !== 'number') return total;
  return total === 0 ? ERRORS.div0 : part / total;
}

/** 0.1 + 0.2 becomes 0.3, while a whole number keeps all of its digits. */
function* withoutResidue({ length, numbers: given, codes, dictionary }: Cells): Sliced<Cells> {
  const numbers = given && given.slice();
  if (numbers)
    yield* inSteps(length, (from, to) => {
      for (let i = from; i < to; i++)
        if (!Number.isInteger(numbers[i]) && !Number.isNaN(numbers[i])) numbers[i] = roundTo15Digits(numbers[i]);
    });
  return { length, numbers, codes, dictionary };
}

/** One row for each combination of keys, in the order of their first rows: the keys, then the measures. */
export function* summarize(
  reader: RowReader,
  keys: readonly Field[],
  measures: readonly Measure[],
): Sliced<ResultColumn[]> {
  const cells = yield* reporting(0, reader.fields(keys));
  const grouping = yield* reporting(0.3, groupByKeys(reader.slots.length, cells));
  const results = yield* reporting(
    0.6,
    mapInTurn(measures, (measure) => reader.measure(measure, grouping)),
  );
  return [
    ...keys.map(({ name, type }, i) => ({ name, type, cells: grouping.keys[i] })),
    ...measures.map(({ name, type }, i) => ({ name, type, cells: results[i] })),
  ];
}
