import { Failure } from '../../../src/base/failure.js';
import type { Screen } from '../../../src/controller/view/screen.js';
import type { FormulaScope } from '../../../src/formula/scope.js';
import { highlightsOf, tableOfVisual, type Highlight } from '../../../src/operations/visuals/objects.js';
import { resolveWhere } from '../../../src/query/filter/resolve-where.js';
import { matchRows } from '../../../src/query/filter/where.js';
import type { Where } from '../../../src/query/view/view-types.js';
import { barOf, shadeOf } from '../../../src/rules/grading.js';
import { statisticsOf, type Statistics } from '../../../src/rules/statistics.js';
import type { Slot, Slots } from '../../../src/store/rows/slots.js';
import { sheetIndexOfColumn, type Column, type Table } from '../../../src/store/tables/table.js';
import type { Workbook } from '../../../src/store/workbook.js';
import type { CellDecorator, CellLook } from '../grid.js';

/** A condition is worked out for this many rows at a time, from the first one that is painted. */
const ROWS_AT_ONCE = 64;
const ROWS_REMEMBERED = 4096;

function lookOf({ style, scale, bar }: Highlight, value: unknown, statistics: () => Statistics): CellLook | undefined {
  if (typeof value !== 'number' || !(scale || bar)) return style;
  const { low, high } = statistics();
  const stops = scale?.map((_, at) => low + ((high - low) * at) / (scale.length - 1)) ?? [];
  // Bars start at zero, so that their lengths are in proportion.
  const ends = [Math.min(0, low), Math.max(0, high)];
  return {
    ...style,
    ...(scale && { background: shadeOf(value, stops, scale) }),
    ...(bar && { bar: barOf(value, ends, { colors: [bar], bar: { negativeColor: bar } }) }),
  };
}

/** Turns a sheet's highlight rules into the looks of cells. Conditions are worked out only for rows that are painted. */
export class Highlighter {
  #workbook?: Workbook;
  readonly #verdicts = new Map<Where, Map<Slot, boolean>>();

  decoratorFor(screen: Screen, column: Column, table: Table): CellDecorator | undefined {
    const { sheet, workbook } = screen;
    const rules = highlightsOf(sheet).filter(
      (rule) => rule.columnIds?.includes(column.id) !== false && tableOfVisual(sheet, rule) === table,
    );
    if (workbook !== this.#workbook) this.#verdicts.clear();
    this.#workbook = workbook;
    if (rules.length === 0) return undefined;
    const left = sheetIndexOfColumn(sheet, column);
    const statistics = (): Statistics =>
      statisticsOf(column.values, sheet, [{ ...table.records, left, right: left + 1 }]);
    return (slot, value) =>
      rules.reduce<CellLook | undefined>((look, rule) => {
        const holds = rule.where === undefined || this.#passes(screen, table, rule.where, slot);
        const own = holds ? lookOf(rule, value, statistics) : undefined;
        return own ? { ...look, ...own } : look;
      }, undefined);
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
