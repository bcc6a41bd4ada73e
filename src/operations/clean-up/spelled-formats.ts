// The formats that show a converted column's numbers as its texts were spelled.

import { inSteps, type Sliced } from '../../base/slices.js';
import { numberFormatAt } from '../../store/cell-style.js';
import { requireColumn } from '../../store/lookup.js';
import { findingIndexes, type Slots } from '../../store/rows/slots.js';
import { updateField } from '../../store/tables/fields.js';
import { cellAt, type Cells } from '../../store/vectors/cells.js';
import { formatLike, type SpelledNumber } from '../../values/reading/numbers.js';
import { clockFormat, widerLook, type ClockLook } from '../../values/reading/times.js';
import { NumberFormats } from '../cells/number-formats.js';
import type { WriteContext } from '../define.js';

const [NO_UNIT, CLOCK] = ['\t', ':'];

/** Gathers how texts were spelled. Those with the same unit share the format that shows all of them. */
export class SpelledFormats {
  readonly #units = new Map<string, string>();
  readonly #numbers = new Map<string, Omit<SpelledNumber, 'value'>>();
  #clock?: ClockLook;

  addNumber(text: string, number: SpelledNumber): void {
    if (Number.isNaN(number.decimals)) return;
    const unit = `${number.prefix}\t${number.suffix}`;
    const { decimals, isGrouped } = this.#numbers.get(unit) ?? number;
    if (unit !== NO_UNIT) this.#units.set(text, unit);
    this.#numbers.set(unit, {
      ...number,
      decimals: Math.max(decimals, number.decimals),
      isGrouped: isGrouped || number.isGrouped,
    });
  }

  addTime(text: string, time: ClockLook): void {
    this.#units.set(text, CLOCK);
    this.#clock = widerLook(this.#clock ?? time, time);
  }

  /** Formats the cells that have no format, which held `before`: as a column where all its numbers have one unit. */
  *applyTo({ edit, table: given }: WriteContext, columnId: string, slots: Slots, before: Cells): Sliced<void> {
    const formats = new Map<string, string>(this.#clock && [[CLOCK, clockFormat(this.#clock)]]);
    for (const [unit, look] of this.#numbers)
      if (unit !== NO_UNIT || look.isGrouped) formats.set(unit, formatLike(look));
    const table = edit.table(given);
    const column = requireColumn(table, columnId);
    if (formats.size === 0 || column.format) return;
    const formatAt = (i: number): string | undefined => {
      const was = cellAt(before, i);
      return typeof was === 'string' ? formats.get(this.#units.get(was) ?? NO_UNIT) : undefined;
    };
    const isNumber = (i: number): boolean => typeof column.input.get(slots[i]) === 'number';
    const [format] = formats.values();
    const others = yield* findingIndexes(slots, (_, i) => isNumber(i) && formatAt(i) !== format);
    if (others.length === 0) return updateField(edit, table, column, { format });
    const own = new NumberFormats();
    yield* inSteps(slots.length, (from, to) => {
      for (let i = from; i < to; i++) {
        const spelled = isNumber(i) && !numberFormatAt(column, slots[i]) && formatAt(i);
        if (spelled) own.set(slots[i], spelled);
      }
    });
    own.applyTo(edit, table.sheet.id, column.key);
  }
}
