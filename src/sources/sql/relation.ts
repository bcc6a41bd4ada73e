import { sql } from 'kysely';
import { fail } from '../../base/failure.js';
import type { FormulaScope } from '../../formula/scope.js';
import { requireColumn } from '../../store/lookup.js';
import { quote } from '../../values/names.js';
import { isDateType } from '../../values/scalar.js';
import type { StagedChanges } from '../source.js';
import { serialOf } from './dates.js';
import type { Dialect } from './dialect.js';
import { asText, operandKindOf, type ColumnOperand, type Sql } from './operand.js';
import { overlayOf, withStagedRows } from './staged.js';
import { comparable, printedNumber } from './stored-types.js';
import { nameInDatabase, type SqlTable } from './table.js';
import type { TableColumn } from './table-definition.js';

/** Rows that a statement reads: those of a table, or the groups that were made of them. */
export interface Relation {
  readonly dialect: Dialect;
  /** For looking up the names in formulas. */
  readonly scope: FormulaScope;
  readonly from: Sql;
  /** By column id. */
  readonly columns: ReadonlyMap<string, ColumnOperand>;
  /** They give the stored order. */
  readonly keys: readonly Sql[];
}

export function columnOf({ scope, columns }: Relation, name: string): ColumnOperand {
  return columns.get(requireColumn(scope.table, name).id) ?? fail('not_found', `There is no column ${quote(name)}.`);
}

/** The table's listed columns as a sheet would hold them, with a draft's changes laid over them. */
export function relationOf(table: SqlTable, staged?: StagedChanges): Relation {
  const { dialect, scope } = table;
  const inTable = (column: TableColumn): Sql => sql`t.${nameInDatabase(column)}`;
  const keys = table.keys.map(inTable);
  const overlay = staged?.rows.length ? overlayOf(table, keys, staged) : undefined;
  const operandOf = (column: TableColumn): ColumnOperand => {
    const { type } = column;
    const kind = operandKindOf(type);
    // Whatever the host lists as text is read as text: a UUID, an enum, a number of twenty digits.
    const own = kind === 'text' ? asText(inTable(column)) : comparable(table, column, inTable(column));
    const plain = type === 'number' ? printedNumber(table, column, own) : own;
    const drafted = overlay?.read(column, plain);
    const value = isDateType(type) ? serialOf(dialect, drafted ?? plain) : (drafted ?? plain);
    return { kind, type, value, stored: drafted ?? own };
  };
  const columns = new Map(table.columns.map((column) => [column.id, operandOf(column)]));
  const from = sql`${withStagedRows(table, staged)} as t ${overlay?.join ?? sql``}`;
  return { dialect, scope, keys, columns, from };
}
