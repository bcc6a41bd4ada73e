import { fail } from '../../base/failure.js';
import type { Source } from '../../operations/define.js';
import { sheetById } from '../../store/lookup.js';
import { mainTableOf } from '../../store/tables/range-table.js';
import { columnAt, sheetIndexOfColumn } from '../../store/tables/table.js';
import { quote } from '../../values/names.js';
import { isSameSource } from '../policy/policy.js';
import type { GridState } from '../state.js';
import type { Branch } from './branch.js';
import { firstOverlap, hasEffect, type Touch } from './footprint.js';
import { partsOf, standingParts, type StepPart, type UndoStep } from './undo-stack.js';

export type Direction = 'undo' | 'redo';

/** A step to undo or redo, and the branch whose history holds it. */
export interface FoundStep {
  readonly direction: Direction;
  readonly step: UndoStep;
  readonly branch: Pick<Branch, 'history' | 'journal' | 'workbook'>;
}

/**
 * People and hosts undo the last step, whoever made it. An agent undoes its own: those in its draft, then committed
 * ones.
 */
export function findStep(state: GridState, source: Source, direction: Direction): FoundStep | undefined {
  const { committed, emptiedDraft } = state;
  if (source.kind !== 'agent') {
    const step = committed.history.latest(direction);
    return step && { direction, step, branch: committed };
  }
  const branches = [...new Set([state.branchOf(source), committed])];
  const standing = standingParts(branches.toReversed().flatMap(({ history }) => history.done));
  const isOwn = (step: UndoStep): boolean => isSameSource(step.source, source);
  const isChange = (part: StepPart): boolean => !part.leaves && hasEffect(standing.get(part) ?? []);
  const latest = (
    from: Direction,
    among: FoundStep['branch'][],
    test: (step: UndoStep) => boolean,
  ): FoundStep | undefined =>
    among.flatMap((branch) => {
      const step = branch.history.latest(from, (candidate) => isOwn(candidate) && test(candidate));
      return step ? { direction: from, step, branch } : [];
    })[0];
  if (direction === 'undo') return latest('undo', branches, (step) => partsOf(step).some(isChange));
  const { journal, workbook } = committed;
  const emptied = emptiedDraft ? [{ history: emptiedDraft, journal, workbook }] : [];
  // An undo that became a step of its own is redone by undoing that step, until the agent makes another change.
  const last = latest('undo', branches, (step) => !step.leaves || Boolean(step.undoes && standing.get(step)?.length));
  return latest('redo', [...emptied, ...branches], (step) => !step.leaves) ?? (last?.step.undoes && last);
}

/** Says which cells a touch is, without naming anything that a column holds. */
export function describeTouch(branch: Pick<Branch, 'workbook'>, { sheetId, columnKey, slots }: Touch): string {
  const sheet = sheetId === undefined ? undefined : sheetById(branch.workbook, sheetId);
  const index = sheet && columnKey !== undefined ? sheetIndexOfColumn(sheet, { key: columnKey }) : -1;
  if (!sheet || index < 0) return 'the same part of the workbook';
  return `the same cells of column ${quote(columnAt(sheet, index, slots?.at(0) ?? mainTableOf(sheet).order.slots[0]).id)}`;
}

export function requireStep(state: GridState, source: Source, direction: Direction): FoundStep {
  const found = findStep(state, source, direction);
  const whose = source.kind === 'agent' ? ' of yours' : '';
  if (!found)
    fail(
      source.kind === 'agent' && state.committed.history.latest(direction) ? 'history_blocked' : 'not_found',
      `There is no step${whose} to ${direction}.`,
    );
  if (source.kind !== 'agent') return found;
  const { step, branch } = found;
  const others = branch.journal.since(branch.history.tickOf(step), (author) => !isSameSource(author.source, source));
  const overlap = firstOverlap(step.patches, others);
  if (!overlap) return found;
  const cause = `Someone has since changed ${describeTouch(branch, overlap)}, and their work would be lost.`;
  return fail('history_blocked', `Can't ${direction} ${quote(step.label)}. ${cause} Make a new change instead.`);
}
