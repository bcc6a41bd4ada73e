import type { ColumnSchema } from '../../operations/sheets/schema.js';
import { nearestNames } from '../../values/names.js';
import { show, Unclear } from './reply.js';

/** The loaded columns, found by the loose names that people use for them. */
export class DemoTable {
  constructor(readonly columns: readonly ColumnSchema[]) {}

  /** The columns that a phrase could mean: exact names first, then names that hold all of its words. */
  candidates(phrase: string): ColumnSchema[] {
    const wanted = wordsOf(phrase.replace(/^(the|all|each|every) /i, '').replace(/^column | (column|values)$/i, ''));
    const tests: ((name: string) => boolean)[] = [
      (name) => name === unquote(phrase),
      (name) => name.toLowerCase() === unquote(phrase).toLowerCase(),
      (name) => wanted.length > 0 && wordsOf(name).join('') === wanted.join(''),
      (name) => wanted.length > 0 && wanted.every((word) => wordsOf(name).includes(word)),
    ];
    const matches = tests.map((test) => this.columns.filter(({ id, header }) => test(header) || test(id)));
    return matches.find((columns) => columns.length > 0) ?? [];
  }

  /** The one column that a phrase means. */
  column(phrase: string): ColumnSchema {
    const found = this.candidates(phrase);
    if (found.length === 1) return found[0];
    const headers = (found.length > 0 ? found : this.columns).map(({ header }) => header);
    if (found.length > 1) throw new Unclear(`Which column do you mean by “${phrase}”?`, phrase, headers.slice(0, 6));
    const nearest = nearestNames(phrase, headers).map(show).join(', ');
    throw new Unclear(`I found no column called “${show(phrase)}”. The nearest are: ${nearest}.`);
  }

  /** The period of the date column that a phrase such as "month" means, unless a column has that name. */
  period(phrase: string): { column: string; bucket: string } | undefined {
    const date = this.columns.find(({ type }) => type === 'date' || type === 'datetime');
    const isPeriod = /^(year|quarter|month|week|day)$/i.test(phrase) && this.candidates(phrase).length === 0;
    return date && isPeriod ? { column: date.id, bucket: phrase.toLowerCase() } : undefined;
  }

  /** What to group by: a period or a column. */
  key(phrase: string): string | { column: string; bucket: string } {
    return this.period(phrase) ?? this.column(phrase).id;
  }

  /** The columns of a list such as "region and month". */
  list(phrase: string): ColumnSchema[] {
    const names = this.candidates(phrase).length > 0 ? [phrase] : phrase.split(/,? and |, ?/i);
    return names.map((name) => this.column(name));
  }
}

/** A column as a formula names it. */
export function formulaReference({ id }: ColumnSchema): string {
  return `[@[${id.replace(/['#@[\]]/g, "'$&")}]]`;
}

/** Text without the quotes around it. */
export function unquote(text: string): string {
  return /^["'“‘`](.*)["'”’`]$/.exec(text)?.[1] ?? text;
}

function wordsOf(name: string): string[] {
  const spaced = name.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').toLowerCase();
  return (spaced.match(/[\p{L}\p{N}]+/gu) ?? []).map((word) => word.replace(/ies$/, 'y').replace(/(?<=..[^s])s$/, ''));
}
