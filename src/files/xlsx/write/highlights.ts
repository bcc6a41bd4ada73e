// Highlights are rules on a table's records. A file has them as conditional formats on the cells of those records.

import { Failure, fail } from '../../../base/failure.js';
import { coordinateOf, positionOf, writeArea, type Coordinate } from '../../../formula/syntax/area-reference.js';
import { rewriteTokens, tokenize, withEqualsSign } from '../../../formula/syntax/tokenize.js';
import { tableOfVisual, type Highlight } from '../../../operations/visuals/objects.js';
import type { Condition, Span } from '../../../query/filter/condition.js';
import { resolveWhere } from '../../../query/filter/resolve-where.js';
import { joined } from '../../../rules/areas.js';
import { literalOf, textLiteral } from '../../../rules/literals.js';
import type { ConditionalFormat, Threshold } from '../../../store/looks/rules.js';
import { requireColumn } from '../../../store/lookup.js';
import { sheetIndexOfColumn, type Table } from '../../../store/tables/table.js';
import { areaAddress, columnLetters, type Area } from '../../../values/address.js';
import { isDateType, isError } from '../../../values/scalar.js';
import { roundTo15Digits } from '../../../values/text.js';
import type { SheetOutput } from './output.js';

const SECONDS_PER_DAY = 86_400;
/** Excel takes no more arguments than this. */
const MOST_ARGUMENTS = 255;

function joinedBy(name: 'AND' | 'OR', tests: readonly string[]): string {
  if (tests.length > MOST_ARGUMENTS)
    return joinedBy(name, [joinedBy(name, tests.slice(0, MOST_ARGUMENTS)), ...tests.slice(MOST_ARGUMENTS)]);
  return tests.length > 1 ? `${name}(${tests.join(',')})` : (tests.at(0) ?? (name === 'AND' ? 'TRUE' : 'FALSE'));
}

/** A span's ends lie a hair outside or inside the numbers that were asked for, which tells whether each is included. */
function spanTest(cell: string, { from, to }: Span, isDate: boolean): string {
  const [low, high] = [from, to].map((end) =>
    isDate
      ? Math.round(end * SECONDS_PER_DAY) / SECONDS_PER_DAY
      : Math.abs(end) === Number.MIN_VALUE
        ? 0
        : roundTo15Digits(end),
  );
  const bounds = [
    ...(Number.isFinite(low) ? [`${cell}${low >= from ? '>=' : '>'}${low}`] : []),
    ...(Number.isFinite(high) ? [`${cell}${high < to ? '<=' : '<'}${high}`] : []),
  ];
  return joinedBy('AND', [`ISNUMBER(${cell})`, ...(low === high ? [`${cell}=${low}`] : bounds)]);
}

/** A record's formula reads the same columns for each of its cells. */
function withColumnsFixed(formula: string, { records }: Table): string {
  const anchor = { row: records.top, column: 0 };
  const fixed = (side?: Coordinate): Coordinate | undefined => side && coordinateOf(positionOf(side, 0), true, 0);
  return rewriteTokens(tokenize(withEqualsSign(formula).slice(1), anchor), (token) => {
    if (token.kind !== 'area') return undefined;
    return writeArea(
      { ...token.reference, left: fixed(token.reference.left), right: fixed(token.reference.right) },
      anchor,
    );
  });
}

