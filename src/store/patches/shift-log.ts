// Two layouts show how whole rows and columns moved between them, but not which cells a shift took along. So a sheet
// remembers its latest shifts, for the formulas that an undo or a draft brings in from an earlier version.

import { fail } from '../../base/failure.js';
import { sheetById } from '../lookup.js';
import { withSheet, type Workbook } from '../workbook.js';
import { layoutOf, type SheetLayout } from './layout.js';
import { isShift, type Patch, type Patched } from './patch.js';

/** One shift, with the layouts of its sheet on either side. */
interface PastShift {
  readonly id: number;
  readonly patch: Patch;
  readonly inverse: Patch;
  readonly before: SheetLayout;
  readonly after: SheetLayout;
}

interface ShiftLog {
  /** How many earlier shifts it has let go of. */
  readonly forgotten: number;
  readonly shifts: readonly PastShift[];
}

const NO_SHIFTS: ShiftLog = { forgotten: 0, shifts: [] };
/** Each shift keeps a list of its sheet's rows alive. */
const ROWS_KEPT = 2_000_000;
const [FEWEST_KEPT, MOST_KEPT] = [4, 1000];

const logOf = ({ shiftLog }: Pick<SheetLayout, 'shiftLog'>): ShiftLog =>
  (shiftLog as ShiftLog | undefined) ?? NO_SHIFTS;

let lastId = 0;

/** A shift with the id by which every version knows it. Its inverse gets the negative. */
export function withShiftId(patch: Patch): Patch {
  return isShift(patch) && patch.shiftId === undefined ? { ...patch, shiftId: ++lastId } : patch;
}

function withoutLast({ forgotten, shifts }: ShiftLog): ShiftLog {
  return shifts.length > 0
    ? { forgotten, shifts: shifts.slice(0, -1) }
    : { forgotten: Math.max(0, forgotten - 1), shifts };
}

function withLast({ forgotten, shifts }: ShiftLog, shift: PastShift): ShiftLog {
  const room = Math.min(MOST_KEPT, Math.max(FEWEST_KEPT, Math.floor(ROWS_KEPT / shift.after.order.count)));
  const kept = [...shifts, shift].slice(-room);
  return { forgotten: forgotten + shifts.length + 1 - kept.length, shifts: kept };
}

/** What applying a patch to `before` gave, with the patch noted in its sheet's log if it is a shift. */
export function logged(before: Workbook, patch: Patch, applied: Patched<Workbook>): Patched<Workbook> {
  if (!isShift(patch) || patch.shiftId === undefined || applied.inverse.length === 0) return applied;
  const { result } = applied;
  const [id, sheet] = [patch.shiftId, sheetById(result, patch.sheetId)];
  if (!sheet) return applied;
  const inverse = { ...applied.inverse[0], shiftId: -id };
  const layoutIn = (workbook: Workbook): SheetLayout => ({
    ...layoutOf(workbook)[result.sheets.indexOf(sheet)],
    shiftLog: undefined,
  });
  const [{ shiftLog: _, ...rest }, old] = [sheet, logOf(sheet)];
  const isUndone = old.shifts.length > 0 ? old.shifts[old.shifts.length - 1].id === -id : id < 0 && old.forgotten > 0;
  const shiftLog = isUndone
    ? withoutLast(old)
    : withLast(old, { id, patch, inverse, before: layoutIn(before), after: layoutIn(result) });
  const isEmpty = shiftLog.forgotten + shiftLog.shifts.length === 0;
  return {
    result: withSheet(result, isEmpty ? rest : { ...rest, shiftLog }),
    inverse: applied.inverse.with(0, inverse),
  };
}

/** The shifts that lead from one version of a sheet to another: those to take back, and then those to make. */
export function shiftsBetween(old: SheetLayout, next: SheetLayout): PastShift[] {
  const [from, to] = [logOf(old), logOf(next)];
  if (from === to) return [];
  const start = Math.max(from.forgotten, to.forgotten);
  if ([from, to].some(({ forgotten, shifts }) => forgotten + shifts.length < start))
    fail(
      'conflict',
      'Cells have been shifted too often since then for its formulas to follow. Make a new change instead.',
    );
  const [theirs, ours] = [from, to].map(({ forgotten, shifts }) => shifts.slice(start - forgotten));
  // A draft and the workbook may have met the same shifts in another order.
  const ids = new Set(theirs.map(({ id }) => id));
  if (theirs.length === ours.length && ours.every(({ id }) => ids.has(id))) return [];
  let shared = 0;
  while (shared < theirs.length && theirs[shared].id === ours.at(shared)?.id) shared++;
  const undone = theirs.slice(shared).map(({ id, patch, inverse, before, after }) => {
    return { id: -id, patch: inverse, inverse: patch, before: after, after: before };
  });
  return [...undone.reverse(), ...ours.slice(shared)];
}
