// Which row of a region, if any, is the header of records.

import { isDateFormat } from 'numfmt';
import type { Area } from '../../../values/address.js';
import { isScale } from '../../../values/headings.js';
import type { Scalar } from '../../../values/scalar.js';
import { numberFormatAt } from '../../cell-style.js';
import type { Sheet } from '../../workbook.js';
import {
  REFERENCE,
  hasWordsOver,
  isSetOff,
  isTypedKind,
  labelsOf,
  positionFrom,
  prevailingKinds,
  rowShapes,
  usualFill,
  type CellKind,
  type RowShape,
} from './row-shapes.js';
import { isTotalsRow } from './totals-row.js';

/** Titles and notes above a header take at most so many rows, and so many records are read under it. */
export const ROWS_JUDGED = 30;
const LONGEST_NAME = 80;

type Kinds = readonly (CellKind | undefined)[];

/** A header and the first rows under it. */
interface Head {
  readonly header: RowShape;
  readonly body: readonly RowShape[];
  readonly kinds: Kinds;
}

function numbersOf({ values, kinds }: RowShape): number[] {
  return values.filter((_, at) => kinds[at] === 'number').map(Number);
}

/** Whether a header's numbers name its columns, as years, months or steps do. */
function isTimeline({ header, body }: Head): boolean {
  const numbers = numbersOf(header);
  if (numbers.length < 2 || new Set(numbers).size < numbers.length) return false;
  const isDateAt = ({ slot }: RowShape, at: number): boolean =>
    isDateFormat(numberFormatAt(header.columns[at], slot) ?? 'General');
  if (header.kinds.every((kind, at) => kind !== 'number' || (isDateAt(header, at) && !isDateAt(body[0], at))))
    return true;
  const next = numbersOf(body[0]);
  // Two numbers are always a step apart.
  return (
    isScale(numbers, next.length > 1 ? next : undefined) &&
    (numbers.length > 2 || isScale([numbers[0]], undefined)) &&
    header.kinds[0] !== 'number'
  );
}

function namesColumns(head: Head): boolean {
  const { header, body, kinds } = head;
  const labels = labelsOf(header);
  const isMarked = isSetOff(header, body[0]);
  if (labels.filter((label) => label.length > LONGEST_NAME).length > header.filled / 2) return false;
  if (labels.length < header.filled) {
    return (
      isTimeline(head) ||
      (labels.length > header.filled * (isMarked ? 0.5 : 0.75) && hasWordsOver(header, kinds) && !recursBelow(head))
    );
  }
  if (hasWordsOver(header, kinds) || isMarked) return true;
  return new Set(labels).size === labels.length && !recursBelow(head);
}

/** A word that comes again in its own column is one of its values. */
function recursBelow({ header, body }: Head): boolean {
  const isValue = (value: Scalar, at: number): boolean =>
    header.kinds[at] === 'label' && body.some(({ values }) => values[at] === value);
  return header.values.some(isValue);
}

function isConsistent({ header, body, kinds }: Head): boolean {
  const isWide = ({ filled }: RowShape): boolean => filled >= Math.max(2, header.filled * 0.4);
  // A list that is still to be filled in has its first column, and little else.
  const isBegun = body.length > 2 && body.some(isWide) && body.every((row) => row.kinds[0] !== 'blank');
  if (!isWide(body[0]) && !isBegun && body.filter(isWide).length < body.length / 2) return false;
  const mixed = kinds.filter((kind) => kind === undefined).length;
  return mixed < kinds.filter((kind) => kind !== 'blank').length / 2 || isSetOff(header, body[0]) || header.filled > 2;
}

/** Labels that each have their own value beside them, such as a loan's amount, rate and term. */
function isForm({ header, body }: Head): boolean {
  const rows = [header, ...body];
  const prompts = rows.filter((row) => labelsOf(row).at(0)?.trimEnd().endsWith(':'));
  if (prompts.length > rows.length / 2 && (prompts[0] === header || header.filled <= 2)) return true;
  if (header.columns.length !== 2 || isSetOff(header, body[0])) return false;
  const figures = body.filter(({ kinds }) => kinds[1] === 'number');
  return (
    new Set(figures.map(({ slot }) => numberFormatAt(header.columns[1], slot))).size > Math.max(1, figures.length / 2)
  );
}

