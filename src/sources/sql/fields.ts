import { sql } from 'kysely';
import type { Sql } from './operand.js';

/** The fields of a subquery. Callers' names for results never reach the database. */
export class Fields {
  readonly #list: Sql[] = [];

  constructor(private readonly alias: string) {}

  /** Adds a field, and gives what the query around the subquery calls it. */
  add(value: Sql): Sql {
    const name = `f${this.#list.length}`;
    this.#list.push(sql`${value} as ${sql.id(name)}`);
    return sql.id(this.alias, name);
  }

  select(rest: Sql): Sql {
    return sql`(select ${sql.join(this.#list)} ${rest}) as ${sql.id(this.alias)}`;
  }
}
