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

/**
 * Gives each distinct value that isn't a number a small code. It only grows, and every version of a column shares
 * it, so it can hold values that no cell has (or that the reader may not see): reach it through cells' codes only.
 */
export class Dictionary {
  #values: Coded[] = [null, false, true];
  /** The codes of errors, and of texts until they are many. */
  #few?: Map<string | CellError, number>;
  #many?: TextIndex;
  #hasErrors = false;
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

  /** A dictionary with the same codes so far, which grows apart. */
  copy(): Dictionary {
    const copy = new Dictionary(this.keep);
    [copy.#values, copy.#hasErrors] = [this.#values.slice(), this.#hasErrors];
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
    if (code === next) this.#values.push(this.keep(text));
    return code;
  }

  #addToFew(value: string | CellError): number {
    const kept = typeof value === 'string' ? this.keep(value) : value;
    const code = this.#values.push(kept) - 1;
    const few = (this.#few ??= new Map<string | CellError, number>()).set(kept, code);
    this.#hasErrors ||= typeof value !== 'string';
    if (few.size > FEW_VALUES && !this.#many) this.#indexTexts(few);
    return code;
  }

  #indexTexts(few: Map<string | CellError, number>): void {
    this.#many = new TextIndex((code) => this.#values[code] as string, 4 * FEW_VALUES);
    this.#few = new Map();
    for (const [value, code] of few) {
      if (typeof value === 'string') this.#many.findOrAdd(value, code);
      else this.#few.set(value, code);
    }
  }
}
