import { RE2JS } from 're2js';
import { fail } from '../../base/failure.js';
import { LIMITS, checkLimit } from '../../base/limits.js';
import { mapInTurn, reporting, type Sliced } from '../../base/slices.js';
import { cellFormulaMaker, formulaText } from '../../formula/cell-formula.js';
import { markedSlots, type CellTest } from '../../query/filter/scan.js';
import { markInFormats } from '../../query/filter/shown-text.js';
import { notationsOf, patternOf, textTest } from '../../query/filter/text-test.js';
import { mappingDistinct } from '../../query/group/distinct.js';
import { numberFormatAt } from '../../store/cell-style.js';
import { SlotSet, filterSlots, filteringSlots, type Slots } from '../../store/rows/slots.js';
import { holdsEntries, sheetIndexOfColumn, splitByTable, type ColumnRun } from '../../store/tables/table.js';
import { buildingCells, cellAt } from '../../store/vectors/cells.js';
import type { CellFormula, Sheet } from '../../store/workbook.js';
import { quote } from '../../values/names.js';
import { parseEntry } from '../../values/reading/entry.js';
import { ERRORS, type Scalar } from '../../values/scalar.js';
import { displayText, type Notation } from '../../values/text.js';
import { cellTestOf, locateRange, targetBlocks } from '../cells/blocks.js';
import { writeEntries } from '../cells/entries.js';
import { writingValues } from '../cells/write-values.js';
import { columnsInScope, namedOrReadable } from '../columns/named-columns.js';
import type { WriteContext } from '../define.js';
import { targetingRows } from '../rows/target-rows.js';
import { writingRecords } from '../rows/write-records.js';
import { columnToClean, isEntered } from './column-checks.js';
import type { ReplaceInput } from './input-schemas.js';

export interface ReplaceReport {
  readonly cellsChanged: number;
  /** Cells that hold the text and were left, by the reason. */
  readonly skipped?: Partial<Record<'computed' | 'locked' | 'notText', number>>;
}

interface Replacer {
  testFor(notations: readonly Notation[]): CellTest;
  holds(text: string): boolean;
  replace(text: string): string;
}

function literalReplacer({ find, replace, matchCase, wholeCell }: ReplaceInput): Replacer {
  const sought = { text: find, matchCase, atStart: wholeCell, atEnd: wholeCell };
  const pattern = patternOf(sought, 'g');
  return {
    testFor: (notations) => textTest(sought, notations),
    holds: (text) => text.search(pattern) >= 0,
    replace(text) {
      let { length } = text;
      return text.replace(pattern, (match) => {
        checkLimit('charactersInCell', (length += replace.length - match.length));
        return replace;
      });
    },
  };
}

/** RE2 takes time in proportion to the text, so no pattern can freeze the page. */
function regexReplacer({ find, replace, matchCase, wholeCell }: ReplaceInput): Replacer {
  checkLimit('charactersInPattern', find.length);
  const refusing = <T>(work: () => T): T => {
    try {
      return work();
    } catch (thrown) {
      return fail(
        'invalid_argument',
        `Can't replace ${quote(find)} by ${quote(replace)}: ${(thrown as Error).message}`,
      );
    }
  };
  const pattern = refusing(() =>
    RE2JS.compile(wholeCell ? `^(?:${find})$` : find, matchCase ? 0 : RE2JS.CASE_INSENSITIVE),
  );
  const holds = (text: string): boolean => pattern.matcher(text).find();
  return {
    holds,
    testFor(notations) {
      const passes = (value: Scalar): boolean =>
        value !== null && notations.some((notation) => holds(displayText(value, notation)));
      return { number: passes, other: passes };
    },
    replace(text) {
      // A pattern can match at every position, so the matches are counted where that many wouldn't fit.
      if ((text.length + 1) * replace.length > LIMITS.charactersInCell) {
        const matcher = pattern.matcher(text);
        for (let length = 0; matcher.find();) checkLimit('charactersInCell', (length += replace.length));
      }
      return refusing(() => pattern.matcher(text).replaceAll(replace));
    },
  };
}

