// Options with values of their own. A cell holds the option's label, as a date's holds a serial number, so that sorting,
// formulas, files and agents need know nothing of them. The host's values are translated where they come and go.

import type { Scalar } from './scalar.js';

/** One of the choices of a column. */
export interface Option {
  readonly value: string | number;
  readonly label: string;
  /** A CSS colour. */
  readonly color?: string;
}

/** Finds options on a server. With `values`, the grid asks for the labels of values that its rows hold. */
export type OptionSearch = (
  search: string,
  request: { readonly values?: readonly Option['value'][]; readonly signal?: AbortSignal },
) => Promise<readonly Option[]>;

export const toOption = (given: string | Option): Option =>
  typeof given === 'string' ? { value: given, label: given } : given;

export function isOption(given: unknown): given is Option {
  const { value, label } = (given ?? {}) as Partial<Option>;
  return typeof label === 'string' && (typeof value === 'string' || typeof value === 'number');
}

/** Which label stands for which value in a column. It only grows, so it serves every version of the workbook. */
export class Labels {
  /** By their text, the host's values that have no label yet. Their cells hold them as they came. */
  readonly unlabelled = new Map<string, Option['value']>();
  readonly #byValue = new Map<string, Option>();
  /** Former labels too, which an undo or a draft can bring back. */
  readonly #byLabel = new Map<Scalar, Option>();

  constructor(
    options: readonly Option[] = [],
    /** Whether cells may hold a value or a former label for which there is, or may be, a label now. */
    public mayBeStale = false,
  ) {
    for (const option of options) this.learn(option);
  }

  /** Gives the option as it is shown. A label stands for one value, so a second "Acme" becomes "Acme (17)". */
  learn({ value, label: given, color }: Option): Option {
    const key = String(value);
    const isTaken = (text: string): boolean =>
      this.unlabelled.has(text) ? text !== key : String(this.#byLabel.get(text)?.value ?? key) !== key;
    let label = given || key;
    while (isTaken(label)) label += ` (${key})`;
    const known = this.#byValue.get(key);
    const option = { value, label, color: color ?? known?.color };
    if (this.unlabelled.delete(key) || (known && known.label !== label)) this.mayBeStale = true;
    this.#byValue.set(key, option);
    this.#byLabel.set(label, option);
    return option;
  }

  /** Takes over the labels of another time that mean nothing else here, since stored cells may hold them. */
  remember(earlier: Labels | undefined): void {
    for (const [label, option] of earlier ? earlier.#byLabel : []) {
      if (this.#byLabel.has(label)) continue;
      this.#byLabel.set(label, option);
      if (!this.#byValue.has(String(option.value))) this.#byValue.set(String(option.value), option);
      this.mayBeStale = true;
    }
  }

  optionOf(cell: Scalar): Option | undefined {
    return this.#byLabel.get(cell);
  }

  /** What a cell holds for a host's value, or for an option that a row brings along. */
  labelOf(given: Option['value'] | Option): Option['value'] {
    if (typeof given === 'object') return this.learn(given).label;
    const label = this.#byValue.get(String(given))?.label;
    if (label !== undefined || given === '' || this.#byLabel.has(given)) return label ?? given;
    this.mayBeStale ||= !this.unlabelled.has(String(given));
    this.unlabelled.set(String(given), given);
    return given;
  }

  /** The present label of what a cell holds. `earlier` says what it meant, if it was written under other labels. */
  relabel(cell: Scalar, earlier: Labels = this): Scalar {
    const value = earlier.optionOf(cell)?.value ?? cell;
    return typeof value === 'string' || typeof value === 'number' ? this.labelOf(value) : value;
  }

  /** The label for what is given by someone who sees labels, and may know a value all the same. */
  entryOf(given: Option['value']): Option['value'] {
    return this.#byLabel.has(given) ? given : (this.#byValue.get(String(given))?.label ?? given);
  }

  /** Former labels come first, so that learning them in this order gives the same again. */
  toJSON(): Option[] {
    const isPresent = ({ value, label }: Option): boolean => this.#byValue.get(String(value))?.label === label;
    return [...this.#byLabel.values()].sort((a, b) => Number(isPresent(a)) - Number(isPresent(b)));
  }
}
