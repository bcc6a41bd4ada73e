import { CHUNK_BITS, CHUNK_MASK, CHUNK_SIZE, SlotList, type Slot, type Slots } from '../rows/slots.js';

type Block<T> = (T | undefined)[];

/** An object for some slots of a column, such as their formulas. Immutable, and shared in chunks as a vector is. */
export class Sparse<T extends object> {
  static readonly EMPTY = new Sparse<never>([], 0);

  private constructor(
    private readonly blocks: readonly (Block<T> | undefined)[],
    /** How many slots hold something, those of removed rows included. */
    readonly size: number,
  ) {}

  get(slot: Slot): T | undefined {
    return this.size === 0 ? undefined : this.blocks[slot >>> CHUNK_BITS]?.[slot & CHUNK_MASK];
  }

  /** Whether any of the slots from `index * CHUNK_SIZE` has ever held something. */
  hasChunk(index: number): boolean {
    return this.blocks[index] !== undefined;
  }

  gather(slots: Slots): (T | undefined)[] {
    const items = new Array<T | undefined>(slots.length).fill(undefined);
    if (this.size > 0) for (let i = 0; i < slots.length; i++) items[i] = this.get(slots[i]);
    return items;
  }

  /** This with `items[i]` in `slots[i]`; `undefined` empties a slot. */
  with(slots: Slots, items: readonly (T | undefined)[]): Sparse<T> {
    const blocks = [...this.blocks];
    let size = this.size;
    for (let i = 0; i < slots.length; i++) {
      const index = slots[i] >>> CHUNK_BITS;
      const offset = slots[i] & CHUNK_MASK;
      let block = blocks[index];
      if (block?.[offset] === items[i]) continue;
      if (!block || block === this.blocks[index]) block = blocks[index] = block?.slice() ?? [];
      while (block.length <= offset) block.push(undefined);
      size += (items[i] ? 1 : 0) - (block[offset] ? 1 : 0);
      block[offset] = items[i];
    }
    return size === 0 ? Sparse.EMPTY : new Sparse(blocks, size);
  }

  /** Visits what is held in ascending slot order, slots of removed rows included. */
  forEach(visit: (item: T, slot: Slot) => void): void {
    this.blocks.forEach((block, index) => {
      block?.forEach((item, offset) => item && visit(item, index * CHUNK_SIZE + offset));
    });
  }

  /** The slots that hold something, ascending. */
  slots(): Slots {
    const slots = new SlotList();
    this.forEach((_, slot) => slots.push(slot));
    return slots.finish();
  }

  /** The slots whose items differ from `other`'s, ascending. Shared chunks cost nothing. */
  changedSlots(other: Sparse<T>, isSame: (a: T, b: T) => boolean): Slots {
    const changed = new SlotList();
    for (let index = 0; index < Math.max(this.blocks.length, other.blocks.length); index++) {
      if (this.blocks[index] === other.blocks[index]) continue;
      const [mine = [], theirs = []] = [this.blocks[index], other.blocks[index]];
      for (let offset = 0; offset < Math.max(mine.length, theirs.length); offset++) {
        const a = mine[offset];
        const b = theirs[offset];
        if (a !== b && !(a && b && isSame(a, b))) changed.push(index * CHUNK_SIZE + offset);
      }
    }
    return changed.finish();
  }
}
