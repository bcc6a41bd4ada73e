import type { SlotLoan } from '../../store/rows/slot-loan.js';
import type { Author } from '../history/journal.js';
import type { UndoStep } from '../history/undo-stack.js';
import type { DisplayChanges } from '../view/display.js';
import type { Plan } from './guard.js';

/** How a change enters the history: as a new step, as the undoing or redoing of steps, or not at all. */
export type Recording =
  { readonly add: UndoStep } | { readonly move: 'undo' | 'redo'; readonly steps: readonly UndoStep[] } | undefined;

export interface Transaction extends Author {
  readonly plan: Plan;
  readonly label: string;
  readonly recording: Recording;
  readonly display?: DisplayChanges;
  readonly loan?: SlotLoan;
  /** The host hands over data. */
  readonly isHostUpdate?: boolean;
  /** It comes from where changes are saved, so it isn't sent there. */
  readonly isSaved?: boolean;
}

export const stepsOf = (recording: Recording): readonly UndoStep[] =>
  recording && 'add' in recording ? [recording.add] : (recording?.steps ?? []);

export const isUndo = (recording: Recording): boolean =>
  recording !== undefined && 'move' in recording && recording.move === 'undo';
