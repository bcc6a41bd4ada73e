import { formulaText } from '../../formula/cell-formula.js';
import type { CellChange, Change, ChangeSummary, ObjectChange, RowChange } from '../../operations/change-types.js';
import { readRow } from '../../operations/rows/read-rows.js';
import { isFormatting } from '../../store/cell-style.js';
import { readableColumns, sheetById } from '../../store/lookup.js';
import type { Patch } from '../../store/patches/patch.js';
import type { Slot } from '../../store/rows/slots.js';
import type { Column } from '../../store/tables/table.js';
import type { Sheet, Workbook } from '../../store/workbook.js';
import { toValue } from '../../values/convert.js';
import { SheetChanges } from './sheet-changes.js';

function cellChange(sheet: Sheet, slot: Slot, before: Column | undefined, after: Column): CellChange {
  const change: CellChange = {
    type: 'cell.changed',
    sheet: sheet.name,
    rowId: sheet.rowIds.idOf(slot),
    columnId: after.id,
    before: before ? toValue(before.values.get(slot), before.type) : null,
    after: toValue(after.values.get(slot), after.type),
  };
  const formula = after.formulas.get(slot);
  if (formula === before?.formulas.get(slot)) return change;
  return {
    ...change,
    formula: formula ? formulaText(formula, sheet.order.rowOf(slot), sheet.columns.indexOf(after)) : null,
  };
}

function rowChange(type: RowChange['type'], sheet: Sheet, slot: Slot): RowChange {
  const { id, ...values } = readRow(sheet, readableColumns(sheet), slot);
  return { type, sheet: sheet.name, rowId: id, values };
}

function* structureChanges(changes: SheetChanges): Generator<Change> {
  const sheet = changes.after.name;
  if (sheet !== changes.before.name) yield { type: 'sheet.renamed', sheet };
  for (const columnId of changes.removedColumns) yield { type: 'column.deleted', sheet, columnId };
  for (const columnId of changes.addedColumns) yield { type: 'column.added', sheet, columnId };
  for (const [columnId, fields] of changes.updatedColumns) {
    yield { type: isFormatting(fields) ? 'format.changed' : 'column.updated', sheet, columnId };
  }
  for (const columnId of changes.movedColumns) yield { type: 'column.moved', sheet, columnId };
  for (const columnId of changes.styledCells.keys()) yield { type: 'format.changed', sheet, columnId };
  if (changes.movedRows > 0) yield { type: 'row.moved', sheet, rowCount: changes.movedRows };
}

/** The difference between two versions, worked out from the patches that lie between them. Lists are made on demand. */
export class ChangeSet {
  /** By id, the sheets that both versions have and a patch names. */
  readonly sheets = new Map<string, SheetChanges>();
  readonly addedSheets: Sheet[] = [];
  readonly removedSheets: Sheet[] = [];

  constructor(
    readonly before: Workbook,
    readonly after: Workbook,
    readonly patches: readonly Patch[],
  ) {
    for (const id of new Set(patches.flatMap((patch) => ('sheetId' in patch ? patch.sheetId : [])))) {
      const [was, is] = [sheetById(before, id), sheetById(after, id)];
      const own = patches.filter((patch) => 'sheetId' in patch && patch.sheetId === id);
      if (was && is && !own.some(({ kind }) => kind === 'addSheet')) {
        this.sheets.set(id, new SheetChanges(was, is, own));
        continue;
      }
      if (was) this.removedSheets.push(was);
      if (is) this.addedSheets.push(is);
    }
  }

  get summary(): ChangeSummary {
    const others = [...this.structure()].filter(({ type }) => /moved|renamed|format|object/.test(type)).length;
    return {
      cellsChanged: this.#sum(({ cells }) => [...cells.values()].reduce((sum, slots) => sum + slots.size, 0)),
      rowsChanged: this.#sum(({ changedRows }) => changedRows.size),
      rowsAdded: this.#sum(({ addedRows }) => addedRows.size),
      rowsDeleted: this.#sum(({ removedRows }) => removedRows.size),
      columnsAdded: this.#sum(({ addedColumns }) => addedColumns.size),
      columnsDeleted: this.#sum(({ removedColumns }) => removedColumns.size),
      columnsChanged: [...this.structure()].filter(({ type }) => type === 'column.updated').length,
      sheetsAdded: this.addedSheets.length,
      sheetsDeleted: this.removedSheets.length,
      otherChanges: others,
    };
  }

  get rowsAffected(): number {
    const wholeSheets = [...this.addedSheets, ...this.removedSheets].reduce((sum, { order }) => sum + order.count, 0);
    return wholeSheets + this.#sum(({ rowsAffected }) => rowsAffected);
  }

  /** Structure, then rows, then cells. */
  *[Symbol.iterator](): Generator<Change> {
    yield* this.structure();
    yield* this.rows();
    yield* this.cells();
  }

  /** All changes, or the first `limit`. */
  list(limit = Infinity): Change[] {
    const changes: Change[] = [];
    for (const change of this) {
      if (changes.length >= limit) break;
      changes.push(change);
    }
    return changes;
  }

  /** The changes that aren't to single rows or cells. They are few. */
  *structure(): Generator<Change> {
    for (const { name } of this.removedSheets) yield { type: 'sheet.deleted', sheet: name };
    for (const { name } of this.addedSheets) yield { type: 'sheet.added', sheet: name };
    for (const changes of this.sheets.values()) yield* structureChanges(changes);
    for (const patch of this.patches) {
      const change = this.#objectChange(patch);
      if (change) yield change;
    }
  }

  *rows(): Generator<RowChange> {
    for (const { before, after, removedRows, addedRows } of this.sheets.values()) {
      for (const slot of removedRows) yield rowChange('row.deleted', before, slot);
      for (const slot of addedRows) yield rowChange('row.added', after, slot);
    }
  }

  /** Row by row, the changed cells; then what added columns were filled with. */
  *cells(): Generator<CellChange> {
    for (const { after, changedRows, cells, columnsBefore, addedColumns } of this.sheets.values()) {
      const columns = readableColumns(after);
      const changed = columns.filter(({ id }) => cells.has(id));
      for (const slot of changedRows) {
        for (const column of changed) {
          if (cells.get(column.id)?.has(slot)) yield cellChange(after, slot, columnsBefore.get(column.id), column);
        }
      }
      const added = columns.filter(({ id, values }) => addedColumns.has(id) && !values.isEmpty);
      for (const slot of added.length > 0 ? after.order.slots : []) {
        for (const column of added) {
          if (column.values.get(slot) !== null) yield cellChange(after, slot, undefined, column);
        }
      }
    }
  }

  #sum(count: (changes: SheetChanges) => number): number {
    return [...this.sheets.values()].reduce((sum, changes) => sum + count(changes), 0);
  }

  #objectChange(patch: Patch): ObjectChange | undefined {
    const type = 'object.changed';
    if (patch.kind === 'name') return { type, kind: 'name', id: patch.name };
    if (patch.kind === 'title') return { type, kind: 'title', id: patch.title };
    if (patch.kind !== 'object') return undefined;
    const object = patch.object ?? sheetById(this.before, patch.sheetId)?.objects.find(({ id }) => id === patch.id);
    return object && { type, kind: object.kind, id: patch.id };
  }
}
