// What PostgreSQL knows of a table beyond the columns that the host lists.

import { sql } from 'kysely';
import type { Sql } from '../operand.js';
import type { RunSql } from '../statement.js';
import type { SqlTable } from '../table.js';

interface CatalogColumn {
  readonly name: string;
  readonly type: Sql;
  /** What a new row gets if it is given nothing. */
  readonly initial?: Sql;
  /** An identity that only the database may choose. */
  readonly isAlwaysGenerated: boolean;
}

const qualifiedName = ({ path }: SqlTable): string => path.map((part) => `"${part.replaceAll('"', '""')}"`).join('.');
const tableOid = (table: SqlTable): Sql => sql`cast(cast(${qualifiedName(table)} as text) as regclass)`;

/** Every column that holds a value of its own, listed or not. Computed columns are left out. */
export async function catalogColumns(table: SqlTable, run: RunSql): Promise<CatalogColumn[]> {
  const rows = (await run(sql`
    select cast(attname as text), format_type(atttypid, -1), attidentity = 'a',
      case when attidentity = '' then pg_get_expr(adbin, adrelid)
        else format('nextval(%L)', pg_get_serial_sequence(${qualifiedName(table)}, attname)) end
    from pg_attribute left join pg_attrdef on adrelid = attrelid and adnum = attnum
    where attrelid = ${tableOid(table)} and attnum > 0 and not attisdropped and attgenerated = ''
    order by attnum`)) as [string, string, boolean, string | null][];
  return rows.map(([name, type, isAlwaysGenerated, initial]) => ({
    name,
    type: sql.raw(type),
    initial: initial === null ? undefined : sql.raw(initial),
    isAlwaysGenerated,
  }));
}

/** Whether deleting the rows of `t` that pass would make a foreign key delete or change other rows. */
export async function hasDependents(table: SqlTable, passes: Sql, run: RunSql): Promise<boolean> {
  const references = (await run(sql`
    select cast(cast(conrelid as regclass) as text),
      string_agg(format('child.%I = t.%I', child.attname, parent.attname), ' and ')
    from pg_constraint cross join unnest(conkey, confkey) as pair (child, parent)
      join pg_attribute as child on child.attrelid = conrelid and child.attnum = pair.child
      join pg_attribute as parent on parent.attrelid = confrelid and parent.attnum = pair.parent
    where confrelid = ${tableOid(table)} and confdeltype in ('c', 'n', 'd') and conparentid = 0
    group by pg_constraint.oid, conrelid`)) as [string, string][];
  for (const [child, condition] of references) {
    const joined = sql`${table.name} as t join ${sql.raw(child)} as child on ${sql.raw(condition)}`;
    if ((await run(sql`select 1 from ${joined} where ${passes} limit 1`)).length > 0) return true;
  }
  return false;
}
