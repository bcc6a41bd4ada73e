import type { CellError, Scalar } from '../../values/scalar.js';
import { isDryRun } from '../dry-run.js';
import { TextIndex } from './text-index.js';

export const BLANK_CODE = 0;
export const FALSE_CODE = 1;
export const TRUE_CODE = 2;

/** Up to here the engine's own `Map` is quicker than a {@link TextIndex}, and no larger. */
const FEW_VALUES = 16_384;

/** Any value that isn't a number. */
export type Coded = Exclude<Scalar, number>;

/** Less than this of overwritten values isn't worth a look at every cell. */
const SPARE_BYTES = 2 ** 18;

/** Roughly the memory that a value takes in a dictionary. */
export function bytesOfValue(value: Coded): number {
  if (value === null || typeof value === 'boolean') return 0;
  return 32 + (typeof value === 'string' ? 2 * value.length : 0);
}

/**
 * Gives each distinct value that isn't a number a small code. It only grows, and every version of a column shares
 * it, so it can hold values that no cell has (or that the reader may not see): reach it through cells' codes only.
 * When most of it is such values, the next version of the column moves to a smaller one.
 */
export class Dictionary {
  #values: Coded[] = [null, false, true];
  /** The codes of errors, and of texts until they are many. */
  #few?: Map<string | CellError, number>;
  #many?: TextIndex;
  #hasErrors = false;
  #longest = 0;
  #bytes = 0;
  /** How much of that is known to have been in cells at one time. */
  #bytesInUse = 0;
  /** For a dry run's copy: the dictionary that knows the first `size` codes. */
  #original?: { readonly dictionary: Dictionary; readonly size: number };
  readonly #isOfDryRun = isDryRun();

  /** `keep` gives the string to store for a new text. */
  constructor(private readonly keep = (text: string): string => text) {}

  /** The value of each code. */
  get values(): readonly Coded[] {
    return this.#values;
  }

  get size(): number {
    return this.#values.length;
  }

  /** No text in it is longer than this. */
  get longest(): number {
    return this.#longest;
  }

  /** Roughly the memory that its values take. */
  get bytes(): number {
    return this.#bytes;
  }

  /** Whether it has grown so much that it is time for {@link shrunk}. */
  get isOvergrown(): boolean {
    return this.#bytes > 3 * this.#bytesInUse + SPARE_BYTES;
  }

  /** False rules errors out without a look at any cell. */
  get mayHoldErrors(): boolean {
    return this.#hasErrors;
  }

