import { sql } from 'kysely';
import { fail } from '../../base/failure.js';
import type { FormulaScope } from '../../formula/scope.js';
import { loadSheet } from '../../store/tables/load.js';
import { mainTableOf } from '../../store/tables/range-table.js';
import { ID_COLUMN } from '../../store/tables/table.js';
import { quote } from '../../values/names.js';
import type { Dialect } from './dialect.js';
import type { Sql } from './operand.js';
import type { TableColumn, TableDefinition } from './table-definition.js';

/** A checked definition, for one engine. */
export interface SqlTable {
  readonly dialect: Dialect;
  readonly name: Sql;
  /** The parts of `name`. */
  readonly path: readonly string[];
  readonly columns: readonly TableColumn[];
  readonly keys: readonly TableColumn[];
  readonly writable: readonly TableColumn[];
  readonly writableRows: boolean;
  /** What the database calls each column's type. Empty until it has been asked. */
  readonly storedTypes: ReadonlyMap<TableColumn, string>;
  /** A sheet with the table's columns and no rows, against which descriptions are checked as for any other. */
  readonly scope: FormulaScope;
}

export const nameInDatabase = ({ id, column = id }: TableColumn): Sql => sql.id(column);

export const isWritable = ({ writable, writableRows }: SqlTable): boolean => writable.length > 0 || writableRows;

/** Throws on a definition that makes no sense, so that a server fails as it starts. */
export function defineTable(name: string, definition: TableDefinition, dialect: Dialect): SqlTable {
  const { from = name, key = [], columns, writable = false, writableRows = false } = definition;
  const refuse = (problem: string): never => fail('invalid_argument', `Table ${quote(name)}: ${problem}`);
  const listed = (id: string): TableColumn =>
    columns.find((column) => column.id === id) ?? refuse(`${quote(id)} isn't among its columns.`);
  const sheet = loadSheet({ name, columns });
  const keys = [key].flat().map(listed);
  const table = mainTableOf(sheet);
  const untyped = table.columns.find(({ type }) => type === 'any');
  if (untyped) refuse(`give column ${quote(untyped.id)} a type: text, number, date, datetime, boolean or select.`);
  if (keys.some(({ agentReadable }) => agentReadable === false))
    refuse("its key can't be private, as it makes the row ids.");
  if (keys.length === 0) refuse('give it a key, the column or columns that tell its rows apart.');
  if (columns.some((column) => column.id === ID_COLUMN && (keys.length > 1 || keys[0] !== column)))
    refuse(`only its one key may have the id "id". List that column as { id: "other_id", column: "id" }.`);
  const editable =
    typeof writable === 'boolean'
      ? columns.filter((column) => writable && !keys.includes(column))
      : writable.map(listed);
  if (editable.some((column) => keys.includes(column))) refuse("its key can't be writable.");
  const workbook = { title: name, locale: 'en-US', sheets: [sheet], names: [], settings: {} };
  const path = [from].flat();
  return {
    dialect,
    name: sql.id(...path),
    path,
    columns,
    keys,
    writable: editable,
    writableRows,
    storedTypes: new Map(),
    scope: { workbook, table },
  };
}
