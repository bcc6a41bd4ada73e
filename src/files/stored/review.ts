// Beside the workbook, `persist` keeps the draft that waits for review, and what has become of each turn's changes.

import * as v from 'valibot';
import { shiftsAmong } from '../../controller/changes/shifts.js';
import type { Draft } from '../../controller/drafts/draft.js';
import type { GridState } from '../../controller/state.js';
import { beginEdit } from '../../formula/edit.js';
import type { Source } from '../../operations/define.js';
import type { ViewSpec } from '../../query/view/view-types.js';
import type { Patch } from '../../store/patches/patch.js';
import { createSheetColumn, type Workbook } from '../../store/workbook.js';
import { parts } from './format.js';

/** Consecutive steps of a draft that one turn made. */
export interface DraftStage<Version> {
  readonly turn?: string;
  readonly label: string;
  /** The workbook with this stage and all before it. */
  readonly version: Version;
  /** Comparing two versions doesn't tell a shift from rewritten cells. */
  readonly shifts: readonly Patch[];
}

export interface SavedDraft<Version> {
  readonly owner: Source;
  readonly stages: readonly DraftStage<Version>[];
  /** By table id: the views that rejecting it brings back. */
  readonly views: readonly (readonly [string, Partial<ViewSpec>])[];
  /** The ids of the edits that keep it from being accepted. */
  readonly obstacles: readonly string[];
}

const TURNS_KEPT = 500;

const names = v.array(v.string());
const numbers = v.array(v.number());
const unsigned = v.pipe(
  numbers,
  v.transform((list) => Uint32Array.from(list)),
);
const inSheet = { sheetId: v.string() };
const ofRows = {
  ...inSheet,
  slots: unsigned,
  within: v.optional(v.object({ columnKeys: names, bottom: v.optional(v.number()) })),
  isAppended: v.optional(v.boolean()),
};

/** The patches that decide where a shift takes cells. Whatever else a stage does follows from its version. */
const shift = v.variant('kind', [
  v.object({
    ...ofRows,
    kind: v.literal('insertRows'),
    rows: unsigned,
    previous: v.pipe(
      numbers,
      v.transform((list) => Int32Array.from(list)),
    ),
  }),
  v.object({ ...ofRows, kind: v.literal('removeRows') }),
  v.object({ ...ofRows, kind: v.literal('orderRows'), isMove: v.boolean() }),
  v.object({
    ...inSheet,
    kind: v.literal('addColumns'),
    columns: v.array(
      v.pipe(
        v.string(),
        v.transform((key) => createSheetColumn(key)),
      ),
    ),
    places: v.array(v.object({ previous: v.nullable(v.string()), index: v.number() })),
    isAppended: v.optional(v.boolean()),
  }),
  v.object({ ...inSheet, kind: v.literal('orderColumns'), columnKeys: names }),
  v.object({
    ...inSheet,
    kind: v.literal('shiftColumns'),
    slots: unsigned,
    from: names,
    to: names,
    tableIds: names,
    deleted: v.optional(names),
    inserted: v.optional(names),
    by: v.optional(v.number()),
  }),
]);

const turnRecord = v.object({
  turn: v.string(),
  held: v.array(v.picklist(['all', 'some', 'none'])),
  proposals: v.number(),
  dropped: v.optional(v.picklist(['rejected', 'reverted'])),
});

export type SavedTurn = v.InferOutput<typeof turnRecord>;

/** What the outline of a saved workbook has beside the workbook. Each `version` is a stored workbook without its styles. */
export const storedReview = v.object({
  turns: v.optional(v.array(turnRecord), []),
  draft: v.optional(
    v.object({
      owner: v.object({ kind: v.literal('agent'), name: v.optional(v.string()) }),
      stages: v.array(
        v.object({
          turn: v.optional(v.string()),
          label: v.string(),
          version: v.looseObject({}),
          shifts: v.array(shift),
        }),
      ),
      views: v.array(v.tuple([v.string(), parts.view])),
      obstacles: v.optional(names, []),
    }),
  ),
});

export function storeShifts(shifts: readonly Patch[]): object[] {
  return shifts.flatMap((patch) => {
    const schema = shift.options.find(({ entries }) => entries.kind.literal === patch.kind);
    if (!schema) return [];
    const fields = Object.entries(patch)
      .filter(([field]) => field in schema.entries)
      .map(([field, value]) => [field, ArrayBuffer.isView(value) ? Array.from(value as Uint32Array) : value]);
    return {
      ...(Object.fromEntries(fields) as object),
      ...(patch.kind === 'addColumns' && { columns: patch.columns.map(({ key }) => key) }),
    };
  });
}

export function turnsOf({ turns }: GridState): SavedTurn[] {
  return [...turns.records]
    .slice(-TURNS_KEPT)
    .flatMap(([turn, { shares, proposals, dropped }]) =>
      turn === undefined ? [] : { turn, held: Array.from(shares, ({ held }) => held), proposals, dropped },
    );
}

/** Works back from the draft's version, taking one turn's proposals away at a time. */
function stagesOf({ proposals, review, label: wholeLabel }: Draft): DraftStage<Workbook>[] {
  const starts = [...proposals.keys()].filter((i) => i === 0 || proposals[i].step.turn !== proposals[i - 1].step.turn);
  if (starts.length <= 1) {
    const turn = proposals.at(0)?.step.turn;
    return [{ turn, label: wholeLabel, version: review.drafted, shifts: shiftsAmong(review.changes.patches) }];
  }
  const edit = beginEdit(review.drafted);
  const stages: DraftStage<Workbook>[] = [];
  for (const [i, start] of [...starts.entries()].reverse()) {
    const own = proposals.slice(start, starts.at(i + 1));
    stages.unshift({
      turn: own[0].step.turn,
      label: [...new Set(own.map(({ step }) => step.label))].join(', '),
      version: edit.workbook,
      shifts: shiftsAmong(own.flatMap(({ step }) => step.patches)),
    });
    if (i > 0) for (const { inverse } of own.toReversed()) edit.applyAll(inverse);
  }
  return stages;
}

export function draftOf({ draft, display }: GridState): SavedDraft<Workbook> | undefined {
  if (!draft) return undefined;
  const { owner, obstacles } = draft;
  const views = draft.viewsWithout((id) => display.viewOf(id));
  return { owner, stages: stagesOf(draft), views: Array.from(views, ([id, { spec }]) => [id, spec]), obstacles };
}
