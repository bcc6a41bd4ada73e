import { FIRST_CELL } from '../../../formula/syntax/area-reference.js';
import { tokenize, type Token } from '../../../formula/syntax/tokenize.js';
import { findSheet } from '../../../store/lookup.js';
import { foldCase } from '../../../values/compare.js';
import type { OldSheet, OldWorkbook } from './schema.js';

/** A reference, and the sheets that it reaches. */
export interface Reach {
  readonly token: Token & { kind: 'area' | 'columns' };
  readonly sheets: readonly OldSheet[];
}

/** Tells what the references and names in a workbook of format 1 meant. */
export class OldBook {
  readonly #names: Map<string, Token[]>;

  constructor(readonly workbook: OldWorkbook) {
    this.#names = new Map(workbook.names.map(({ name, formula }) => [foldCase(name), tokenize(formula, FIRST_CELL)]));
  }

  /** Where a name's own references point if they name no sheet. */
  get homeOfNames(): OldSheet {
    return this.workbook.sheets[0];
  }

  /** The sheets that a prefix means: one, those from the first to the last of `Jan:Dec`, or none that exists. */
  sheetsOf(prefix: string | undefined, home: OldSheet): OldSheet[] {
    if (prefix === undefined) return [home];
    const { sheets } = this.workbook;
    const one = findSheet(sheets, prefix);
    if (one) return [one];
    const ends = prefix.split(':').map((name) => sheets.indexOf(findSheet(sheets, name) as OldSheet));
    return ends.includes(-1) ? [] : sheets.slice(Math.min(...ends), Math.max(...ends) + 1);
  }

  definitionOf(token: Token): Token[] | undefined {
    return token.kind === 'name' || token.kind === 'function' ? this.#names.get(foldCase(token.name)) : undefined;
  }

  /** The definitions of the names that a formula uses, and of those that they use. */
  definitionsIn(tokens: readonly Token[]): Set<Token[]> {
    const direct = (list: readonly Token[]): Token[][] =>
      list.map((token) => this.definitionOf(token)).filter((definition) => definition !== undefined);
    const found = new Set(direct(tokens));
    for (const definition of found) for (const next of direct(definition)) found.add(next);
    return found;
  }

  /** A formula's references, with those of its names. */
  referencesIn(tokens: readonly Token[], home: OldSheet): Reach[] {
    const own = (list: readonly Token[], from: OldSheet): Reach[] =>
      list
        .filter((token) => token.kind === 'area' || token.kind === 'columns')
        .map((token) => ({ token, sheets: this.sheetsOf(token.reference.sheet, from) }));
    return [...own(tokens, home), ...[...this.definitionsIn(tokens)].flatMap((list) => own(list, this.homeOfNames))];
  }
}

/** The upper-case name of the function that a token calls, or passes on by name. */
export function functionOf(token: Token): string | undefined {
  return token.kind === 'function' || token.kind === 'name' ? token.name.toUpperCase() : undefined;
}