/** Each cell may stay within its limit while a column of them outgrows the memory. */
function bounded(replacer: Replacer): Replacer {
  let added = 0;
  return {
    ...replacer,
    replace(text) {
      const changed = replacer.replace(text);
      checkLimit('charactersInReplacement', (added += changed.length - text.length), 'Replace in fewer cells.');
      return changed;
    },
  };
}

/** The notation in which a number is changed: as it is shown, unless that hides digits and the plain one holds the text too. */
function notationFor(value: number, replacer: Replacer, notations: readonly Notation[]): Notation | undefined {
  const holding = notations.filter((notation) => replacer.holds(displayText(value, notation)));
  return (
    holding.findLast((notation) => parseEntry(displayText(value, notation), entryOf(notation)) === value) ??
    holding.at(0)
  );
}

const entryOf = (notation: Notation): Notation => (notation.type === 'text' ? { ...notation, type: 'any' } : notation);

function replaceIn(value: Scalar, replacer: Replacer, notations: readonly Notation[]): Scalar {
  const notation =
    (typeof value === 'number' && notations.length > 1 && notationFor(value, replacer, notations)) || notations[0];
  const text = replacer.replace(displayText(value, notation));
  checkLimit('charactersInCell', text.length);
  if (text === '') return null;
  const staysText = typeof value === 'string' && ['text', 'select', 'any'].includes(notation.type);
  const read = staysText ? text : parseEntry(text, entryOf(notation));
  return typeof read === 'string' ? text : read;
}

/** Changes the text of the formulas among some cells, and gives how many it changed. One that would be broken refuses the call. */
function replaceInFormulas(
  { edit, byAgent }: WriteContext,
  sheet: Sheet,
  { column, slots }: ColumnRun,
  replacer: Replacer,
): number {
  const make = cellFormulaMaker({ workbook: edit.workbook, sheet, byAgent });
  const index = sheetIndexOfColumn(sheet, column);
  let count = 0;
  const computed = filterSlots(
    slots,
    (slot) => column.formulas.get(slot) !== undefined && column.values.get(slot) !== ERRORS.denied,
  );
  writeEntries(edit, { sheet, column, slots: computed }, (i) => {
    const [row, old] = [sheet.order.rowOf(computed[i]), column.formulas.get(computed[i]) as CellFormula];
    const before = formulaText(old, row, index);
    const text = replacer.replace(before);
    if (text === before) return undefined;
    count++;
    if (!text.startsWith('=')) return text || null;
    const { array, isLegacy } = old;
    return array || isLegacy ? { ...make(text, row, index), array, isLegacy } : make(text, row, index);
  });
  return count;
}

interface Runs {
  readonly sheet: Sheet;
  readonly runs: ColumnRun[];
  readonly isNamed: boolean;
}

/** The records that a call means, column by column. */
function* recordRuns(input: ReplaceInput, context: WriteContext): Sliced<Runs> {
  const { table } = context;
  const isNamed = Boolean(input.columns?.length);
  for (const name of input.columns ?? []) columnToClean(table, name);
  const rows = yield* targetingRows(context, input);
  const selected = input.scope === 'selection' && !isNamed ? cellTestOf(context.selection()) : undefined;
  const columns = isNamed ? namedOrReadable(table, input.columns) : columnsInScope(context, input.scope);
  const runs = columns.map((column) => ({
    table,
    column,
    slots: selected ? filterSlots(rows, (slot) => selected(column, slot)) : rows,
  }));
  return { sheet: table.sheet, runs, isNamed };
}

