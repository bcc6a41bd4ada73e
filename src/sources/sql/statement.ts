import { PostgresQueryCompiler, createQueryId } from 'kysely';
import { checkLimit } from '../../base/limits.js';
import type { Statement } from '../engines/engine.js';
import type { Dialect } from './dialect.js';
import type { Sql } from './operand.js';

/** Runs a statement on the connection that a request holds. */
export type RunSql = (query: Sql) => Promise<unknown[][]>;

/** All three engines quote names and text as PostgreSQL does. */
class Compiler extends PostgresQueryCompiler {
  #length = 0;

  constructor(private readonly bindsValues: boolean) {
    super();
  }

  /** Nested formulas repeat their operands, so a statement is stopped as it grows, not once it is written. */
  protected override append(fragment: string): void {
    checkLimit('charactersInStatement', (this.#length += fragment.length), 'Simplify the formula or shorten the list.');
    super.append(fragment);
  }

  protected override appendValue(value: unknown): void {
    if (this.bindsValues) super.appendValue(value);
    else this.appendImmediateValue(value);
  }
}

export function toStatement(query: Sql, { bindsValues }: Dialect): Statement {
  const { sql, parameters } = new Compiler(bindsValues).compileQuery(query.toOperationNode(), createQueryId());
  return { sql, parameters: parameters as (string | null)[] };
}
