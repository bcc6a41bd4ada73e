// Someone else's step wins over the proposals that it meets. Taking that step back brings them back.

import { randomId } from '../../base/random-id.js';
import type { Edit } from '../../store/edit.js';
import { narrowPatch } from '../../store/patches/narrow.js';
import { isCellPatch, isShift, type CellPatch, type Patch } from '../../store/patches/patch.js';
import { SlotSet } from '../../store/rows/slots.js';
import type { ChangeSet } from '../changes/change-set.js';
import type { SheetChanges } from '../changes/sheet-changes.js';
import { isStructural } from '../changes/shifts.js';
import type { TableChanges } from '../changes/table-changes.js';
import { hasEffect, sparing, splitByTouches, touchesOf, workOf, type Touch } from '../history/footprint.js';
import { now } from '../history/journal.js';
import type { UndoStep } from '../history/undo-stack.js';
import { isSameSource } from '../policy/policy.js';
import type { Draft } from './draft.js';
import { isDivisible, withColumnsWhere, type Partition } from './subset.js';

/** Some changes that one step of a draft proposed. */
export interface Proposed extends Pick<UndoStep, 'turn' | 'label'> {
  readonly patches: readonly Patch[];
}

/** The proposals that gave way to a step. */
export interface Displaced {
  readonly draft: Draft;
  readonly tick: number;
  /** How many choices the person had made about the draft by then. */
  readonly choices: number;
  readonly proposed: readonly Proposed[];
}

/** Whether a draft gives a column a formula, which takes the place of every entry in its records. */
function computesOver(entries: readonly Touch[], changes: SheetChanges | undefined, key: string): boolean {
  const isMet = ({ after, updatedColumns }: TableChanges): boolean => {
    const column = after?.columns.find((other) => other.key === key);
    if (!after || !column?.formula || !updatedColumns.get(column.id)?.includes('formula')) return false;
    return entries.some(({ columnKey, slots }) => columnKey === key && slots && after.order.present(slots).length > 0);
  };
  return changes?.tables.some(isMet) === true;
}

/** What in a draft would wipe out some entries, with their rows, columns or sheets. It parts the inverses likewise. */
function deletionsOver(entries: readonly Touch[], { sheets, removedSheets }: ChangeSet): Partition {
  const side =
    (wanted: boolean) =>
    (patch: Patch): Patch | Patch[] => {
      const own = 'sheetId' in patch ? entries.filter(({ sheetId }) => sheetId === patch.sheetId) : [];
      const changes = 'sheetId' in patch ? sheets.get(patch.sheetId) : undefined;
      const keepIf = (isInside: boolean): Patch[] => (isInside === wanted ? [patch] : []);
      const rowsIn = (keys: readonly string[] | undefined): SlotSet =>
        SlotSet.of(
          ...own.flatMap(({ columnKey = '', slots }) => (slots && (keys?.includes(columnKey) ?? true) ? [slots] : [])),
        );
      switch (patch.kind) {
        case 'removeRows':
        case 'insertRows': {
          const rows = rowsIn(patch.within?.columnKeys);
          return narrowPatch(patch, (slot) => (rows.has(slot) && changes?.removedRows.has(slot) === true) === wanted);
        }
        case 'removeColumns':
        case 'addColumns': {
          const holdsEntry = (key: string): boolean =>
            changes?.removedColumns.has(key) === true && own.some(({ columnKey }) => columnKey === key);
          return withColumnsWhere(patch, (key) => holdsEntry(key) === wanted);
        }
        case 'shiftColumns': {
          const rows = rowsIn(patch.deleted ?? []);
          return keepIf(patch.slots.some((slot) => rows.has(slot)));
        }
        case 'updateField':
        case 'values':
        case 'formulas':
          return keepIf(computesOver(own, changes, patch.columnKey));
        case 'removeSheet':
        case 'addSheet':
          return keepIf(own.length > 0 && removedSheets.some(({ id }) => id === patch.sheetId));
        default:
          return keepIf(false);
      }
    };
  return { inside: (patches) => patches.flatMap(side(true)), outside: (patches) => patches.flatMap(side(false)) };
}

/** Cells are emptied before a shift deletes them, which is no entry. */
const lastDeletion = (patches: readonly Patch[]): number =>
  patches.findLastIndex((patch) => patch.kind === 'shiftColumns' && patch.deleted);

/** Gives each patch to the latest step of the draft that it could have come from. */
export function byStep({ proposals }: Draft, patches: readonly Patch[]): Proposed[] {
  const proposed: Proposed[] = [];
  let rest = patches;
  for (const [index, { step }] of [...proposals.entries()].reverse()) {
    const { free, contested } = splitByTouches(rest, step.patches.flatMap(touchesOf));
    // The blank rows and columns that a sheet grows by belong to no step, and each may need them.
    const own = index === 0 ? rest : [...free.filter((patch) => touchesOf(patch).length === 0), ...contested];
    if (hasEffect(own)) proposed.unshift({ turn: step.turn, label: step.label, patches: own });
    rest = free;
  }
  return proposed;
}

/** Before a step is committed: has the draft stop deleting what the step enters cells in, and notes all that gives way. */
export function giveWay(draft: Draft, { patches }: Edit, step: UndoStep): Displaced {
  const { changes } = draft.review;
  const entries = workOf(patches.slice(lastDeletion(patches) + 1)).filter(
    ({ aspect, slots }) => aspect === 'content' && slots?.length !== 0,
  );
  const deletions = deletionsOver(entries, changes);
  const deleting = deletions.inside(changes.patches).filter((patch) => hasEffect([patch]));
  const canWithdraw = deleting.every((patch) => {
    const inSheet = 'sheetId' in patch && changes.sheets.get(patch.sheetId);
    return !inSheet || isDivisible(inSheet);
  });
  const shifts = [...patches, ...changes.patches].filter(isShift);
  const replaceable = changes.patches.filter((patch) =>
    isCellPatch(patch) ? isInPlace(patch, shifts) : !isStructural(patch),
  );
  const overwritten = splitByTouches(deletions.outside(replaceable), patches.flatMap(touchesOf)).contested;
  const proposed = byStep(draft, [...overwritten, ...(canWithdraw ? deleting : [])]);
  if (!canWithdraw) draft.endangered.set(step, randomId());
  else if (deleting.length > 0) draft.drop(deletions);
  return { draft, tick: now(), choices: draft.choices.length, proposed };
}

/** Whether a patch's cells keep their slots through all shifts, as those inside a band of rows do. */
function isInPlace({ sheetId, columnKey }: CellPatch, patches: readonly Patch[]): boolean {
  return patches
    .filter(isShift)
    .every(
      (shift) =>
        shift.sheetId !== sheetId || (shift.kind !== 'shiftColumns' && shift.within.columnKeys.includes(columnKey)),
    );
}

/** What can be proposed again: not what the person has decided since, nor what the agent or the host has replaced. */
export function stillProposed(displaced: Displaced, open: Draft | undefined, replaced: readonly Touch[]): Proposed[] {
  const { draft, choices, proposed } = displaced;
  if (open && !isSameSource(open.owner, draft.owner)) return [];
  const undecided = (patches: readonly Patch[]): readonly Patch[] =>
    draft.choices.slice(choices).reduce((rest, keep) => keep(rest), patches);
  return proposed
    .map((part) => ({ ...part, patches: sparing(undecided(part.patches), replaced) }))
    .filter(({ patches }) => hasEffect(patches));
}
