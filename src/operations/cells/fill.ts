import { isDateFormat } from 'numfmt';
import * as v from 'valibot';
import { fail } from '../../base/failure.js';
import { notationAt } from '../../store/cell-style.js';
import type { Slot } from '../../store/rows/slots.js';
import type { Column } from '../../store/tables/table.js';
import { toScalar, toValue } from '../../values/convert.js';
import { isDateType, type Scalar } from '../../values/scalar.js';
import { defineWrite, type WriteContext } from '../define.js';
import { targetBlocks } from './blocks.js';
import { Copier, isFormula, writeEntries, writeStyles, type Entry } from './entries.js';
import { seriesOf, wrapAround } from './series.js';
import { grownTarget, type TargetArea } from './targets.js';

interface Fill {
  readonly direction: 'down' | 'up' | 'right' | 'left';
  readonly sourceCount: number;
  readonly series: boolean;
}

/** A row or a column of source cells, and what it puts at a position counted from its first cell. */
interface Line {
  entryAt(position: number, to: Column): Entry;
  sourceAt(position: number): readonly [Column, Slot];
}

const isValue = (entry: Entry): entry is Scalar => !isFormula(entry);

function lineOf(
  context: WriteContext,
  copier: Copier,
  sources: readonly (readonly [Column, Slot])[],
  isSeries: boolean,
): Line {
  const sourceAt: Line['sourceAt'] = (position) => sources[wrapAround(position, sources.length)];
  const [first, firstSlot] = sources[0];
  const { format, locale } = notationAt(first, firstSlot, context.workbook.locale);
  const isDate = isDateType(first.type) || (format !== undefined && isDateFormat(format));
  const seeds = isSeries ? sources.map(([column, slot]) => copier.entry(column, slot, first)) : [];
  // The options of a select column are no series, whatever they look like.
  const series = isSeries && !first.options && seeds.every(isValue) ? seriesOf(seeds, { isDate, locale }) : undefined;
  return {
    sourceAt,
    entryAt(position, to) {
      if (!series) return copier.entry(...sourceAt(position), to);
      return toScalar(to.type === first.type ? series(position) : toValue(series(position), first.type), to.type);
    },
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

function fillColumns(context: WriteContext, { slots, columns }: TargetArea, fill: Fill): void {
  const { source, rest, first } = split(slots.length, fill);
  const [sources, filled] = [slots.subarray(...source), slots.subarray(...rest)];
  const copier = new Copier(context, context.edit.sheet(context.sheet.id), { slots: sources, columns });
  for (const column of columns.filter(({ formula }) => formula === undefined)) {
    const line = lineOf(
      context,
      copier,
      Array.from(sources, (slot) => [column, slot]),
      fill.series,
    );
    writeEntries(context, column, filled, (i) => line.entryAt(first + i, column));
    if (column.styles.size > 0)
      writeStyles(context, column, filled, (i) => copier.style(...line.sourceAt(first + i), column));
  }
}

function fillRows(context: WriteContext, { slots, columns }: TargetArea, fill: Fill): void {
  const { source, rest, first } = split(columns.length, fill);
  const sources = columns.slice(...source);
  const copier = new Copier(context, context.edit.sheet(context.sheet.id), { slots, columns: sources });
  const lines = Array.from(slots, (slot) =>
    lineOf(
      context,
      copier,
      sources.map((column) => [column, slot]),
      fill.series,
    ),
  );
  columns.slice(...rest).forEach((column, offset) => {
    writeEntries(context, column, slots, (i) => lines[i].entryAt(first + offset, column));
    writeStyles(context, column, slots, (i) => copier.style(...lines[i].sourceAt(first + offset), column));
  });
}

export const fillRange = defineWrite({
  name: 'fillRange',
  kind: 'write',
  effects: ['grid.set_cell', 'grid.set_formula'],
  description:
    'Fill an A1 range, or else the selection, from its first sourceCount rows (or columns), as the fill handle does. Formulas shift.',
  guide:
    'The range holds the source too: with 1 and 2 in A1:A2, { range: "A1:A10", sourceCount: 2 } counts on to 10. ' +
    'Numbers, dates, names of days and months, and text that ends in a number go on as a series, unless series is false. ' +
    'Filling up or left takes the source from the range’s end.',
  input: v.strictObject({
    range: v.optional(v.string()),
    direction: v.optional(v.picklist(['down', 'up', 'right', 'left']), 'down'),
    sourceCount: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1)), 1),
    series: v.optional(v.boolean(), true),
  }),
  run({ range, ...fill }, context): undefined {
    for (const block of targetBlocks(context, range)) {
      const target = grownTarget(context, block);
      if (fill.direction === 'down' || fill.direction === 'up') fillColumns(context, target, fill);
      else fillRows(context, target, fill);
    }
  },
});