/** Whether a formula that was filled across the row computes it from other rows, as a model computes a profit. */
function isComputedLine({ row, slot, columns }: RowShape, above: RowShape): boolean {
  return columns.some(({ formulas }, at) => {
    const template = formulas.get(slot)?.template;
    if (!template || columns[at - 1]?.formulas.get(slot)?.template !== template) return false;
    if (formulas.get(above.slot)?.template === template) return false;
    return [...template.matchAll(REFERENCE)].some(
      ([, first]) => first?.[0] === '[' && positionFrom(first, row) !== row,
    );
  });
}

/** A statement's lines depend on each other, so they can't be sorted or summed as records can. */
function isStatement(head: Head, isTotal: (row: RowShape) => boolean): boolean {
  const { body } = head;
  const computed = body.filter(
    (row, i) => i > 0 && isComputedLine(row, body[i - 1]) && !(i === body.length - 1 && isTotal(row)),
  );
  return isTimeline(head)
    ? computed.length > 0
    : head.kinds[0] === 'label' && computed.length >= Math.max(3, body.length / 5);
}

function isHeaderOfList({ header, body, kinds }: Head): boolean {
  const [label] = labelsOf(header);
  if (!label || label.length > LONGEST_NAME || body.length < 2) return false;
  return (
    isTypedKind(kinds[0]) ||
    (kinds[0] === 'label' &&
      body.length >= 5 &&
      isSetOff(header, body[0]) &&
      body.every((row) => !isSetOff(row, body[0])))
  );
}

/** The row of an area that is the header of records in the rows under it. Those above it are titles and notes. */
export function headerRowOf(sheet: Sheet, area: Area): number | undefined {
  if (area.bottom - area.top < 2) return undefined;
  const rows = rowShapes(sheet, area, ROWS_JUDGED * 2);
  const least = Math.max(2, usualFill(rows) * 0.6);
  const headAt = (at: number): Head | undefined => {
    const body = rows.slice(at + 1, at + 1 + ROWS_JUDGED);
    return body.length > 0 ? { header: rows[at], body, kinds: prevailingKinds(body) } : undefined;
  };
  const isTotal =
    (header: RowShape) =>
    ({ row }: RowShape) =>
      isTotalsRow(sheet, { ...area, top: header.row + 1, bottom: row });
  let isUnderData = false;
  for (let at = 0; at < ROWS_JUDGED; at++) {
    let head = headAt(at);
    if (!head) break;
    if (area.right - area.left === 1) {
      if (isHeaderOfList(head) && head.body[0].kinds[0] === head.kinds[0]) return head.header.row;
      if (head.header.kinds[0] !== 'label' || at > 2) break;
    }
    if (head.header.filled < least) continue;
    const isPlain = !hasWordsOver(head.header, head.kinds) && !isSetOff(head.header, head.body[0]) && !isTimeline(head);
    if (!namesColumns(head) || (isUnderData && (isPlain || head.body.length < 2))) {
      isUnderData = true;
      continue;
    }
    for (let next = headAt(at + 1); next && isLowerHeader(next, head); next = headAt(++at + 1)) head = next;
    if (isForm(head)) isUnderData = true;
    else return isConsistent(head) && !isStatement(head, isTotal(head.header)) ? head.header.row : undefined;
  }
  return undefined;
}

/** Whether the row under a header has the columns' own names, where the upper one has those of groups. */
function isLowerHeader(lower: Head, { header: upper }: Head): boolean {
  const { header, body, kinds } = lower;
  const isNamed = kinds.every((kind, at) => !isTypedKind(kind) || header.kinds[at] !== 'number');
  const standsOut =
    isTimeline(lower) || (isNamed && body.length > 1 && hasWordsOver(header, kinds) && !recursBelow(lower));
  return (
    standsOut &&
    header.filled >= upper.filled &&
    (header.filled > upper.filled || !isSetOff(upper, header)) &&
    namesColumns(lower)
  );
}
