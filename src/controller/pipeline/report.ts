import { isSameData } from '../../base/same.js';
import { shortened } from '../../base/shortened.js';
import { newlyOutdated } from '../../operations/cells/saved-values.js';
import type { Change } from '../../operations/change-types.js';
import type { Source } from '../../operations/define.js';
import { isRecord } from '../../operations/input/lenient.js';
import type { ErrorSample, SampleChange, WriteReport } from '../../operations/write-report.js';
import { columnByKey, sheetById } from '../../store/lookup.js';
import type { Slot } from '../../store/rows/slots.js';
import { recordTableAt } from '../../store/tables/table.js';
import { Vector } from '../../store/vectors/vector.js';
import type { Sheet, SheetColumn, Workbook } from '../../store/workbook.js';
import { ERRORS, isError } from '../../values/scalar.js';
import { ChangeSet } from '../changes/change-set.js';
import { nameCell } from '../changes/describe.js';
import type { Policy } from '../policy/policy.js';
import { visibleTo } from '../policy/redact.js';
import type { Caller } from './caller.js';
import type { Plan } from './guard.js';
import { excelNoteCode } from './load-excel-note.js';

const SAMPLE_SIZE = 3;
const CHANGES_SEARCHED = 200;
const LONGEST_SAMPLE_TEXT = 80;
const WIDEST_SAMPLE_ROW = 12;

function inBrief(change: Change): SampleChange {
  if (change.type === 'cell.changed') {
    const { sheet: _, before, after, ...rest } = change;
    return { ...rest, before: shortened(before, LONGEST_SAMPLE_TEXT), after: shortened(after, LONGEST_SAMPLE_TEXT) };
  }
  if (!('values' in change)) return change;
  const values = Object.entries(change.values);
  return {
    type: change.type,
    rowId: change.rowId,
    values: Object.fromEntries(
      values.slice(0, WIDEST_SAMPLE_ROW).map(([id, value]) => [id, shortened(value, LONGEST_SAMPLE_TEXT)]),
    ),
    ...(values.length > WIDEST_SAMPLE_ROW && { moreColumns: values.length - WIDEST_SAMPLE_ROW }),
  };
}

function isRepeat(a: Change, b: Change): boolean {
  if (a.type !== 'cell.changed' || b.type !== 'cell.changed') return false;
  return (
    a.columnId === b.columnId &&
    a.formula === b.formula &&
    isSameData(a.before, b.before) &&
    isSameData(a.after, b.after)
  );
}

function sampleOf(changes: ChangeSet): SampleChange[] {
  const sample: Change[] = [];
  let searched = 0;
  for (const change of changes.each(true)) {
    if (!sample.some((earlier) => isRepeat(earlier, change))) sample.push(change);
    if (sample.length === SAMPLE_SIZE || ++searched === CHANGES_SEARCHED) break;
  }
  return sample.map(inBrief);
}

const isStandIn = (sheet: Sheet, column: SheetColumn, slot: Slot): boolean =>
  column.fields[recordTableAt(sheet, column, slot)?.id ?? '']?.isForbidden === true;

function newErrors(before: Workbook, after: Workbook): WriteReport['errors'] {
  const errors = { count: 0, sample: [] as ErrorSample[] };
  for (const sheet of after.sheets) {
    const earlier = sheetById(before, sheet.id);
    for (const column of earlier === sheet ? [] : sheet.columns) {
      const { key, values } = column;
      if (!values.dictionary.mayHoldErrors) continue;
      const old = earlier && columnByKey(earlier, key)?.values;
      for (const slot of old === values ? [] : sheet.order.present(values.changedSlots(old ?? Vector.EMPTY))) {
        const value = values.get(slot);
        if (!isError(value) || value === ERRORS.busy || isStandIn(sheet, column, slot) || errors.count++ >= SAMPLE_SIZE)
          continue;
        errors.sample.push({
          ...nameCell(sheet, column, slot),
          error: value.code,
          ...(value.reason && { reason: value.reason }),
        });
      }
    }
  }
  return errors.count > 0 ? errors : undefined;
}

/** A plan's changes, as far as its source may see them. */
export function changesSeenBy(source: Source, plan: Plan, policy: Policy): ChangeSet {
  const { before, after, patches } = plan.changes;
  const seen = (workbook: Workbook): Workbook =>
    source.kind === 'agent' ? visibleTo(source, workbook, policy) : workbook;
  const [seenBefore, seenAfter] = [seen(before), seen(after)];
  return seenBefore === before && seenAfter === after ? plan.changes : new ChangeSet(seenBefore, seenAfter, patches);
}

/** Describes a plan in what its source may see of it. */
export function reportOn(
  plan: Plan,
  status: WriteReport['status'],
  { source, tellMore }: Pick<Caller, 'source' | 'tellMore'>,
  policy: Policy,
): WriteReport {
  const changes = changesSeenBy(source, plan, policy);
  const { before: seenBefore, after: seenAfter } = changes;
  const errors = newErrors(changes.baseline, seenAfter);
  const note = excelNoteCode.loaded?.excelNote(changes.patches, seenAfter);
  return {
    status,
    rowsAffected: changes.rowsAffected,
    sample: sampleOf(changes),
    ...(errors && { errors }),
    ...(note && { note }),
    ...newlyOutdated(seenBefore, seenAfter),
    ...tellMore?.(changes),
  };
}

/** A batch's steps share its fate, which isn't known while they run. */
function withStepStatus<T>(answer: T, status: WriteReport['status']): T {
  const results = isRecord(answer) && answer.results;
  if (!Array.isArray(results)) return answer;
  const restated = (step: unknown): unknown =>
    isRecord(step) && 'rowsAffected' in step && 'status' in step ? withStepStatus({ ...step, status }, status) : step;
  return { ...answer, results: results.map(restated) };
}

/** A report with what the operation itself said, which may count the rows that it matched and left as they were. */
export function withDetails(report: WriteReport, details: object | undefined): WriteReport {
  const merged = withStepStatus({ ...report, ...details }, report.status);
  if (report.note && merged.note !== report.note) merged.note = `${merged.note ?? ''} ${report.note}`.trim();
  // A report counts no rows for a format.
  const isFewer =
    report.rowsAffected < merged.rowsAffected && report.sample.every(({ type }) => type !== 'format.changed');
  return isFewer ? { ...merged, rowsChanged: report.rowsAffected } : merged;
}
