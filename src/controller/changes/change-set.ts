import type { CellChange, Change, ChangeSummary, ObjectChange, RowChange } from '../../operations/change-types.js';
import { isAttachment } from '../../rules/attachment.js';
import { sheetById } from '../../store/lookup.js';
import type { Patch } from '../../store/patches/patch.js';
import { mainTableOf } from '../../store/tables/range-table.js';
import type { Sheet, Workbook } from '../../store/workbook.js';
import { countCells } from './cell-changes.js';
import { cellsOfTable, looseCells, looseStructure, rowsOfTable, structureOfTable } from './describe.js';
import { LooseChanges } from './loose-changes.js';
import { SheetChanges } from './sheet-changes.js';
import { inShiftedSlots } from './shifts.js';
import type { TableChanges } from './table-changes.js';

const sum = <T>(items: readonly T[], count: (item: T) => number): number =>
  items.reduce((total, item) => total + count(item), 0);

/** The difference between two versions, worked out from the patches that lie between them. Lists are made on demand. */
export class ChangeSet {
  /** By id, the sheets that both versions have and a patch names. */
  readonly sheets = new Map<string, SheetChanges>();
  readonly addedSheets: Sheet[] = [];
  readonly removedSheets: Sheet[] = [];
  /** `before`, with its cells in the slots that they have afterwards. */
  readonly baseline: Workbook;
  #loose?: LooseChanges[];

  constructor(
    readonly before: Workbook,
    readonly after: Workbook,
    readonly patches: readonly Patch[],
  ) {
    this.baseline = inShiftedSlots(before, patches);
    for (const id of new Set(patches.flatMap((patch) => ('sheetId' in patch ? patch.sheetId : [])))) {
      const [was, is] = [sheetById(before, id), sheetById(after, id)];
      const own = patches.filter((patch) => 'sheetId' in patch && patch.sheetId === id);
      if (was && is && !own.some(({ kind }) => kind === 'addSheet')) {
        this.sheets.set(id, new SheetChanges(was, is, own, sheetById(this.baseline, id) ?? was));
        continue;
      }
      if (was) this.removedSheets.push(was);
      if (is) this.addedSheets.push(is);
    }
  }

  get tables(): TableChanges[] {
    return [...this.sheets.values()].flatMap(({ tables }) => tables);
  }

  get loose(): LooseChanges[] {
    return (this.#loose ??= Array.from(this.sheets.values(), (sheet) => new LooseChanges(sheet)));
  }

  /** Whether nothing differs, or only how many blank rows and columns a sheet ends in. */
  get isEmpty(): boolean {
    return this.list(1).length === 0;
  }

  get summary(): ChangeSummary {
    const { tables, loose } = this;
    const structure = [...this.structure()];
    return {
      cellsChanged: sum([...tables, ...loose], ({ cells }) => countCells(cells)),
      rowsChanged: sum([...tables, ...loose], ({ changedRows }) => changedRows.size),
      rowsAdded: sum(tables, ({ addedRows }) => addedRows.size) + sum(loose, ({ addedRows }) => addedRows.length),
      rowsDeleted:
        sum(tables, ({ removedRows }) => removedRows.size) + sum(loose, ({ removedRows }) => removedRows.length),
      columnsAdded:
        sum(tables, ({ addedColumns }) => addedColumns.size) + sum(loose, ({ addedColumns }) => addedColumns.length),
      columnsDeleted:
        sum(tables, ({ removedColumns }) => removedColumns.size) +
        sum(loose, ({ removedColumns }) => removedColumns.length),
      columnsChanged: structure.filter(({ type }) => type === 'column.updated').length,
      sheetsAdded: this.addedSheets.length,
      sheetsDeleted: this.removedSheets.length,
      otherChanges: structure.filter(({ type }) => /moved|renamed|format|object|sheet\.updated/.test(type)).length,
    };
  }

  get rowsAffected(): number {
    const wholeSheets = sum([...this.addedSheets, ...this.removedSheets], (sheet) => mainTableOf(sheet).order.count);
    return wholeSheets + sum([...this.tables, ...this.loose], ({ rowsAffected }) => rowsAffected);
  }

  /** Structure, then rows, then cells. `hasLabels` gives options as people and agents see them. */
  *each(hasLabels = false): Generator<Change> {
    yield* this.structure();
    yield* this.rows(hasLabels);
    yield* this.cells(hasLabels);
  }

  /** All changes, or the first `limit`. */
  list(limit = Infinity, hasLabels = false): Change[] {
    const changes: Change[] = [];
    for (const change of limit > 0 ? this.each(hasLabels) : []) if (changes.push(change) >= limit) break;
    return changes;
  }

  /** The changes that aren't to single rows or cells. They are few. */
  *structure(): Generator<Change> {
    for (const { name } of this.removedSheets) yield { type: 'sheet.deleted', sheet: name };
    for (const { name } of this.addedSheets) yield { type: 'sheet.added', sheet: name };
    for (const loose of this.loose) {
      yield* looseStructure(loose);
      for (const table of loose.sheet.tables) yield* structureOfTable(table);
    }
    for (const patch of this.patches) {
      const change = this.#objectChange(patch);
      if (change) yield change;
    }
  }

  *rows(hasLabels = false): Generator<RowChange> {
    for (const table of this.tables) yield* rowsOfTable(table, hasLabels);
  }

  *cells(hasLabels = false): Generator<CellChange> {
    for (const table of this.tables) yield* cellsOfTable(table, hasLabels);
    for (const loose of this.loose) yield* looseCells(loose);
  }

  #objectChange(patch: Patch): ObjectChange | undefined {
    const type = 'object.changed';
    if (patch.kind === 'name') return { type, kind: 'name', id: patch.name };
    if (patch.kind === 'title') return { type, kind: 'title', id: patch.title };
    if (patch.kind === 'workbookSettings') return { type, kind: 'settings', id: this.after.title };
    if (patch.kind !== 'object') return undefined;
    const object = patch.object ?? sheetById(this.before, patch.sheetId)?.objects.find(({ id }) => id === patch.id);
    if (!object || (patch.isFollowing && isAttachment(object))) return undefined;
    const sheet = sheetById(this.after, patch.sheetId)?.name ?? '';
    return {
      type,
      kind: object.kind,
      id: patch.id,
      ...(isAttachment(object) && { on: { sheet, range: object.ranges.join(',') } }),
    };
  }
}
