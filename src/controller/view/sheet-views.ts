import type { FormulaScope } from '../../formula/scope.js';
import type { CallerView } from '../../operations/define.js';
import { remoteTableOf } from '../../query/remote-table.js';
import { applicableSpec } from '../../query/view/view-spec.js';
import { PLAIN_VIEW, type ViewRows, type ViewSpec } from '../../query/view/view-types.js';
import { buildViewRows, updateViewRows } from '../../query/view/view.js';
import type { RowIds } from '../../store/rows/row-ids.js';

/** All that is set about how one sheet is shown. Immutable. */
export interface SheetView {
  readonly spec: ViewSpec;
  /** Changes each time that the rows are to be sorted and filtered afresh. Until then they stay put. */
  readonly application: object;
  readonly saved: ReadonlyMap<string, ViewSpec>;
}

export const PLAIN_SHEET_VIEW: SheetView = { spec: PLAIN_VIEW, application: {}, saved: new Map() };

const ROW_FIELDS = ['sort', 'filter', 'search', 'groupBy'] as const;

export function changeView(view: SheetView, changes: Partial<ViewSpec>): SheetView {
  const reapplies = ROW_FIELDS.some((field) => field in changes);
  return { ...view, spec: { ...view.spec, ...changes }, application: reapplies ? {} : view.application };
}

interface Index {
  readonly rows: ViewRows;
  readonly spec: ViewSpec;
  readonly application: object;
  readonly rowIds: RowIds;
}

/**
 * The row indexes of each sheet's view for one reader, such as the screen. Keeping them holds rows in place as data
 * changes.
 */
export class ViewIndexes {
  #indexes = new Map<string, Index>();

  /** Starts from another reader's row positions. */
  continueFrom(other: ViewIndexes): void {
    this.#indexes = new Map(other.#indexes);
  }

  clear(): void {
    this.#indexes.clear();
  }

  get(scope: FormulaScope, { spec: wanted, application }: SheetView): CallerView {
    const { id, rowIds } = scope.sheet;
    const spec = applicableSpec(scope, wanted);
    const remote = remoteTableOf(scope.sheet);
    if (remote) return { spec, rows: remote.viewRows(scope, spec, application) };
    const known = this.#indexes.get(id);
    const isCurrent =
      known?.application === application &&
      known.rowIds === rowIds &&
      ROW_FIELDS.every(
        (field) =>
          known.spec[field] === spec[field] || JSON.stringify(known.spec[field]) === JSON.stringify(spec[field]),
      );
    const rows = isCurrent ? updateViewRows(known.rows, scope, spec) : buildViewRows(scope, spec);
    this.#indexes.set(id, { rows, spec, application, rowIds });
    return { spec, rows };
  }

  forget(sheetId: string): void {
    this.#indexes.delete(sheetId);
  }
}