/** The condition as a formula for the table's first record. */
function testOf(condition: Condition, table: Table): string {
  // An error in one part must not fail the others.
  const part = (operand: Condition): string => `IFERROR(${testOf(operand, table)},FALSE)`;
  if (condition.kind === 'formula') return withColumnsFixed(condition.formula, table);
  if (condition.kind === 'not') return `NOT(${part(condition.operand)})`;
  if (condition.kind === 'and')
    return joinedBy(
      'AND',
      condition.operands.map((operand) => testOf(operand, table)),
    );
  if ('operands' in condition) return joinedBy('OR', condition.operands.map(part));
  const column = requireColumn(table, condition.columnId);
  const cell = `$${columnLetters(sheetIndexOfColumn(table.sheet, column))}${table.records.top + 1}`;
  const isDate = isDateType(column.type);
  if (condition.kind === 'oneOf') {
    const equalities = condition.values.map((value) =>
      value === null
        ? `ISBLANK(${cell})`
        : isError(value)
          ? `IFERROR(ERROR.TYPE(${cell})=ERROR.TYPE(${value.code}),FALSE)`
          : typeof value === 'boolean'
            ? `AND(ISLOGICAL(${cell}),${cell}=${literalOf(value)})`
            : `${cell}=${literalOf(value)}`,
    );
    return joinedBy('OR', [...condition.spans.map((span) => spanTest(cell, span, isDate)), ...equalities]);
  }
  if (condition.kind === 'textRange') {
    const ends = [
      ['>', condition.low],
      ['<', condition.high],
    ] as const;
    const bounds = ends.flatMap(([sign, end]) =>
      end ? `${cell}${sign}${end.isIncluded ? '=' : ''}${textLiteral(end.text)}` : [],
    );
    return joinedBy('AND', [`ISTEXT(${cell})`, ...bounds]);
  }
  if (isDate) fail('unsupported', 'Excel reads a date as its number.');
  const { kind, text } = condition;
  if (kind === 'contains') return `ISNUMBER(SEARCH(${textLiteral(text.replace(/[~*?]/g, '~$&'))},${cell}))`;
  return `${kind === 'starts_with' ? 'LEFT' : 'RIGHT'}(${cell},${text.length})=${textLiteral(text)}`;
}

function formatsOf(highlight: Highlight, table: Table, out: SheetOutput): ConditionalFormat[] {
  const { id, where, columnIds, style, scale, bar } = highlight;
  if (where !== undefined && (scale || bar)) fail('unsupported', 'Excel has no scale or bar with a condition.');
  const { records, sheet } = table;
  const columns = table.columns.filter((column) => columnIds?.includes(column.id) !== false);
  const areas = columns.map((column): Area => {
    const left = sheetIndexOfColumn(sheet, column);
    return { top: records.top, bottom: Math.max(records.bottom, records.top + 1), left, right: left + 1 };
  });
  const on = (covered: Area[]) =>
    ({ id, kind: 'conditionalFormat', priority: 0, ranges: joined(covered).map(areaAddress) }) as const;
  const middle: Threshold[] = scale?.length === 3 ? [{ type: 'percent', formula: 0 }] : [];
  const gradings = areas.flatMap((area): ConditionalFormat[] => [
    ...(scale
      ? [
          {
            ...on([area]),
            type: 'colorScale',
            colors: scale,
            formulas: ['=50'],
            thresholds: [{ type: 'min' as const }, ...middle, { type: 'max' as const }],
          },
        ]
      : []),
    ...(bar
      ? [
          {
            ...on([area]),
            type: 'dataBar',
            colors: [bar],
            bar: { negativeColor: bar },
            thresholds: [{ type: 'autoMin' as const }, { type: 'autoMax' as const }],
          },
        ]
      : []),
  ]);
  if (!style || areas.length === 0) return gradings;
  const test =
    where === undefined
      ? 'TRUE'
      : testOf(resolveWhere({ workbook: out.book.workbook, table }, where, 'lenient'), table);
  return [...gradings, { ...on(areas), type: 'expression', formulas: [`=${test}`], style }];
}

/** The conditional formats that do what a highlight does, first one first. If there can be none, the export says why. */
export function highlightAsFormats(highlight: Highlight, out: SheetOutput): ConditionalFormat[] {
  const table = tableOfVisual(out.sheet, highlight);
  out.written.add(highlight);
  try {
    return table ? formatsOf(highlight, table, out) : [];
  } catch (thrown) {
    if (!(thrown instanceof Failure)) throw thrown;
    out.note('left_out', `Not carried over: a highlight. ${thrown.message}`);
    return [];
  }
}
