import { fail } from '../../base/failure.js';
import type { Sliced } from '../../base/slices.js';
import { wrapAround } from '../../base/wrap-around.js';
import { notationAt } from '../../store/cell-style.js';
import type { CellStyle } from '../../store/looks/style.js';
import type { Slot } from '../../store/rows/slots.js';
import type { CellFormula } from '../../store/workbook.js';
import type { Scalar } from '../../values/scalar.js';
import type { WriteContext } from '../define.js';
import { mergesAmong, repeatMerges } from '../layout/merges.js';
import { carryAttachments } from '../rules/carry.js';
import { targetBlocks } from './blocks.js';
import { rulesOf, type CellRules } from './cell-rules.js';
import { Copier, converted } from './copier.js';
import { isFormula, writeEntries, writingEntries, writeStyles, writingStyles, type Entry } from './entries.js';
import { spacedSeriesOf } from './series.js';
import { reachedTarget, type SheetCells } from './targets.js';

interface Fill {
  readonly direction: 'down' | 'up' | 'right' | 'left';
  readonly sourceCount: number;
  readonly series: boolean;
}

type SourceCell = readonly [CellRules, Slot];

/** A row or a column of source cells, and what it puts at a position counted from its first cell. */
interface Line {
  entryAt(position: number, to: CellRules): Entry;
  styleAt(position: number, to: CellRules): CellStyle | undefined;
}

const isValue = (entry: Scalar | CellFormula): entry is Scalar => !isFormula(entry);

function lineOf(context: WriteContext, copier: Copier, sources: readonly SourceCell[], isSeries: boolean): Line {
  const sourceAt = (position: number): SourceCell => sources[wrapAround(position, sources.length)];
  const [first, firstSlot] = sources[0];
  const notation = notationAt(first.column, firstSlot, context.workbook);
  const seeds = isSeries ? sources.map(([rules, slot]) => copier.entry(rules, slot, first)) : [];
  // The options of a select column are no series, whatever they look like.
  const series =
    isSeries && !first.column.options && seeds.every(isValue) ? spacedSeriesOf(seeds, notation) : undefined;
  return {
    entryAt: (position, to) =>
      series ? converted(series(position), first, to) : copier.entry(...sourceAt(position), to),
    styleAt: (position, to) => copier.style(...sourceAt(position), to),
  };
}

/** Splits the rows or columns of a range into its source and the rest, with the position of the first of the rest. */
function split(
  length: number,
  { direction, sourceCount }: Fill,
): { source: [number, number]; rest: [number, number]; first: number } {
  if (sourceCount >= length) {
    fail(
      'invalid_argument',
      `The range leaves nothing to fill ${direction}. It must hold the source cells and those to fill.`,
    );
  }
  const edge = length - sourceCount;
  return direction === 'down' || direction === 'right'
    ? { source: [0, sourceCount], rest: [sourceCount, length], first: sourceCount }
    : { source: [edge, length], rest: [0, edge], first: -edge };
}

function* fillColumns(context: WriteContext, { sheet, slots, columns }: SheetCells, fill: Fill): Sliced<void> {
  const { source, rest, first } = split(slots.length, fill);
  const [sources, filled] = [slots.subarray(...source), slots.subarray(...rest)];
  const copier = new Copier(context, { sheet, slots: sources, columns });
  for (const column of columns) {
    const rulesAt = rulesOf(sheet, column);
    const line = lineOf(
      context,
      copier,
      Array.from(sources, (slot) => [rulesAt(slot), slot]),
      fill.series,
    );
    const target = { sheet, column, slots: filled };
    yield* writingEntries(context.edit, target, (i, to) =>
      to.column.formula === undefined ? line.entryAt(first + i, to) : undefined,
    );
    yield* writingStyles(context.edit, target, (i, to) => line.styleAt(first + i, to));
  }
  const repeats = { height: sources.length, width: columns.length, start: { row: first, column: 0 } };
  repeatMerges(
    context.edit,
    mergesAmong({ sheet, slots: sources, columns }),
    repeats,
    { sheet, slots: filled, columns },
    repeats.start,
  );
  carryAttachments(
    context,
    { sheet, slots: sources, columns },
    { sheet, slots: filled, columns },
    { ...repeats, by: 'fill' },
  );
}

function fillRows(context: WriteContext, { sheet, slots, columns }: SheetCells, fill: Fill): void {
  const { source, rest, first } = split(columns.length, fill);
  const sources = columns.slice(...source);
  const copier = new Copier(context, { sheet, slots, columns: sources });
  const rules = sources.map((column) => rulesOf(sheet, column));
  const lines = Array.from(slots, (slot) =>
    lineOf(
      context,
      copier,
      rules.map((rulesAt) => [rulesAt(slot), slot]),
      fill.series,
    ),
  );
  columns.slice(...rest).forEach((column, offset) => {
    writeEntries(context.edit, { sheet, column, slots }, (i, to) => lines[i].entryAt(first + offset, to));
    writeStyles(context.edit, { sheet, column, slots }, (i, to) => lines[i].styleAt(first + offset, to));
  });
  const repeats = { height: slots.length, width: sources.length, start: { row: 0, column: first } };
  const filled = { sheet, slots, columns: columns.slice(...rest) };
  repeatMerges(context.edit, mergesAmong({ sheet, slots, columns: sources }), repeats, filled, repeats.start);
  carryAttachments(context, { sheet, slots, columns: sources }, filled, { ...repeats, by: 'fill' });
}

export function* runFill({ range, ...fill }: Fill & { range?: string }, context: WriteContext): Sliced<undefined> {
  for (const block of targetBlocks(context, range)) {
    const target = reachedTarget(context, block);
    if (fill.direction === 'down' || fill.direction === 'up') yield* fillColumns(context, target, fill);
    else fillRows(context, target, fill);
  }
}
