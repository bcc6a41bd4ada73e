import type { Source } from '../operations/define.js';
import { columnById, readableColumns, sheetById } from '../store/lookup.js';
import type { RowId } from '../store/row-ids.js';
import type { Workbook } from '../store/workbook.js';
import { ERRORS, isError } from '../values/scalar.js';
import { ChangeSet } from './change-set.js';
import type { Change } from './change-types.js';
import { effectsOf } from './effects.js';
import type { Plan } from './guard.js';
import type { Effect, Policy } from './policy.js';
import { visibleTo } from './redact.js';

const SAMPLE_SIZE = 3;
const LONGEST_SAMPLE_TEXT = 80;
const WIDEST_SAMPLE_ROW = 12;

type Without<T, Field extends string> = T extends unknown ? Omit<T, Field> : never;

export interface ErrorSample {
  readonly rowId: RowId;
  readonly columnId: string;
  readonly error: string;
  readonly reason?: string;
}

/** What every write answers. */
export interface WriteReport {
  readonly status: 'applied' | 'staged' | 'preview';
  readonly rowsAffected: number;
  /** The first few changes, with long text cut. */
  readonly sample: readonly Without<Change, 'sheet'>[];
  /** The results that the write turned into errors, if any. */
  readonly errors?: { readonly count: number; readonly sample: readonly ErrorSample[] };
  readonly note?: string;
  /** In a preview: what `authorize` was asked. */
  readonly effects?: readonly Omit<Effect, 'source'>[];
}

function shortened<T>(value: T): T | string {
  return typeof value === 'string' && value.length > LONGEST_SAMPLE_TEXT
    ? `${value.slice(0, LONGEST_SAMPLE_TEXT)}…`
    : value;
}

function sampleOf(change: Change): Without<Change, 'sheet'> {
  if (change.type === 'cell.changed') {
    const { sheet: _, before, after, ...rest } = change;
    return { ...rest, before: shortened(before), after: shortened(after) };
  }
  if (!('values' in change)) return change;
  const values = Object.entries(change.values).slice(0, WIDEST_SAMPLE_ROW);
  return {
    type: change.type,
    rowId: change.rowId,
    values: Object.fromEntries(values.map(([id, value]) => [id, shortened(value)])),
  };
}

function newErrors(before: Workbook, after: Workbook): WriteReport['errors'] {
  const errors = { count: 0, sample: [] as ErrorSample[] };
  for (const sheet of after.sheets) {
    const earlier = sheetById(before, sheet.id);
    for (const { id: columnId, values } of earlier === sheet ? [] : readableColumns(sheet)) {
      if (!values.dictionary.mayHoldErrors) continue;
      const old = earlier && columnById(earlier, columnId)?.values;
      for (const slot of old ? sheet.order.present(old.changedSlots(values)) : sheet.order.slots) {
        const value = values.get(slot);
        if (!isError(value) || value === ERRORS.busy || errors.count++ >= SAMPLE_SIZE) continue;
        errors.sample.push({
          rowId: sheet.rowIds.idOf(slot),
          columnId,
          error: value.code,
          ...(value.reason && { reason: value.reason }),
        });
      }
    }
  }
  return errors.count > 0 ? errors : undefined;
}

/** Describes a plan in what its source may see of it. */
export function reportOn(plan: Plan, status: WriteReport['status'], source: Source, policy: Policy): WriteReport {
  const { before, after, patches } = plan.changes;
  const seen = (workbook: Workbook): Workbook =>
    source.kind === 'agent' ? visibleTo(source, workbook, policy) : workbook;
  const [seenBefore, seenAfter] = [seen(before), seen(after)];
  const changes =
    seenBefore === before && seenAfter === after ? plan.changes : new ChangeSet(seenBefore, seenAfter, patches);
  const errors = newErrors(seenBefore, seenAfter);
  return {
    status,
    rowsAffected: changes.rowsAffected,
    sample: changes.list(SAMPLE_SIZE).map(sampleOf),
    ...(errors && { errors }),
    ...(status === 'preview' && { effects: effectsOf(changes, source).map(({ source: _, ...effect }) => effect) }),
  };
}
