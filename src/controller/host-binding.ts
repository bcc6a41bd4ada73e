import type { OpResult } from '../base/failure.js';
import { setData } from '../operations/host/host-data.js';
import type { HostData } from '../operations/host/receive.js';
import { readRows, type Row } from '../operations/rows/read-rows.js';
import { sheetById } from '../store/lookup.js';
import type { RowInput } from '../store/tables/host-rows.js';
import { mainTableOf } from '../store/tables/range-table.js';
import type { Column } from '../store/tables/table.js';
import type { ColumnInput, Sheet } from '../store/workbook.js';
import { callNow } from './pipeline/run.js';
import type { GridState } from './state.js';

/** The `columns` and `rows` that a host binds to its first sheet. Arrays of rows are only held weakly. */
export class HostBinding {
  #columns?: readonly ColumnInput[];
  #rows?: WeakRef<readonly RowInput[]>;
  #fields = new Set<string>();
  /**
   * Whether the host has bound an array read from the grid since it gave `#rows`. If so, binding `#rows` again is a
   * change.
   */
  #hasMovedOn = false;
  #read?: { readonly rows: WeakRef<Row[]>; readonly sheet: WeakRef<Sheet> };
  /** Every array that the host has read. Binding one of them, even a stale one, changes nothing. */
  readonly #handedOut = new WeakSet();
  readonly #sheetId: string;

  constructor(
    private readonly state: GridState,
    initial: HostData,
  ) {
    this.#sheetId = state.committed.workbook.sheets[0].id;
    this.#remember(initial, []);
  }

  /** The committed rows: the same array until something changes. */
  get rows(): Row[] {
    const table = mainTableOf(this.#sheet);
    const { sheet } = table;
    const known = this.#read?.sheet.deref() === sheet ? this.#read.rows.deref() : undefined;
    if (known) return known;
    const rows = readRows(table, table.columns, table.order.slots);
    this.#read = { rows: new WeakRef(rows), sheet: new WeakRef(sheet) };
    this.#handedOut.add(rows);
    return rows;
  }

  set({ columns, rows }: HostData): OpResult {
    const earlier = { columns: this.#columns, rows: this.#rows?.deref(), fields: this.#fields };
    const columnsBefore = mainTableOf(this.#sheet).columns;
    const wasRead = rows !== undefined && this.#handedOut.has(rows);
    const isKnown = wasRead || (rows === earlier.rows && !this.#hasMovedOn);
    this.#hasMovedOn ||= wasRead;
    const given = { columns, rows: isKnown ? undefined : rows };
    if (!given.columns && !given.rows) return { ok: true, value: undefined, revision: this.state.revision };
    const result = callNow(
      this.state,
      setData,
      { given, earlier, sheet: this.#sheet.name },
      { source: { kind: 'system' }, isHostUpdate: true },
    );
    if (result.ok) this.#remember(given, columnsBefore);
    return result;
  }

  get #sheet(): Sheet {
    const { workbook } = this.state.committed;
    return sheetById(workbook, this.#sheetId) ?? workbook.sheets[0];
  }

  #remember({ columns, rows }: HostData, columnsBefore: readonly Column[]): void {
    const others = new Set(columnsBefore.flatMap(({ id }) => (this.#fields.has(id) ? [] : id)));
    this.#fields = new Set(mainTableOf(this.#sheet).columns.flatMap(({ id }) => (others.has(id) ? [] : id)));
    if (columns) this.#columns = columns.map((column) => ({ ...column }));
    if (rows) [this.#rows, this.#hasMovedOn] = [new WeakRef(rows), false];
  }
}