  /** The code of a value, which is added if it is new. */
  codeOf(value: Coded): number {
    if (value === null || typeof value === 'boolean')
      return value === null ? BLANK_CODE : value ? TRUE_CODE : FALSE_CODE;
    const inherited = this.#original ? this.#inheritedCode(value) : -1;
    if (inherited >= 0) return inherited;
    if (this.#many && typeof value === 'string') return this.#codeIn(this.#many, value);
    return this.#few?.get(value) ?? this.#addToFew(value);
  }

  /** Whether a write has to go to a {@link copy}, because it is a dry run's and real versions share this one. */
  get isReadOnly(): boolean {
    return isDryRun() && !this.#isOfDryRun;
  }

  /**
   * The dictionary to code results by that are bound for this one's column: itself, if it can, which spares coding them
   * twice. Work that comes to nothing leaves its texts behind, so an overgrown one takes no more.
   */
  forResults(): Dictionary {
    return this.isReadOnly || this.isOvergrown ? new Dictionary() : this;
  }

  /** Whether it has all the codes of another, which it is or is a copy of. */
  extends(other: Dictionary): boolean {
    return this === other || (this.#original?.dictionary === other && this.#original.size === other.size);
  }

  /**
   * A dictionary of only the values that are marked in `codes`, which then holds the new code of each. There is none if
   * it would be more than half the size.
   */
  shrunk(codes: Uint32Array): Dictionary | undefined {
    const values = this.#values;
    let inUse = this.#bytes;
    for (let code = TRUE_CODE + 1; code < codes.length; code++)
      if (codes[code] === 0) inUse -= bytesOfValue(values[code]);
    if (2 * inUse > this.#bytes) return void (this.#bytesInUse = inUse);
    const smaller = new Dictionary(this.keep);
    const index = this.#original ? undefined : this.#many;
    codes.set([BLANK_CODE, FALSE_CODE, TRUE_CODE]);
    for (let code = TRUE_CODE + 1; code < codes.length; code++) {
      if (codes[code] === 0) continue;
      const value = values[code];
      codes[code] = index && typeof value === 'string' ? smaller.#values.push(value) - 1 : smaller.codeOf(value);
    }
    if (index) smaller.#many = index.moved(codes, smaller.size, smaller.#textReader());
    [smaller.#longest, smaller.#bytes, smaller.#bytesInUse] = [this.#longest, inUse, inUse];
    return smaller;
  }

  /** A dictionary with the same codes so far, which grows apart. */
  copy(): Dictionary {
    const copy = new Dictionary(this.keep);
    [copy.#values, copy.#hasErrors] = [this.#values.slice(), this.#hasErrors];
    [copy.#longest, copy.#bytes, copy.#bytesInUse] = [this.#longest, this.#bytes, this.#bytesInUse];
    copy.#original = { dictionary: this, size: this.size };
    return copy;
  }

  /** Whether {@link codesOf} is by now quicker than {@link codeOf} for each value. */
  get prefersBatches(): boolean {
    return this.#many !== undefined;
  }

  /** {@link codeOf} for about a chunk of values. A number gets the blank code. */
  codesOf(values: readonly Scalar[]): Int32Array {
    const index = this.#many;
    if (index && !this.#original) {
      return index.findAll(values, (i, hash) => {
        const value = values[i];
        return typeof value === 'string' ? this.#codeIn(index, value, hash) : this.#codeBeside(value);
      });
    }
    const codes = new Int32Array(values.length);
    for (let i = 0; i < values.length; i++) codes[i] = this.#codeBeside(values[i]);
    return codes;
  }

  /** {@link codesOf} for cells that the column holds already. */
  codesOfLoaded(values: readonly Scalar[]): Int32Array {
    const before = this.#bytes;
    const codes = this.codesOf(values);
    this.#bytesInUse += this.#bytes - before;
    return codes;
  }

  #inheritedCode(value: string | CellError): number {
    if (!this.#original) return -1;
    const { dictionary, size } = this.#original;
    const own =
      dictionary.#many && typeof value === 'string'
        ? dictionary.#many.find(value)
        : (dictionary.#few?.get(value) ?? -1);
    const code = own >= 0 ? own : dictionary.#inheritedCode(value);
    return code < size ? code : -1;
  }

  #codeBeside(value: Scalar): number {
    return typeof value === 'number' ? BLANK_CODE : this.codeOf(value);
  }

  #codeIn(index: TextIndex, text: string, hash?: number): number {
    const next = this.#values.length;
    const code = index.findOrAdd(text, next, hash);
    if (code === next) this.#add(this.keep(text));
    return code;
  }

  #add(value: string | CellError): number {
    this.#bytes += bytesOfValue(value);
    if (typeof value === 'string' && value.length > this.#longest) this.#longest = value.length;
    return this.#values.push(value) - 1;
  }

  /** Made apart from other work, so that it keeps nothing else alive. */
  #textReader(): (code: number) => string {
    return (code) => this.#values[code] as string;
  }

  #addToFew(value: string | CellError): number {
    const kept = typeof value === 'string' ? this.keep(value) : value;
    const code = this.#add(kept);
    const few = (this.#few ??= new Map<string | CellError, number>()).set(kept, code);
    this.#hasErrors ||= typeof value !== 'string';
    if (few.size > FEW_VALUES && !this.#many) this.#indexTexts(few);
    return code;
  }

  #indexTexts(few: Map<string | CellError, number>): void {
    this.#many = new TextIndex(this.#textReader(), 4 * FEW_VALUES);
    this.#few = new Map();
    for (const [value, code] of few) {
      if (typeof value === 'string') this.#many.findOrAdd(value, code);
      else this.#few.set(value, code);
    }
  }
}
