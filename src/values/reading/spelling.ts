import { readDate } from './dates.js';
import { ACCOUNTING_ZERO, isCode, readNumber } from './numbers.js';

const MISSING =
  /^(?:[-–—.?:]*|n\.?\/?a\.?|#n\/a|nan|null|none|nil|n\.?d\.?|k\.a\.|\\n|missing|unknown|tbd|#[a-z/0]+[!?])$/i;
const BARE_NUMBER = /^-?\d+(?:\.\d+)?$/;
/** Spreadsheets write these two words in their own language. */
const BOOLEAN = /^(?:(true|wahr|vrai|verdadero|verdadeiro|vero|waar|истина)|false|falsch|faux|falso|onwaar|ложь)$/i;
const WIDE_OR_UNSEEN = /[\u00A0\u2009\u202F\u3000\uFF01-\uFF5E\uFFE5]|([\u061C\u200B\u200E\u200F\u202A-\u202E])/g;

/** Text in the form that numbers and dates are read from: trimmed, with ordinary spaces and digits and no unseen marks. */
export function plainForm(text: string): string {
  return text.replace(WIDE_OR_UNSEEN, (character, unseen) => (unseen ? '' : character.normalize('NFKC'))).trim();
}

/** Whether the plain form is one of the usual ways to write "no value". */
export function isMissing(plain: string): boolean {
  return plain.length < 12 && MISSING.test(plain);
}

/** False for what is surely no number or date: words, and ids such as `S0012345`. */
export function mayBeFigures(plain: string): boolean {
  return /\d/.test(plain) ? !/^[A-Z][-_]?\d+$/.test(plain) : ACCOUNTING_ZERO.test(plain);
}

/** `true` and `false` in any case. */
export function readBoolean(plain: string): boolean | undefined {
  const match = BOOLEAN.exec(plain);
  return match ? match[1] !== undefined : undefined;
}

export type SpellingKind = 'blank' | 'missing' | 'number' | 'date' | 'boolean' | 'label';

/** What a text looks like by itself, which is enough to tell a header or a note from data. */
export function kindOf(text: string | undefined): SpellingKind {
  const plain = plainForm(text ?? '');
  if (plain === '') return 'blank';
  if (isMissing(plain)) return 'missing';
  if (!mayBeFigures(plain)) return readBoolean(plain) === undefined ? 'label' : 'boolean';
  if (BARE_NUMBER.test(plain)) return 'number';
  if (readDate(plain, 'day-first') || readDate(plain, 'month-first')) return 'date';
  return isCode(plain) || readNumber(plain, '.') || readNumber(plain, ',') ? 'number' : 'label';
}

/** Whether the kind is one that a column of it would be read as, and not left as text. */
export function isTyped(kind: SpellingKind | undefined): boolean {
  return kind === 'number' || kind === 'date' || kind === 'boolean';
}
