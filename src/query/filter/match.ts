import type { Sliced } from '../../base/slices.js';
import type { FormulaScope } from '../../formula/scope.js';
import type { Coded } from '../../store/vectors/dictionary.js';
import type { Slots } from '../../store/rows/slots.js';
import { foldCase } from '../../values/compare.js';
import { isDateType, isError, type ColumnType } from '../../values/scalar.js';
import { conditionColumn } from './condition-column.js';
import type { CellCondition, OneOf, Span, TextBound, TextRange } from './condition.js';
import { markVector, markedSlots, type CellTest } from './scan.js';
import { firstIndexWhere } from '../../base/search-sorted.js';
import { textTest } from './text-test.js';

function inAnySpan(spans: readonly Span[]): (value: number) => boolean {
  let furthest = -Infinity;
  const reach = spans.map(({ to }) => (furthest = Math.max(furthest, to)));
  return (value) => {
    const started = firstIndexWhere(spans.length, (i) => spans[i].from > value);
    return started > 0 && value < reach[started - 1];
  };
}

function oneOfTest({ spans, values }: OneOf): CellTest {
  const texts = new Set(values.filter((value) => typeof value === 'string').map(foldCase));
  const others = new Set(
    values.map((value) => (isError(value) ? value.code : typeof value === 'string' ? undefined : value)),
  );
  const other = (value: Coded): boolean =>
    typeof value === 'string'
      ? texts.size > 0 && texts.has(foldCase(value))
      : others.has(isError(value) ? value.code : value);
  return { number: spans.length > 1 ? inAnySpan(spans) : spans[0], other };
}

function textRangeTest({ low, high }: TextRange, locale: string): CellTest {
  const { compare } = new Intl.Collator(locale, { sensitivity: 'accent' });
  const isInside = (value: string, bound: TextBound | undefined, side: 1 | -1): boolean => {
    if (!bound) return true;
    const order = compare(value, bound.text) * side;
    return order > 0 || (order === 0 && bound.isIncluded);
  };
  return { other: (value) => typeof value === 'string' && isInside(value, low, 1) && isInside(value, high, -1) };
}

function testOf(condition: CellCondition, type: ColumnType, locale: string): CellTest {
  if (condition.kind === 'oneOf') return oneOfTest(condition);
  if (condition.kind === 'textRange') return textRangeTest(condition, locale);
  const text = isDateType(type) ? condition.text.replace(/(?<=\d)T(?=\d|$)/, ' ') : condition.text;
  const sought = { text, atStart: condition.kind === 'starts_with', atEnd: condition.kind === 'ends_with' };
  return textTest(sought, [{ type, locale: 'en' }]);
}

/** The slots whose cell passes, in the same order. */
export function* matchCells({ table, workbook }: FormulaScope, condition: CellCondition, slots: Slots): Sliced<Slots> {
  const column = conditionColumn(table, condition.columnId);
  return markedSlots(slots, yield* markVector(column.values, slots, testOf(condition, column.type, workbook.locale)));
}
