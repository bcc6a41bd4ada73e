// A view's filter as the criteria of Excel's autofilter.

import type { Comparison, Where } from '../../../query/view/view-types.js';
import { notationAt } from '../../../store/cell-style.js';
import { columnPositions } from '../../../store/lookup.js';
import type { Slots } from '../../../store/rows/slots.js';
import type { Table } from '../../../store/tables/table.js';
import { serialFromIso } from '../../../values/dates.js';
import { isDateType } from '../../../values/scalar.js';
import { displayText } from '../../../values/text.js';
import { selectRows } from '../../../query/filter/where.js';
import type { Workbook } from '../../../store/workbook.js';
import { leavesOf } from '../../../query/filter/where-ids.js';
import { toFileAttribute } from '../package/text.js';
import { element, type XmlNode } from '../package/xml.js';
import { remembered } from '../plain.js';

const OPERATORS: Readonly<Record<string, string>> = {
  lt: 'lessThan',
  lte: 'lessThanOrEqual',
  gt: 'greaterThan',
  gte: 'greaterThanOrEqual',
};
const PATTERNS: Readonly<Record<string, string>> = { contains: '*%*', starts_with: '%*', ends_with: '*%' };
/** Excel's list of values to tick holds no more. */
const MOST_VALUES = 10_000;

const conjunctsOf = (where: Where): Where[] =>
  typeof where !== 'string' && 'and' in where ? where.and.flatMap(conjunctsOf) : [where];

/** A condition as Excel's comparisons, if it has such. */
function comparisonsOf(where: Where, isDates: boolean): XmlNode[] | undefined {
  if (typeof where === 'string' || !('op' in where)) return undefined;
  const { op, value }: Comparison = where;
  const compare = (operator: string, operand: unknown): XmlNode[] | undefined => {
    const val = isDates && typeof operand === 'string' ? serialFromIso(operand) : operand;
    return typeof val === 'number' ? [element('customFilter', { operator, val })] : undefined;
  };
  if (op in OPERATORS) return compare(OPERATORS[op], value);
  if (op in PATTERNS && typeof value === 'string' && !isDates) {
    const literal = toFileAttribute(value.replace(/[*?~]/g, '~$&'));
    return [element('customFilter', { val: PATTERNS[op].split('%').join(literal) })];
  }
  const ends =
    op === 'between' && Array.isArray(value)
      ? [compare(OPERATORS.gte, value[0]), compare(OPERATORS.lte, value[1])]
      : [];
  return ends[0] && ends[1] && [...ends[0], ...ends[1]];
}

/** Any condition on one column can be said by ticking the values that pass. */
function valueList(table: Table, at: number, passing: Slots, workbook: Workbook): XmlNode | undefined {
  const column = table.columns[at];
  const texts = new Set(
    Array.from(passing, (slot) => displayText(column.values.get(slot), notationAt(column, slot, workbook))),
  );
  const blank = texts.delete('') || undefined;
  const items = Array.from(texts, (text) => element('filter', { val: toFileAttribute(text) }));
  return items.length > MOST_VALUES ? undefined : element('filters', { blank }, items);
}

/** The `filterColumn` elements for a filter. None if it is more than conditions on single columns that must all hold. */
export function criteriaOf(where: Where, table: Table, workbook: Workbook): XmlNode[] | undefined {
  const byColumn = new Map<number, Where[]>();
  for (const part of conjunctsOf(where)) {
    const names = leavesOf(part).map((leaf) => (typeof leaf === 'string' ? '' : leaf.column));
    const [at, ...others] = new Set(columnPositions(table.columns, names));
    if (!(at >= 0) || others.length > 0) return undefined;
    remembered(byColumn, at, () => []).push(part);
  }
  const criteria: XmlNode[] = [];
  for (const [colId, parts] of [...byColumn].sort(([a], [b]) => a - b)) {
    const each = parts.map((part) => comparisonsOf(part, isDateType(table.columns[colId].type)));
    const comparisons = each.flatMap((nodes) => nodes ?? []);
    const criterion =
      each.includes(undefined) || comparisons.length > 2
        ? valueList(table, colId, selectRows({ workbook, table }, { and: parts }, table.order.slots), workbook)
        : element('customFilters', { and: comparisons.length > 1 || undefined }, comparisons);
    if (!criterion) return undefined;
    criteria.push(element('filterColumn', { colId }, [criterion]));
  }
  return criteria;
}
