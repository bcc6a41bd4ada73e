import { unwrap } from '../../base/failure.js';
import { isSameData } from '../../base/same.js';
import { internalsOf } from '../../controller/controller.js';
import type { GridController } from '../../controller/types.js';
import type { Workbook } from '../../store/workbook.js';
import { openContents } from '../open.js';
import type { Note } from '../types.js';
import type { SavedWork } from './pieces.js';
import { restoreReview } from './restore-review.js';
import { draftOf, turnsOf, type SavedDraft, type SavedTurn } from './review.js';
import { stateOf, type StateToStore } from './write.js';

/** All that `persist` keeps, at one moment. It is cheap to take, for telling whether anything has changed. */
export interface Work extends StateToStore {
  readonly drafted?: Workbook;
  readonly obstacles?: readonly string[];
  readonly turns: readonly SavedTurn[];
}

export function workIn(controller: GridController): Work {
  const { state } = internalsOf(controller);
  const { draft } = state;
  return {
    ...stateOf(controller),
    drafted: draft?.branch.workbook,
    obstacles: draft?.obstacles,
    turns: turnsOf(state),
  };
}

/** The same with the draft laid out for storing, which takes longer. */
export function toStore(controller: GridController): Work & { readonly draft?: SavedDraft<Workbook> } {
  return { ...workIn(controller), draft: draftOf(internalsOf(controller).state) };
}

/** Puts saved work in place of the workbook. That is done, unless it is refused, by the time that this returns. */
export async function openWork(
  controller: GridController,
  saved: SavedWork,
  isHostUpdate: boolean,
): Promise<readonly Note[]> {
  const { state } = internalsOf(controller);
  const { revision } = state;
  const opening = openContents(controller, saved, { label: 'Open saved work', isHostUpdate });
  if (state.revision !== revision) restoreReview(state, saved);
  return unwrap(await opening).notes;
}

function namedViewsOf({ views }: Work): unknown[] {
  return [...views].flatMap(([id, { saved }]) => (saved.size > 0 ? [id, ...saved] : []));
}

/** Whether two moments agree in all that tabs share, which leaves out how each is looking at the workbook. */
export function isSameWork(a: Work, b: Work): boolean {
  return (
    a.workbook === b.workbook &&
    a.drafted === b.drafted &&
    isSameData(a.obstacles, b.obstacles) &&
    isSameData(a.turns, b.turns) &&
    isSameData(namedViewsOf(a), namedViewsOf(b))
  );
}

export function isSameOnScreen(a: Work, b: Work): boolean {
  const hasSameViews = a.views.size === b.views.size && [...a.views].every(([id, view]) => b.views.get(id) === view);
  return a.activeSheetId === b.activeSheetId && hasSameViews;
}
