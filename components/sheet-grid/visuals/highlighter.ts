import { Failure } from '../../../src/base/failure.js';
import type { Screen } from '../../../src/controller/view/screen.js';
import type { FormulaScope } from '../../../src/formula/scope.js';
import { highlightsOf, tableOfVisual, type Highlight } from '../../../src/operations/visuals/objects.js';
import { resolveWhere } from '../../../src/query/filter/resolve-where.js';
import { matchRows } from '../../../src/query/filter/where.js';
import type { Where } from '../../../src/query/view/view-types.js';
import { styleAt } from '../../../src/store/cell-style.js';
import type { RowOrder } from '../../../src/store/rows/row-order.js';
import type { Slot, Slots } from '../../../src/store/rows/slots.js';
import type { Column, Table } from '../../../src/store/tables/table.js';
import type { Vector } from '../../../src/store/vectors/vector.js';
import type { Workbook } from '../../../src/store/workbook.js';
import type { CellDecorator, CellLook } from '../grid.js';
import { Tints } from './tint.js';

/** A condition is worked out for this many rows at a time, from the first one that is painted. */
const ROWS_AT_ONCE = 64;
const ROWS_REMEMBERED = 4096;
/** Few shades, since each is a colour that the canvas has to parse. */
const SHADES = 24;

type Extent = { readonly order: RowOrder; readonly low: number; readonly high: number };
const extents = new WeakMap<Vector, Extent>();

function extentOf({ values }: Column, order: RowOrder): Extent {
  const known = extents.get(values);
  if (known?.order === order) return known;
  let [low, high] = [Infinity, -Infinity];
  const numbers = values.gather(order.slots).numbers ?? [];
  for (let i = 0; i < numbers.length; i++) {
    if (numbers[i] < low) low = numbers[i];
    if (numbers[i] > high) high = numbers[i];
  }
  extents.set(values, { order, low, high });
  return { order, low, high };
}

function shade(colors: readonly string[], fraction: number): string {
  const place = (Math.round(fraction * SHADES) / SHADES) * (colors.length - 1);
  const from = Math.min(Math.floor(place), colors.length - 2);
  return `color-mix(in srgb, ${colors[from + 1]} ${Math.round((place - from) * 100)}%, ${colors[from]})`;
}

function lookOf({ style, scale, bar }: Highlight, value: unknown, extent: () => Extent): CellLook | undefined {
  if (typeof value !== 'number' || !(scale || bar)) return style;
  const { low, high } = extent();
  // Bars start at zero, so that their lengths are in proportion.
  const along = (number: number): number => (number - Math.min(0, low)) / (Math.max(0, high) - Math.min(0, low) || 1);
  return {
    ...style,
    ...(scale && { background: shade(scale, high > low ? (value - low) / (high - low) : 0.5) }),
    ...(bar && { bar: { from: along(Math.min(0, value)), to: along(Math.max(0, value)), color: bar } }),
  };
}

/** Turns a sheet's highlight rules into the looks of cells. Conditions are worked out only for rows that are painted. */
export class Highlighter {
  #workbook?: Workbook;
  readonly #tints = new Tints();
  readonly #verdicts = new Map<Where, Map<Slot, boolean>>();

  decoratorFor(screen: Screen, column: Column, table: Table): CellDecorator | undefined {
    const { sheet, workbook } = screen;
    const rules = highlightsOf(sheet).filter(
      (rule) => rule.columnIds?.includes(column.id) !== false && tableOfVisual(sheet, rule) === table,
    );
    if (workbook !== this.#workbook) this.#verdicts.clear();
    this.#workbook = workbook;
    if (rules.length === 0) return undefined;
    const extent = (): Extent => extentOf(column, table.order);
    return (slot, value) => {
      const whole = rules.reduce<CellLook | undefined>((look, rule) => {
        const own =
          rule.where === undefined || this.#passes(screen, table, rule.where, slot)
            ? lookOf(rule, value, extent)
            : undefined;
        return own ? { ...look, ...own } : look;
      }, undefined);
      // Text that has a colour of its own was chosen to be read on the fill as it is.
      if (!whole?.background || whole.color || styleAt(column, slot).color) return whole;
      return { ...whole, background: this.#tints.of(whole.background) };
    };
  }

  #passes(screen: Screen, table: Table, where: Where, slot: Slot): boolean {
    const verdicts = this.#verdicts.get(where) ?? new Map<Slot, boolean>();
    if (!verdicts.has(slot)) {
      if (verdicts.size > ROWS_REMEMBERED) verdicts.clear();
      const { rows } = screen.viewOf(table);
      const top = rows.rowOf(slot);
      const slots = top < 0 ? Uint32Array.of(slot) : rows.slotsBetween(top, Math.min(rows.count, top + ROWS_AT_ONCE));
      const passing = new Set(this.#matching({ workbook: screen.workbook, table }, where, slots));
      for (const each of slots) verdicts.set(each, passing.has(each));
      this.#verdicts.set(where, verdicts);
    }
    return verdicts.get(slot) === true;
  }

  /** A rule whose column has gone matches nothing, and comes back with it. */
  #matching(scope: FormulaScope, where: Where, slots: Slots): Iterable<Slot> {
    try {
      return matchRows(scope, resolveWhere(scope, where, 'lenient'), slots, 'lenient');
    } catch (thrown) {
      if (thrown instanceof Failure) return [];
      throw thrown;
    }
  }
}
