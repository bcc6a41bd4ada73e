import { fail } from '../../base/failure.js';
import { checkLimit } from '../../base/limits.js';
import { groupCells } from '../../query/group/grouping.js';
import { cellAt, cellsOf, findCoded, mapCells, pickCells, type Cells } from '../../store/vectors/cells.js';
import { findColumn, requireColumn } from '../../store/lookup.js';
import { indexesWhere } from '../../store/rows/slots.js';
import { toScalar } from '../../values/convert.js';
import { quote, unusedName } from '../../values/names.js';
import type { Value } from '../../values/scalar.js';
import { displayText } from '../../values/text.js';
import type { WriteContext } from '../define.js';
import { readForCopy } from '../cells/private-cells.js';
import { withNumbersAsShown } from '../columns/retype.js';
import { inheritedLock } from './column-checks.js';
import type { SplitInput } from './input-schemas.js';
import { exampleOf, leftoversOf, type Leftovers } from './leftovers.js';
import { insertFilledColumns, type FilledColumn } from '../columns/new-columns.js';

export interface SplitReport {
  readonly columnIds: string[];
  /** A few different cells, each with what went in the new columns. */
  readonly examples: { readonly from: Value; readonly parts: Value[] }[];
  /** Cells with fewer parts than there are columns. */
  readonly fewerParts?: Leftovers;
  /** Cells with more, whose extra parts stayed together. */
  readonly moreParts?: Leftovers;
}

const EXAMPLES = 3;

/** Cuts a text into at most `count` parts, and counts how many it has in all. */
function cut(whole: string, { separator, from }: SplitInput, count: number): { parts: string[]; found: number } {
  const text = separator === ' ' ? (/[^\S ]| {2}/.test(whole) ? whole.replace(/\s+/g, ' ') : whole).trim() : whole;
  const parts = text === '' ? [] : text.split(separator);
  const found = parts.length;
  if (found > count) {
    const at = from === 'start' ? count - 1 : 0;
    parts.splice(at, found - count + 1, parts.slice(at, at + found - count + 1).join(separator));
  }
  return { parts, found };
}

/** Parts become numbers only if all of them read back as the same text, so that "007" and "1.10" stay whole. */
function typed(texts: Cells): Pick<FilledColumn, 'type' | 'cells'> {
  const isNumber = (value: unknown): boolean => {
    const number = toScalar(value, 'number');
    return typeof number === 'number' && String(number) === value;
  };
  const areNumbers = texts.codes !== null && findCoded(texts, (value) => !isNumber(value)) < 0;
  return areNumbers
    ? { type: 'number', cells: mapCells(texts, (value) => toScalar(value, 'number')) }
    : { type: 'text', cells: texts };
}

export function runSplitColumn(input: SplitInput, context: WriteContext): SplitReport {
  const { table, workbook } = context;
  const column = requireColumn(table, input.column);
  const { slots } = table.order;
  const cells = withNumbersAsShown(readForCopy(column, slots), column, slots, workbook);
  const { ids, firsts } = groupCells(cells, null);
  const notation = { type: column.type, locale: workbook.locale };
  const partCounts = new Uint32Array(firsts.length);
  const emptyList = (): (string | null)[] => new Array<string | null>(firsts.length).fill(null);
  const lists = (input.into ?? []).map(emptyList);
  firsts.forEach((first, group) => {
    const { parts, found } = cut(displayText(cellAt(cells, first), notation), input, input.into?.length ?? Infinity);
    partCounts[group] = found;
    if (parts.length > lists.length)
      checkLimit('columnsInSplit', parts.length, 'Name the columns that you want with "into".');
    while (lists.length < parts.length) lists.push(emptyList());
    const skipped = input.from === 'end' && input.into ? lists.length - parts.length : 0;
    for (let i = 0; i < parts.length; i++) lists[skipped + i][group] = parts[i].trim() || null;
  });
  if (!partCounts.some((count) => count > 1)) {
    fail(
      'invalid_argument',
      `No cell of column ${quote(column.id)} holds the separator ${quote(input.separator)}. Use another.`,
    );
  }

  const lock = inheritedLock(workbook, [[table, column]]);
  const added = lists.map((list, i): FilledColumn => {
    const { type, cells: distinct } = typed(cellsOf(list));
    const header =
      input.into?.[i] ??
      unusedName(`${column.header} ${i + 1}`, (name) => findColumn(table.columns, name) !== undefined);
    return { header, type, ...lock, cells: pickCells(distinct, ids) };
  });
  const leftovers = (test: (count: number) => boolean): Leftovers =>
    leftoversOf(
      cells,
      partCounts.some(test) ? indexesWhere(ids, (group) => test(partCounts[group])) : new Uint32Array(0),
      column.type,
    );
  const [fewerParts, moreParts] = [
    leftovers((count) => count > 0 && count < lists.length),
    leftovers((count) => count > lists.length),
  ];
  return {
    columnIds: insertFilledColumns(context, table.columns.indexOf(column) + 1, added),
    examples: Array.from(indexesWhere(partCounts, (count) => count > 1).subarray(0, EXAMPLES), (group) => ({
      from: exampleOf(cellAt(cells, firsts[group]), column.type),
      parts: added.map((part) => exampleOf(cellAt(part.cells, firsts[group]), part.type)),
    })),
    ...(fewerParts.count > 0 && { fewerParts }),
    ...(moreParts.count > 0 && { moreParts }),
  };
}
