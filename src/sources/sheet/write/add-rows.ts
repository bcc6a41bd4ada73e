import { fail } from '../../../base/failure.js';
import { checkLimit } from '../../../base/limits.js';
import { columnFinder, entriesOfRow } from '../../../operations/cells/write-values.js';
import type { Context, WriteContext } from '../../../operations/define.js';
import { IDS_FOR_AN_AGENT } from '../../../operations/rows/rows.js';
import { RecordWrites } from '../../../operations/rows/write-records.js';
import { eraseCells, placeRows } from '../../../store/edits.js';
import { rowIdReader } from '../../../store/tables/load.js';
import type { RowId } from '../../../store/rows/row-ids.js';
import { ID_COLUMN, type Table } from '../../../store/tables/table.js';
import { toValue } from '../../../values/convert.js';
import { quote } from '../../../values/names.js';
import type { Value } from '../../../values/scalar.js';
import type { SourceRow } from '../../source.js';
import type { TableLink } from '../table-link.js';
import type { TableWriter } from './table-writer.js';

/** Adds rows to the sheet. They get their keys from the database first, so an id is the same in a draft, saved and redone. */
export class RowAdder {
  #latest?: { readonly asked: string; readonly rows: SourceRow[] };

  constructor(
    private readonly link: TableLink,
    private readonly writer: TableWriter,
  ) {}

  /** Gives the rows their ids, and slots that no version has yet. */
  async reserve({ table, isDryRun }: Context, rows: readonly object[], at: number | undefined): Promise<RowId[]> {
    if (at !== undefined) fail('unsupported', "A database's rows are in the order of their key. Leave at out.");
    checkLimit('rowsInDatabaseCall', rows.length, 'Add fewer rows at a time.');
    const keys = this.#keysOf(table, rows);
    const blanks = isDryRun
      ? keys.map((_, i) => ({ id: `new row ${i + 1}`, values: table.columns.map(() => null) }))
      : await this.#blankRows(keys, JSON.stringify(rows));
    if (isDryRun) this.link.cache.reserve(blanks);
    return blanks.map(({ id }) => id);
  }

  add({ table, edit, byAgent }: WriteContext, rows: readonly object[], ids: readonly RowId[]): RowId[] {
    const { sheet } = table;
    const slots = Uint32Array.from(ids, (id) => table.rowIds.slotOf(id));
    const seen = new Set<number>();
    const taken = slots.findIndex((slot) => table.order.has(slot) || seen.size === seen.add(slot).size);
    if (taken >= 0) fail('conflict', `A row with the id ${quote(ids[taken])} exists already. Use another key.`);
    // A key that comes back gets its old slot, which still holds the cells of the row that was deleted.
    for (const { id, key } of table.columns)
      if (!this.link.key.includes(id)) eraseCells(edit, { sheetId: sheet.id, columnKey: key, slots });
    placeRows(edit, sheet.id, sheet.order.count, slots, {});
    const [find, writes] = [columnFinder(table), new RecordWrites()];
    rows.forEach((row, i) => {
      for (const [column, value] of entriesOfRow(table, row, find))
        if (value !== null && !this.link.key.includes(column.id)) writes.set(column, slots[i], value);
    });
    writes.applyTo(edit, table);
    return ids.slice(0, byAgent ? IDS_FOR_AN_AGENT : undefined);
  }

  /** Each row's key, as far as it gives one. As in any table, "id" is the row id, which a key of one column is. */
  #keysOf(table: Table, rows: readonly object[]): Value[][] {
    const [find, idOf] = [columnFinder(table), rowIdReader(rows, table.columns)];
    return rows.map((row, i) => {
      const entries = entriesOfRow(table, row, find);
      if (this.link.key.length > 1 && idOf(i) !== undefined)
        fail(
          'invalid_argument',
          `In place of ${ID_COLUMN}, give the key's columns: ${this.link.key.map(quote).join(', ')}.`,
        );
      return this.link.key.map((id) => {
        const entry = entries.find(([column]) => column.id === id);
        return (entry && toValue(entry[1], entry[0].type)) ?? idOf(i) ?? null;
      });
    });
  }

  async #blankRows(keys: Value[][], asked: string): Promise<SourceRow[]> {
    // With new keys, repeating an addition whose answer was lost would add its rows twice.
    const latest = this.#latest;
    if (latest?.asked === asked && latest.rows.some(({ id }) => this.writer.isUnconfirmed(id))) return latest.rows;
    const rows =
      (await this.link.source.reserve?.({ keys })) ?? fail('read_only', "Rows can't be added to this table.");
    this.link.cache.reserve(rows);
    this.#latest = { asked, rows };
    return rows;
  }
}
