import { LIMITS } from '../../base/limits.js';
import type { Source } from '../../operations/define.js';
import type { Edit } from '../../store/edit.js';
import { holdsFormulas, isCellPatch, type Patch } from '../../store/patches/patch.js';
import { bytesOfCells } from '../../store/vectors/cells.js';
import { firstOverlap, hasEffect, touchesOf, type Touch } from './footprint.js';
import { HostUpdates } from './host-updates.js';
import { now, type Author } from './journal.js';

/** The part of an undo step that one turn of a conversation made. */
export interface StepPart {
  readonly turn?: string;
  readonly inverse: readonly Patch[];
  /** If it takes back earlier parts: for each, the patches that would take back what it leaves of that one. */
  readonly leaves?: ReadonlyMap<StepPart, readonly Patch[]>;
}

/** One undo step. */
export interface UndoStep extends Author, StepPart {
  readonly label: string;
  readonly patches: readonly Patch[];
  /** For an accepted draft that several turns built. */
  readonly parts?: readonly StepPart[];
  /** For an agent's undo that is a step of its own: the step that it takes back. */
  readonly undoes?: UndoStep;
}

export const partsOf = (step: UndoStep): readonly StepPart[] => step.parts ?? [step];

/** For each part of some steps, the patches that take back what no later one of them has. The newest comes first. */
export function standingParts(steps: readonly UndoStep[]): Map<StepPart, readonly Patch[]> {
  const [left, standing] = [new Map<StepPart, readonly Patch[]>(), new Map<StepPart, readonly Patch[]>()];
  for (const part of steps.flatMap(partsOf).reverse()) {
    const inverse = left.get(part) ?? part.inverse;
    standing.set(part, inverse);
    for (const [earlier, rest] of (inverse.length > 0 && part.leaves) || []) {
      if (!left.has(earlier)) left.set(earlier, rest);
    }
  }
  return standing;
}

/** A step as a history panel shows it. */
export interface HistoryEntry {
  readonly label: string;
  readonly source: Source;
  /** Milliseconds since 1970. */
  readonly time: number;
  readonly isUndone: boolean;
}

interface Kept {
  readonly step: UndoStep;
  readonly bytes: number;
  readonly time: number;
  /** When it was last done or undone. */
  readonly tick: number;
  /** When it was first done. */
  readonly firstTick: number;
}

const BYTES_PER_PATCH = 400;
const BYTES_PER_CELL = 8;

function bytesOf(patch: Patch): number {
  if (patch.kind === 'addSheet') return patch.sheet.order.count * patch.sheet.columns.length * BYTES_PER_CELL;
  if (patch.kind === 'addColumns')
    return patch.columns.reduce((sum, { input }) => sum + input.capacity * BYTES_PER_CELL, 0);
  const perRow = 'slots' in patch ? patch.slots.length * (patch.kind === 'values' ? 4 : 12) : 0;
  return perRow + (patch.kind === 'values' ? bytesOfCells(patch.cells) : 0);
}

/** The undo and redo stacks. The oldest steps go when their memory passes the limit; the newest always stays. */
export class UndoStack {
  #done: Kept[] = [];
  #undone: Kept[] = [];
  #bytes = 0;
  #hostUpdates = new HostUpdates();
  readonly #weighedOrders = new WeakSet();

  get done(): readonly UndoStep[] {
    return this.#done.map(({ step }) => step);
  }

