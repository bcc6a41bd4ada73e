import { lazyModule } from '../../base/loading.js';
import { isSameList } from '../../base/same.js';
import { runToEnd, type Sliced } from '../../base/slices.js';
import type { FormulaScope } from '../../formula/scope.js';
import type { CallerView, SheetArrangement } from '../../operations/define.js';
import { remoteTableOf } from '../../query/remote-table.js';
import { applicableSpec } from '../../query/view/view-spec.js';
import { PLAIN_VIEW, type ViewRows, type ViewSpec } from '../../query/view/view-types.js';
import { buildingViewRows, updateViewRows } from '../../query/view/view.js';
import type { RowIds } from '../../store/rows/row-ids.js';
import { SlotSet, type Slots } from '../../store/rows/slots.js';
import { isDefined, usedCellsOf } from '../../store/tables/range-table.js';
import { tablesOf } from '../../store/tables/table.js';
import type { Sheet, Workbook } from '../../store/workbook.js';
import { arrangeColumns, type ArrangedColumns } from './arrange-columns.js';
import { arrangeRows, fixedTableOf, hiddenSlots } from './arrange-rows.js';
import type { ShiftTrail } from './shift-trail.js';
import { NO_OVERRIDES, hiddenWith, type LineOverrides } from './shown-layout.js';

/** All that is set about how one table is shown. Immutable. */
export interface SheetView {
  readonly spec: ViewSpec;
  /** Changes each time that the rows are to be sorted and filtered afresh. Until then they stay put. */
  readonly application: object;
  readonly saved: ReadonlyMap<string, ViewSpec>;
}

export const PLAIN_SHEET_VIEW: SheetView = { spec: PLAIN_VIEW, application: {}, saved: new Map() };

export const arrivalsCode = lazyModule('The code for fed rows', () => import('../../query/view/arrivals.js'));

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
  readonly sheetId: string;
  /** Fed rows that have yet to obey the view. */
  readonly arrived?: Slots;
}

/** A sheet as it is shown, with the views that shape it. */
export interface ArrangedSheet extends SheetArrangement, ArrangedColumns {}

/** What the screen shows of one sheet, which is what gives screen positions their meaning. */
export interface Shown extends ArrangedSheet {
  readonly sheet: Sheet;
  /** One of them changes when rows are sorted and filtered afresh. */
  readonly applications: readonly object[];
  /** Rises when fed rows may have changed places. */
  readonly arrivals: number;
  readonly trail: ShiftTrail;
}

/**
 * The row indexes of each table's view for one reader, such as the screen. Keeping them holds rows in place as data
 * changes.
 */
export class ViewIndexes {
  #indexes = new Map<string, Index>();
  /** By sheet id. Kept so that display rows are the same object for as long as what they were made from is. */
  #arranged = new Map<string, { readonly inputs: readonly unknown[]; readonly rows: ViewRows }>();

  /** Starts from another reader's row positions. */
  continueFrom(other: ViewIndexes): void {
    this.#indexes = new Map(other.#indexes);
    this.#arranged = new Map(other.#arranged);
  }

  clear(): void {
    this.#indexes.clear();
    this.#arranged.clear();
  }

  /** Has some rows of a table obey its view when that is next asked for. {@link arrivalsCode} must be loaded. */
  noteArrivals(tableId: string, slots: Slots): void {
    const known = this.#indexes.get(tableId);
    const arrived = known?.arrived ? SlotSet.of(known.arrived, slots).toSlots() : slots;
    if (known) this.#indexes.set(tableId, { ...known, arrived });
  }

  get(scope: FormulaScope, view: SheetView): CallerView {
    return runToEnd(this.getting(scope, view));
  }

  *getting(scope: FormulaScope, { spec: wanted, application }: SheetView): Sliced<CallerView> {
    const { id, sheet } = scope.table;
    const { rowIds } = sheet;
    const spec = applicableSpec(scope, wanted);
    const remote = remoteTableOf(sheet);
    if (remote) return { spec, rows: remote.viewRows(scope, spec, application) };
    const known = this.#indexes.get(id);
    const isCurrent =
      known?.application === application &&
      known.rowIds === rowIds &&
      ROW_FIELDS.every(
        (field) =>
          known.spec[field] === spec[field] || JSON.stringify(known.spec[field]) === JSON.stringify(spec[field]),
      );
    let rows = isCurrent ? updateViewRows(known.rows, scope, spec) : yield* buildingViewRows(scope, spec);
    if (isCurrent && known.arrived) rows = arrivalsCode.get().placeArrivals(rows, scope, known.arrived);
    // A range that a call names has a new id each time, so its index would never be asked for again.
    if (id === sheet.id || isDefined(scope.table))
      this.#indexes.set(id, { rows, spec, application, rowIds, sheetId: sheet.id });
    return { spec, rows };
  }

  /** A whole sheet, with each of its tables in its view. The header of a fixed table is no display row. */
  arrange(
    workbook: Workbook,
    sheet: Sheet,
    viewOf: (tableId: string) => SheetView,
    overrides: LineOverrides = NO_OVERRIDES,
  ): ArrangedSheet {
    const hasView = (id: string): boolean => viewOf(id).spec !== PLAIN_VIEW;
    const fixed = fixedTableOf(sheet);
    const tables = sheet.tables.length === 0 && hasView(sheet.id) ? [usedCellsOf(sheet)] : tablesOf(sheet);
    const views = tables
      .filter((table) => table === fixed || hasView(table.id))
      .map((table) => ({ table, ...this.get({ workbook, table }, viewOf(table.id)) }));
    const inputs = [
      sheet.order,
      hiddenSlots(sheet),
      overrides.rows,
      fixed?.id,
      ...tables.flatMap(({ area, records }) => [area.top, records.top, records.bottom, area.bottom]),
      ...views.map(({ rows }) => rows),
    ];
    let known = this.#arranged.get(sheet.id);
    if (!known || !isSameList(known.inputs, inputs))
      known = { inputs, rows: arrangeRows(sheet, views, hiddenWith(hiddenSlots(sheet), overrides)) };
    this.#arranged.set(sheet.id, known);
    return { rows: known.rows, views, ...arrangeColumns(sheet, views, overrides) };
  }

  forget(sheetId: string): void {
    this.#arranged.delete(sheetId);
    for (const [id, index] of this.#indexes) if (index.sheetId === sheetId) this.#indexes.delete(id);
  }
}
