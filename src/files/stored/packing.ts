// The compact forms that lists take in a stored workbook.

import { isSameData, withSortedKeys } from '../../base/same.js';
import { SlotList, SlotSet, type Slot, type Slots } from '../../store/rows/slots.js';
import {
  BLOCK_SLOTS,
  refuseDamaged,
  type Run,
  type StoredBlock,
  type StoredSlots,
  type StoredValue,
} from './format.js';

type PackedValues = Pick<StoredBlock, 'values' | 'codes' | 'at'>;

/** A copy without what JSON has no form for, such as functions. Its keys are sorted, so equal data gives equal text. */
export function plain(data: object): object {
  return JSON.parse(JSON.stringify(data, withSortedKeys)) as object;
}

/** The items of one block of slots, without the blanks at its end. */
export function itemsInBlock<T>(block: number, slotCount: number, read: (slot: Slot) => T | undefined): (T | null)[] {
  const first = block * BLOCK_SLOTS;
  const items: (T | null)[] = [];
  for (let slot = first; slot < Math.min(first + BLOCK_SLOTS, slotCount); slot++) items.push(read(slot) ?? null);
  items.length = items.findLastIndex((item) => item !== null) + 1;
  return items;
}

export function packValues(values: StoredValue[]): PackedValues {
  if (values.length === 0) return {};
  const filled = values.reduce<number>((count, value) => (value === null ? count : count + 1), 0);
  if (filled * 4 < values.length) {
    const at = [...values.keys()].filter((offset) => values[offset] !== null);
    return { values: at.map((offset) => values[offset]), at };
  }
  // The first cell may be a header.
  if (typeof values.at(-1) === 'number') return { values };
  const codeOf = new Map<StoredValue, number>();
  const codes = values.map((value) => codeOf.get(value) ?? codeOf.set(value, codeOf.size).size - 1);
  return codeOf.size * 2 < values.length ? { values: [...codeOf.keys()], codes } : { values };
}

/** Reads packed values where they are. Those that come with offsets are left to {@link unpackValues}. */
export function denseValueAt(block: PackedValues | undefined, offset: number): StoredValue | undefined {
  return block?.values?.[block.codes ? block.codes[offset] : offset];
}

/** Visits the values of a block that aren't blank. */
export function unpackValues(block: PackedValues, visit: (value: StoredValue, offset: number) => void): void {
  (block.codes ?? block.values)?.forEach((_, i) => {
    const value = denseValueAt(block, i) ?? null;
    if (value !== null) visit(value, block.at?.[i] ?? i);
  });
}

export function packRuns<T, Stored>(items: readonly (T | null)[], store: (item: T) => Stored): Run<Stored>[] {
  const runs: Run<Stored>[] = [];
  items.forEach((item, offset) => {
    if (item === null) return;
    if (offset > 0 && isSameData(item, items[offset - 1])) runs[runs.length - 1][1]++;
    else runs.push([offset, 1, store(item)]);
  });
  return runs;
}

export function packSlots(slots: Slots): StoredSlots {
  const items: StoredSlots = [];
  for (let from = 0, to = 1; from < slots.length; from = to++) {
    while (to < slots.length && slots[to] === slots[to - 1] + 1) to++;
    items.push(to - from === 1 ? slots[from] : [slots[from], slots[to - 1] + 1]);
  }
  return items;
}

/** Refuses a slot that is listed twice, or that was never handed out. */
export function unpackSlots(items: StoredSlots, slotCount: number, where: string): Slots {
  const [list, seen] = [new SlotList(), new SlotSet()];
  for (const item of items) {
    const [from, to] = typeof item === 'number' ? [item, item + 1] : item;
    for (let slot = from; slot < to; slot++) {
      if (slot >= slotCount || seen.has(slot)) refuseDamaged(where);
      seen.add(slot);
      list.push(slot);
    }
  }
  return list.finish();
}

/** A workbook's distinct styles. It only grows, so that blocks which were saved earlier keep their meaning. */
export class StyleList<Style extends object> {
  readonly #byText: Map<string, number>;
  readonly #byObject = new Map<Style, number>();

  constructor(readonly styles: object[] = []) {
    this.#byText = new Map(styles.map((style, index) => [JSON.stringify(style), index]));
  }

  readonly indexOf = (style: Style): number => {
    let index = this.#byObject.get(style);
    if (index !== undefined) return index;
    const text = JSON.stringify(plain(style));
    index = this.#byText.get(text) ?? this.styles.push(JSON.parse(text) as object) - 1;
    this.#byText.set(text, index);
    this.#byObject.set(style, index);
    return index;
  };
}
