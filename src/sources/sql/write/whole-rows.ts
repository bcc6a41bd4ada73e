import { sql } from 'kysely';
import { fail } from '../../../base/failure.js';
import type { RowId } from '../../../store/rows/row-ids.js';
import { quote } from '../../../values/names.js';
import type { Value } from '../../../values/scalar.js';
import type { RowCopy, SourceRow } from '../../source.js';
import { catalogColumns, hasDependents } from './catalog.js';
import { asText, jsonRows, type Sql } from '../operand.js';
import { relationOf } from '../relation.js';
import { storedText } from '../stored-text.js';
import { hasRowId, rowIdText, toRowId } from '../row-ids.js';
import type { Seal } from './seal.js';
import type { RunSql } from '../statement.js';
import { asStored } from '../stored-types.js';
import type { SqlTable } from '../table.js';

/** A row's id, and the database's text for each of its columns by name. */
type Contents = [id: RowId, cells: Record<string, string | null>];

/** Makes keys for rows, and deletes and restores rows with all their columns, listed or not. PostgreSQL only. */
export class WholeRows {
  readonly #keys: readonly Sql[];

  constructor(
    private readonly table: SqlTable,
    private readonly seal: Seal,
    private readonly run: RunSql,
  ) {
    this.#keys = relationOf(table).keys;
  }

  /** Blank rows with the given keys. What a key lacks comes from its column's default, such as a sequence. */
  async reserve(keys: readonly (readonly Value[])[]): Promise<SourceRow[]> {
    const { table, run } = this;
    const catalog = await catalogColumns(table, run);
    const texts = keys.map((key) => table.keys.map((column, i) => storedText(column, key[i] ?? null)));
    const fields = table.keys.map((column, i) => {
      const { initial, isAlwaysGenerated } = catalog.find(({ name }) => name === (column.column ?? column.id)) ?? {};
      if (!initial && texts.some((key) => key[i] === null))
        fail('validation_failed', `A new row needs a value in ${quote(column.id)}, which is part of its key.`);
      if (isAlwaysGenerated && texts.some((key) => key[i] !== null))
        fail('validation_failed', `The database chooses a new row's ${quote(column.id)}. Leave it out.`);
      const text = sql`coalesce(given.cells ->> ${sql.lit(i)}, ${asText(initial ?? sql`null`)})`;
      return sql`${asStored(table, column, text)} as ${sql.id(`k${i}`)}`;
    });
    const made = table.keys.map((_, i) => sql.id(`k${i}`));
    const rows =
      await run(sql`with made as materialized (select n, ${sql.join(fields)} from ${jsonRows(texts, 'given')})
      select ${rowIdText(made)}, ${sql.join(made.map(asText))} from made order by n`);
    const ids = rows.map(([id]) => toRowId(table, id));
    const taken = await run(
      sql`select ${rowIdText(this.#keys)} from ${table.name} as t where ${this.#among(ids)} limit 1`,
    );
    if (taken.length > 0)
      fail('conflict', `A row with the id ${quote(String(taken[0][0]))} exists already. Use another key.`);
    return rows.map(([, ...key], i) => ({
      id: ids[i],
      values: table.columns.map((column) => {
        const text = key[table.keys.indexOf(column)] as string | undefined;
        return text === undefined ? null : column.type === 'number' ? Number(text) : text;
      }),
    }));
  }

  /** A sealed copy of each of these rows that exists. */
  async copy(ids: readonly RowId[]): Promise<RowCopy[]> {
    const rows = await this.#contents(ids);
    return Promise.all(rows.map(async (row) => ({ id: row[0], copy: await this.seal.close(JSON.stringify(row)) })));
  }

  /** The ids of the rows that exist and are no longer as their copies have them. */
  async changedSince(copies: readonly RowCopy[]): Promise<RowId[]> {
    const copied = new Set(await Promise.all(copies.map(({ copy }) => this.seal.open(copy))));
    const rows = await this.#contents(copies.map(({ id }) => id));
    return rows.filter((row) => !copied.has(JSON.stringify(row))).map(([id]) => id);
  }

  /** Gives how many rows went. */
  async delete(ids: readonly RowId[]): Promise<number> {
    const { table, run } = this;
    if (await hasDependents(table, this.#among(ids), run))
      fail(
        'validation_failed',
        "Other rows in the database would be deleted or changed too, and undo couldn't bring them back. Remove those first.",
      );
    return (await run(sql`delete from ${table.name} as t where ${this.#among(ids)} returning 1`)).length;
  }

  /** In one statement, since the rows may refer to each other. */
  async restore(copies: readonly RowCopy[]): Promise<void> {
    const { table, run } = this;
    const rows = await Promise.all(copies.map(async ({ copy }) => JSON.parse(await this.seal.open(copy)) as Contents));
    if (rows.some(([id], i) => String(id) !== String(copies[i].id)))
      fail('invalid_argument', 'A copy belongs to another row than the one that it came with.');
    const columns = (await catalogColumns(table, run)).filter(({ name }) => Object.hasOwn(rows[0][1], name));
    const cells = columns.map(({ name, type }) => sql`cast(copied.cells ->> ${asText(sql.val(name))} as ${type})`);
    const copied = jsonRows(
      rows.map(([, row]) => row),
      'copied',
    );
    await run(sql`insert into ${table.name} (${sql.join(columns.map(({ name }) => sql.id(name)))}) overriding system value
      select ${sql.join(cells)} from ${copied}`);
  }

  #among(ids: readonly RowId[]): Sql {
    return hasRowId(this.table, this.#keys, ids);
  }

  async #contents(ids: readonly RowId[]): Promise<Contents[]> {
    const { table, run } = this;
    const names = (await catalogColumns(table, run)).map(({ name }) => name);
    const fields = [rowIdText(this.#keys), ...names.map((name) => asText(sql.id('t', name)))];
    const rows = await run(sql`select ${sql.join(fields)} from ${table.name} as t where ${this.#among(ids)}`);
    return rows.map(([id, ...cells]) => [
      toRowId(table, id),
      Object.fromEntries(names.map((name, i) => [name, cells[i] as string | null])),
    ]);
  }
}
