import { columnLetters } from '../../values/address.js';
import { foldCase } from '../../values/compare.js';
import { composed, withoutOuterSpaces } from '../../values/spaces.js';
import { ID_COLUMN } from './table.js';

const IDENTIFIER = /^[\p{L}_][\p{L}\p{M}\p{N}_]*$/u;
const LONGEST_ID = 48;
const SIGN_WORDS: Readonly<Record<string, string>> = { '%': ' pct ', '#': ' num ', '&': ' and ' };

function idFrom(header: string): string {
  if (foldCase(header) === ID_COLUMN) return 'source_id';
  if (IDENTIFIER.test(header) && header !== '__proto__') return header;
  const words = foldCase(header.normalize('NFKC'))
    .replace(/[%#&]/g, (sign) => SIGN_WORDS[sign])
    .replace(/['’]/g, '')
    .match(/[\p{L}\p{M}\p{N}]+/gu);
  const id = [...(words?.join('_') ?? 'column')].slice(0, LONGEST_ID).join('').replace(/_$/, '');
  return IDENTIFIER.test(id) && id !== ID_COLUMN ? id : `col_${id}`;
}

/**
 * An id and a header for each name, of which the first stands in the column `left`. `Body Mass (g)` gets the id `body_mass_g`, a name that is an identifier
 * is its own id, and no id can be mistaken for another column's id or header.
 */
export function nameColumns(names: readonly string[], left = 0): { id: string; header: string }[] {
  const headers = names.map((name, at) => composed(withoutOuterSpaces(name)) || `Column ${columnLetters(left + at)}`);
  const firstWith = new Map(headers.map((header, at) => [foldCase(header), at] as const).reverse());
  const taken = new Set<string>();
  const lastSuffix = new Map<string, number>();
  return headers.map((header, at) => {
    const wanted = idFrom(header);
    let [id, suffix] = [wanted, lastSuffix.get(wanted) ?? 1];
    while (taken.has(foldCase(id)) || (firstWith.get(foldCase(id)) ?? at) !== at) id = `${wanted}_${++suffix}`;
    lastSuffix.set(wanted, suffix);
    taken.add(foldCase(id));
    return { id, header };
  });
}