  get entries(): HistoryEntry[] {
    const describe =
      (isUndone: boolean) =>
      ({ step: { label, source }, time }: Kept): HistoryEntry => ({ label, source, time, isUndone });
    return [...this.#done.map(describe(false)), ...this.#undone.toReversed().map(describe(true))];
  }

  /** The latest step to undo (or to redo) that passes a test. */
  latest(direction: 'undo' | 'redo', test: (step: UndoStep) => boolean = () => true): UndoStep | undefined {
    return (direction === 'undo' ? this.#done : this.#undone).findLast(({ step }) => test(step))?.step;
  }

  /** When a step was last done or undone. */
  tickOf(step: UndoStep): number {
    return this.#find(step)?.tick ?? 0;
  }

  /** Records an update from the host. It isn't a step, but undoing or redoing an older step must not overwrite it. */
  noteHostUpdate(edit: Edit): void {
    if (this.#done.length + this.#undone.length > 0) this.#hostUpdates.note(edit);
  }

  /** What the host has updated since a step was first done. */
  hostUpdatesSince(step: UndoStep): Touch[] {
    return this.#hostUpdates.since(this.#find(step)?.firstTick ?? 0);
  }

  /**
   * Whether a step can go to the other stack and leave those above it exact. Their patches were made on top of it, so
   * they must have nothing to do with it.
   */
  canMove(direction: 'undo' | 'redo', step: UndoStep): boolean {
    const stack = direction === 'undo' ? this.#done : this.#undone;
    const index = stack.findLastIndex((kept) => kept.step === step);
    const above = stack.slice(index + 1).flatMap((kept) => kept.step.patches);
    if (index < 0 || above.length === 0) return index >= 0;
    return [...above, ...step.patches].every(isCellPatch) && !firstOverlap(step.patches, above.flatMap(touchesOf));
  }

  /** Replaces each step by what is left of it, if anything. Undone steps go, as they were made for the whole ones. */
  rewrite(change: (step: UndoStep) => UndoStep): void {
    this.#undone = [];
    this.#done = this.#done
      .map((kept) => ({ ...kept, step: change(kept.step) }))
      .filter(({ step }) => hasEffect(step.inverse));
    this.#bytes = this.#done.reduce((sum, { bytes }) => sum + bytes, 0);
  }

  /** What undoing or redoing a step applies now. */
  patchesTo(direction: 'undo' | 'redo', step: UndoStep): readonly Patch[] {
    return this.#hostUpdates.spare(
      direction === 'undo' ? step.inverse : step.patches,
      this.#find(step)?.firstTick ?? 0,
    );
  }

  push(step: UndoStep): void {
    for (const { bytes } of this.#undone.splice(0)) this.#bytes -= bytes;
    const bytes = [...step.patches, ...step.inverse].reduce((sum, patch) => sum + this.#weigh(patch), 0);
    this.#done.push({ step, bytes, time: Date.now(), tick: now(), firstTick: now() });
    this.#bytes += bytes;
    while (this.#bytes > LIMITS.bytesInHistory && this.#done.length > 1) this.#bytes -= this.#done.shift()?.bytes ?? 0;
  }

  /** Moves a step to the other stack, once its patches or their inverse have been applied. */
  move(direction: 'undo' | 'redo', step: UndoStep): void {
    const [from, to] = direction === 'undo' ? [this.#done, this.#undone] : [this.#undone, this.#done];
    const index = from.findLastIndex((kept) => kept.step === step);
    if (index >= 0) to.push({ ...from.splice(index, 1)[0], tick: now() });
  }

  clear(): void {
    [this.#done, this.#undone, this.#bytes, this.#hostUpdates] = [[], [], 0, new HostUpdates()];
  }

  #find(step: UndoStep): Kept | undefined {
    const isIt = (kept: Kept): boolean => kept.step === step;
    return this.#undone.findLast(isIt) ?? this.#done.findLast(isIt);
  }

  /**
   * A patch with formulas keeps its layout's row orders in memory. Each order is charged to the first patch that holds
   * it.
   */
  #weigh(patch: Patch): number {
    let bytes = BYTES_PER_PATCH + bytesOf(patch);
    for (const { order } of (holdsFormulas(patch) && patch.layout) || []) {
      if (!order.isNatural && !this.#weighedOrders.has(order)) bytes += order.count * BYTES_PER_CELL;
      this.#weighedOrders.add(order);
    }
    return bytes;
  }
}
