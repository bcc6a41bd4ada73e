import { RE2JS } from 're2js';
import { fail } from '../../base/failure.js';
import { checkLimit } from '../../base/limits.js';
import { markVector, markedSlots, type CellTest } from '../../query/filter/scan.js';
import { patternOf, textTest } from '../../query/filter/text-test.js';
import { mapDistinct } from '../../query/group/distinct.js';
import { SlotSet, filterSlots, type Slots } from '../../store/rows/slots.js';
import { holdsEntries, splitByTable, type Column, type ColumnRun } from '../../store/tables/table.js';
import type { Sheet } from '../../store/workbook.js';
import { quote } from '../../values/names.js';
import { parseEntry } from '../../values/reading/entry.js';
import type { Scalar } from '../../values/scalar.js';
import { displayText, type Notation } from '../../values/text.js';
import { locateRange } from '../cells/blocks.js';
import { writeValues } from '../cells/write-values.js';
import { columnsInScope, namedOrReadable } from '../columns/named-columns.js';
import type { WriteContext } from '../define.js';
import { targetRows } from '../rows/target-rows.js';
import { writeRecords } from '../rows/write-records.js';
import type { CellBlock } from '../view/selection.js';
import { columnToClean, isEntered } from './column-checks.js';
import type { ReplaceInput } from './input-schemas.js';

export interface ReplaceReport {
  readonly cellsChanged: number;
  /** Cells that hold the text and were left, by the reason. */
  readonly skipped?: Partial<Record<'computed' | 'locked' | 'notText', number>>;
}

interface Replacer {
  testFor(notation: Notation): CellTest;
  replace(text: string): string;
}

function literalReplacer({ find, replace, matchCase, wholeCell }: ReplaceInput): Replacer {
  const sought = { text: find, matchCase, atStart: wholeCell, atEnd: wholeCell };
  const pattern = patternOf(sought, 'g');
  return {
    testFor: (notation) => textTest(sought, [notation]),
    replace: (text) => text.replace(pattern, () => replace),
  };
}

/** RE2 takes time in proportion to the text, so no pattern can freeze the page. */
function regexReplacer({ find, replace, matchCase, wholeCell }: ReplaceInput): Replacer {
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
  return {
    testFor(notation) {
      const passes = (value: Scalar): boolean => value !== null && pattern.matcher(displayText(value, notation)).find();
      return { number: passes, other: passes };
    },
    replace: (text) => refusing(() => pattern.matcher(text).replaceAll(replace)),
  };
}

function replaceIn(value: Scalar, replacer: Replacer, notation: Notation): Scalar {
  const text = replacer.replace(displayText(value, notation));
  checkLimit('charactersInCell', text.length);
  if (text === '') return null;
  const staysText = typeof value === 'string' && ['text', 'select', 'any'].includes(notation.type);
  const read = staysText ? text : parseEntry(text, notation.type === 'text' ? { ...notation, type: 'any' } : notation);
  return typeof read === 'string' ? text : read;
}

function selectedIn(blocks: readonly CellBlock[], column: Column, rows: Slots): Slots {
  const selected = SlotSet.of(
    ...blocks.filter(({ columns }) => columns.some(({ key }) => key === column.key)).map(({ slots }) => slots),
  );
  return filterSlots(rows, (slot) => selected.has(slot));
}

/** The records that a call means, column by column. */
function recordRuns(input: ReplaceInput, context: WriteContext): { sheet: Sheet; runs: ColumnRun[]; isNamed: boolean } {
  const { table } = context;
  const isNamed = Boolean(input.columns?.length);
  for (const name of input.columns ?? []) columnToClean(table, name);
  const rows = targetRows(context, input);
  const selected = input.scope === 'selection' && !isNamed ? context.selection() : undefined;
  const columns = isNamed ? namedOrReadable(table, input.columns) : columnsInScope(context, input.scope);
  const runs = columns.map((column) => ({
    table,
    column,
    slots: selected ? selectedIn(selected, column, rows) : rows,
  }));
  return { sheet: table.sheet, runs, isNamed };
}

/** The readable cells of a range, or with the scope `view` those of them that are shown. */
function rangeRuns(range: string, input: ReplaceInput, context: WriteContext): ReturnType<typeof recordRuns> {
  const { sheet, area } = locateRange(context, range);
  const { columns: named, rowIds, where, scope = 'all' } = input;
  if (named || rowIds || where || scope === 'selection' || (scope === 'view' && sheet.id !== context.sheet.id))
    fail(
      'invalid_argument',
      'With range, the only other way to narrow the cells is the scope "view", on the call’s sheet.',
    );
  const shown = scope === 'view' ? context.arrangement() : undefined;
  const passing = shown && SlotSet.of(shown.rows.slots);
  const inRange = sheet.order.slotsBetween(area.top, area.bottom);
  const slots = passing ? filterSlots(inRange, (slot) => passing.has(slot)) : inRange;
  const runs = sheet.columns
    .slice(area.left, area.right)
    .flatMap((column, i) =>
      shown?.columns.includes(column) === false ? [] : splitByTable(sheet, area.left + i, slots),
    )
    .filter(({ column }) => !column.isForbidden);
  return { sheet, runs, isNamed: area.bottom - area.top === 1 && area.right - area.left === 1 };
}

export function runReplaceText(input: ReplaceInput, context: WriteContext): ReplaceReport {
  const { edit, workbook, byAgent } = context;
  const replacer = input.regex ? regexReplacer(input) : literalReplacer(input);
  const { sheet, runs, isNamed } =
    input.range === undefined ? recordRuns(input, context) : rangeRuns(input.range, input, context);
  const skipped: NonNullable<ReplaceReport['skipped']> = {};
  const keep = (slots: Slots, reason: keyof typeof skipped, test: (slot: number) => boolean): Slots => {
    const kept = filterSlots(slots, test);
    if (kept.length < slots.length) skipped[reason] = (skipped[reason] ?? 0) + slots.length - kept.length;
    return kept;
  };
  const replaceInColumn = ({ table, column, slots: within }: ColumnRun): number => {
    const notation = { type: column.type, locale: workbook.locale };
    let slots = markedSlots(within, markVector(column.values, within, replacer.testFor(notation)));
    slots = keep(slots, 'computed', (slot) => holdsEntries(column) && isEntered(column, slot));
    // Taking "-" out of a whole table shouldn't take it out of dates and negative numbers.
    if (!isNamed && !input.wholeCell)
      slots = keep(slots, 'notText', (slot) => typeof column.input.get(slot) === 'string');
    if (!isNamed && byAgent) slots = keep(slots, 'locked', () => column.agentWritable !== false);
    const found = column.input.gather(slots);
    const cells = mapDistinct(found, (value) => replaceIn(value, replacer, notation), found.dictionary);
    return table ? writeRecords(edit, table, column, slots, cells) : writeValues(edit, sheet.id, column, slots, cells);
  };
  const cellsChanged = runs.reduce((sum, run) => sum + replaceInColumn(run), 0);
  return { cellsChanged, ...(Object.keys(skipped).length > 0 && { skipped }) };
}
