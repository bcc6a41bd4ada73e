import { fail } from '../../base/failure.js';
import { checkLimit } from '../../base/limits.js';
import { STEP, mapInTurn, pause, reporting, type Sliced } from '../../base/slices.js';
import { groupingCells } from '../../query/group/grouping.js';
import { CellsBuilder, cellAt, codedAt, mappingCells, pickCells, type Cells } from '../../store/vectors/cells.js';
import { findColumn, requireColumn } from '../../store/lookup.js';
import { findingIndexes } from '../../store/rows/slots.js';
import { TRUE_CODE } from '../../store/vectors/dictionary.js';
import { toScalar } from '../../values/convert.js';
import { quote, unusedName } from '../../values/names.js';
import type { Scalar, Value } from '../../values/scalar.js';
import { displayText } from '../../values/text.js';
import type { WriteContext } from '../define.js';
import { readingForCopy } from '../cells/private-cells.js';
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

/** The texts of one new column. They are coded a step at a time, so that those which repeat are let go at once. */
class PartList extends CellsBuilder {
  readonly step = new Array<string | null>(STEP).fill(null);

  flush(from: number, to: number): void {
    if (this.step.some(Boolean)) this.setRun(from, this.step.slice(0, to - from));
    this.step.fill(null);
  }
}

function* areAll<T>(items: readonly T[], test: (item: T) => boolean): Sliced<boolean> {
  for (let i = 1; i <= items.length; i++) {
    if (!test(items[i - 1])) return false;
    if (i % STEP === 0) yield;
  }
  return true;
}

/** Parts become numbers only if all of them read back as the same text, so that "007" and "1.10" stay whole. */
function* typed(texts: Cells): Sliced<Pick<FilledColumn, 'type' | 'cells'>> {
  const isNumber = (value: unknown): boolean => {
    const number = toScalar(value, 'number');
    return typeof number === 'number' && String(number) === value;
  };
  const areNumbers = texts.codes !== null && (yield* areAll(texts.dictionary.values.slice(TRUE_CODE + 1), isNumber));
  return areNumbers
    ? { type: 'number', cells: yield* mappingCells(texts, (value) => toScalar(value, 'number')) }
    : { type: 'text', cells: texts };
}

export function* runSplitColumn(input: SplitInput, context: WriteContext): Sliced<SplitReport> {
  const { table, workbook } = context;
  const column = requireColumn(table, input.column);
  const { slots } = table.order;
  const cells = yield* withNumbersAsShown(yield* reporting(0, readingForCopy(column, slots)), column, slots, workbook);
  const { ids, firsts } = yield* groupingCells(cells, null);
  const notation = { type: column.type, locale: workbook.locale };
  const partCounts = new Uint32Array(firsts.length);
  const emptyList = (): PartList => new PartList(firsts.length);
  const lists = (input.into ?? []).map(emptyList);
  const cutGroup = (group: number, value: Scalar): void => {
    const { parts, found } = cut(displayText(value, notation), input, input.into?.length ?? Infinity);
    partCounts[group] = found;
    if (parts.length > lists.length)
      checkLimit('columnsInSplit', parts.length, 'Name the columns that you want with "into".');
    while (lists.length < parts.length) lists.push(emptyList());
    const skipped = input.from === 'end' && input.into ? lists.length - parts.length : 0;
    for (let i = 0; i < parts.length; i++) lists[skipped + i].step[group % STEP] = parts[i].trim() || null;
  };
  for (let from = 0; from < firsts.length; from += STEP) {
    if (from > 0) yield (0.9 * from) / firsts.length;
    const to = Math.min(firsts.length, from + STEP);
    const texts = codedAt(cells, firsts.subarray(from, to));
    for (let group = from; group < to; group++) cutGroup(group, texts[group - from] ?? cellAt(cells, firsts[group]));
    for (const list of lists) list.flush(from, to);
  }
  if (!partCounts.some((count) => count > 1)) {
    fail(
      'invalid_argument',
      `No cell of column ${quote(column.id)} holds the separator ${quote(input.separator)}. Use another.`,
    );
  }

  const lock = inheritedLock(workbook, [[table, column]]);
  const added = yield* mapInTurn(lists, function* (list, i): Sliced<FilledColumn> {
    yield* pause(slots.length);
    const { type, cells: distinct } = yield* typed(list);
    const header =
      input.into?.[i] ??
      unusedName(`${column.header} ${i + 1}`, (name) => findColumn(table.columns, name) !== undefined);
    return { header, type, ...lock, cells: pickCells(distinct, ids) };
  });
  function* leftovers(test: (count: number) => boolean): Sliced<Leftovers> {
    return leftoversOf(cells, yield* findingIndexes(ids, (group) => test(partCounts[group])), column.type);
  }
  const fewerParts = yield* leftovers((count) => count > 0 && count < lists.length);
  const moreParts = yield* leftovers((count) => count > lists.length);
  const wereCut = yield* findingIndexes(partCounts, (count) => count > 1);
  return {
    columnIds: yield* insertFilledColumns(context, table.columns.indexOf(column) + 1, added),
    examples: Array.from(wereCut.subarray(0, EXAMPLES), (group) => ({
      from: exampleOf(cellAt(cells, firsts[group]), column.type),
      parts: added.map((part) => exampleOf(cellAt(part.cells, firsts[group]), part.type)),
    })),
    ...(fewerParts.count > 0 && { fewerParts }),
    ...(moreParts.count > 0 && { moreParts }),
  };
}
