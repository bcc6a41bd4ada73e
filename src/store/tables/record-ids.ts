import type { RowIds } from '../rows/row-ids.js';
import { except, type Slot, type Slots } from '../rows/slots.js';
import { Vector } from '../vectors/vector.js';

/** The row ids of one table's records. */
export type RecordIds = Pick<
  RowIds,
  'size' | 'repeated' | 'givenId' | 'idOf' | 'slotOf' | 'slotsOf' | 'allocate' | 'claim'
>;

const idSlotOf = (idSlots: Vector, slot: Slot): Slot => (idSlots.get(slot) as number | null) ?? slot;

/** Ids of a table whose records have changed slots. `idSlots` permutes slots, so every id still names one of them. */
function movedIds(rowIds: RowIds, idSlots: Vector): RecordIds {
  let holders: Map<Slot, Slot> | undefined;
  const holderOf = (idSlot: Slot): Slot =>
    (holders ??= new Map(Array.from(idSlots.filledSlots(), (slot) => [idSlotOf(idSlots, slot), slot]))).get(idSlot) ??
    idSlot;
  return {
    get size() {
      return rowIds.size;
    },
    repeated: rowIds.repeated,
    givenId: (slot) => rowIds.givenId(idSlotOf(idSlots, slot)),
    idOf: (slot) => rowIds.idOf(idSlotOf(idSlots, slot)),
    slotOf: (id) => holderOf(rowIds.slotOf(id)),
    slotsOf: (ids) => rowIds.slotsOf(ids).map(holderOf),
    allocate: (count) => rowIds.allocate(count),
    claim: (id) => holderOf(rowIds.claim(id)),
  };
}

const knownIds = new WeakMap<Vector, { rowIds: RowIds; ids: RecordIds }>();

export function recordIdsOf(rowIds: RowIds, idSlots: Vector | undefined): RecordIds {
  if (!idSlots) return rowIds;
  let known = knownIds.get(idSlots);
  // The copy of a sheet has the same `idSlots`, and row ids of its own.
  if (known?.rowIds !== rowIds) knownIds.set(idSlots, (known = { rowIds, ids: movedIds(rowIds, idSlots) }));
  return known.ids;
}

/** A table's `idSlots` once the record in `from[i]` is in `to[i]`. Slots that it displaces take the ids left over. */
export function withIdsMoved(idSlots: Vector | undefined, from: Slots, to: Slots): Vector | undefined {
  const old = idSlots ?? Vector.EMPTY;
  const [vacated, displaced] = [except(from, to).toSorted(), except(to, from).toSorted()];
  const writer = old.write();
  const move = (source: Slot, target: Slot): void => {
    const idSlot = idSlotOf(old, source);
    writer.set(target, idSlot === target ? null : idSlot);
  };
  from.forEach((slot, i) => move(slot, to[i]));
  displaced.forEach((slot, i) => move(slot, vacated[i]));
  const moved = writer.finish();
  return moved.filledSlots().length > 0 ? moved : undefined;
}