/** The readable cells of a range, or with the scope `view` or `selection` those of them that are in it. */
function rangeRuns(range: string, input: ReplaceInput, context: WriteContext): Runs {
  const { sheet, area } = locateRange(context, range);
  const { columns: named, rowIds, where, scope = 'all' } = input;
  if (named || rowIds || where || (scope !== 'all' && sheet.id !== context.sheet.id))
    fail(
      'invalid_argument',
      'With range, the only other way to narrow the cells is the scope "view" or "selection", on the call’s sheet.',
    );
  const shown = scope === 'view' ? context.arrangement() : undefined;
  const passing = shown && SlotSet.of(shown.rows.slots);
  const inRange = sheet.order.slotsBetween(area.top, area.bottom);
  const slots = passing ? filterSlots(inRange, (slot) => passing.has(slot)) : inRange;
  const selected = scope === 'selection' ? cellTestOf(targetBlocks(context)) : undefined;
  const runs = sheet.columns
    .slice(area.left, area.right)
    .flatMap((column, i) =>
      shown?.columns.includes(column) === false ? [] : splitByTable(sheet, area.left + i, slots),
    )
    .filter(({ column }) => !column.isForbidden)
    .map((run) => (selected ? { ...run, slots: filterSlots(run.slots, (slot) => selected(run.column, slot)) } : run));
  return { sheet, runs, isNamed: area.bottom - area.top === 1 && area.right - area.left === 1 };
}

export function* runReplaceText(input: ReplaceInput, context: WriteContext): Sliced<ReplaceReport> {
  const { edit, workbook, byAgent } = context;
  const replacer = bounded(input.regex ? regexReplacer(input) : literalReplacer(input));
  const { sheet, runs, isNamed } =
    input.range === undefined ? yield* recordRuns(input, context) : rangeRuns(input.range, input, context);
  const skipped: NonNullable<ReplaceReport['skipped']> = {};
  function* keep(slots: Slots, reason: keyof typeof skipped, test: (slot: number) => boolean): Sliced<Slots> {
    const kept = yield* filteringSlots(slots, test);
    if (kept.length < slots.length) skipped[reason] = (skipped[reason] ?? 0) + slots.length - kept.length;
    return kept;
  }
  function* replaceInColumn(run: ColumnRun, index: number): Sliced<number> {
    const stage = <T>(share: number, work: Sliced<T>): Sliced<T> => reporting((index + share) / runs.length, work);
    const { table, column } = run;
    const notationsIn = (format?: string): Notation[] => notationsOf({ type: column.type, format }, workbook);
    const isLocked = !isNamed && byAgent && column.agentWritable === false;
    const inFormulas = input.formulas && column.formulas.size > 0 && !isLocked;
    const within = inFormulas ? filterSlots(run.slots, (slot) => !column.formulas.get(slot)) : run.slots;
    let slots = markedSlots(
      within,
      yield* stage(
        0,
        markInFormats(column, within, (format) => replacer.testFor(notationsIn(format))),
      ),
    );
    slots = yield* keep(slots, 'computed', (slot) => holdsEntries(column) && isEntered(column, slot));
    // Taking "-" out of a whole table shouldn't take it out of dates and negative numbers.
    if (!isNamed && !input.wholeCell && !input.numbers)
      slots = yield* keep(slots, 'notText', (slot) => typeof column.input.get(slot) === 'string');
    if (isLocked) slots = yield* keep(slots, 'locked', () => false);
    const found = yield* column.input.gathering(slots);
    const usual = notationsIn(column.format);
    const replacing =
      found.numbers && column.styles.size > 0
        ? buildingCells(slots.length, (i) =>
            replaceIn(cellAt(found, i), replacer, notationsIn(numberFormatAt(column, slots[i]))),
          )
        : mappingDistinct(found, (value) => replaceIn(value, replacer, usual), found.dictionary.forResults());
    const cells = yield* stage(0.3, replacing);
    const changed = yield* stage(
      0.9,
      table ? writingRecords(edit, table, column, slots, cells) : writingValues(edit, sheet.id, column, slots, cells),
    );
    return changed + (inFormulas ? replaceInFormulas(context, sheet, run, replacer) : 0);
  }
  const cellsChanged = (yield* mapInTurn(runs, replaceInColumn)).reduce((sum, count) => sum + count, 0);
  return { cellsChanged, ...(Object.keys(skipped).length > 0 && { skipped }) };
}
