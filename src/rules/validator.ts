import type { AnchoredFormula } from '../formula/anchored.js';
import { numberFromText, toText } from '../formula/coerce.js';
import { Range } from '../formula/evaluate/range.js';
import { Grid } from '../formula/grid.js';
import type { SheetScope } from '../formula/scope.js';
import type { Anchor } from '../formula/syntax/area-reference.js';
import { notationAt, notationOf, numberFormatAt } from '../store/cell-style.js';
import type { RuleOperator, Validation } from '../store/looks/rules.js';
import { columnAt } from '../store/tables/table.js';
import { foldCase } from '../values/compare.js';
import { nearestNames, quote } from '../values/names.js';
import { ERRORS, isError, type Scalar } from '../values/scalar.js';
import { editText } from '../values/reading/edit-text.js';
import { displayText } from '../values/text.js';
import { formulasOf } from './anchors.js';
import { compares, isTrue, takesTwoValues } from './comparison.js';
import { itemsOf } from './literals.js';

/** `private` where the answer rests on cells that the reader may not see. */
export type Verdict = 'passes' | 'fails' | 'private';

const RELATIONS: Readonly<Record<RuleOperator, string>> = {
  between: 'between',
  notBetween: 'not between',
  equal: 'equal to',
  notEqual: 'other than',
  greaterThan: 'greater than',
  greaterThanOrEqual: 'of at least',
  lessThan: 'less than',
  lessThanOrEqual: 'of at most',
};
const SUBJECTS: Partial<Record<Validation['type'], [noun: string, format?: string]>> = {
  whole: ['a whole number'],
  decimal: ['a number'],
  date: ['a date', 'yyyy-mm-dd'],
  time: ['a time', 'hh:mm'],
  textLength: ['text with a length'],
};

/** A list's items. As in Excel, case matters only where they are written out in the rule. */
class List {
  /** Each as it would be typed. */
  readonly texts: string[] = [];
  readonly #keys = new Set<Scalar>();
  readonly #matchesCase: boolean;

  constructor(source: Scalar | Grid, { workbook }: SheetScope) {
    this.#matchesCase = !(source instanceof Grid);
    const add = (value: Scalar, text = String(toText(value))): void => {
      if (value === null || value === '' || isError(value) || this.#keys.has(this.#keyOf(value))) return;
      this.texts.push(text);
      this.#keys.add(this.#keyOf(value));
      // Picking "1" or "50%" enters a number.
      if (typeof value === 'string') this.#keys.add(numberFromText(value) ?? null);
    };
    if (!(source instanceof Grid)) for (const item of itemsOf(String(toText(source)))) add(item);
    else if (!(source instanceof Range)) source.withoutRepeats().forEach((value) => add(value));
    else {
      source.forEach((value, row, column) => {
        if (typeof value !== 'number') return add(value);
        const slot = source.sheet.order.slotAt(source.top + row);
        add(value, editText(value, notationAt(columnAt(source.sheet, source.left + column, slot), slot, workbook)));
      });
    }
  }

  has(value: Scalar): boolean {
    return this.#keys.has(this.#keyOf(value)) || (typeof value === 'string' && this.texts.includes(value));
  }

  #keyOf(value: Scalar): Scalar {
    if (typeof value !== 'string' && typeof value !== 'boolean') return value;
    const text = String(value);
    return this.#matchesCase && !/^(?:true|false)$/i.test(text) ? text : foldCase(text);
  }
}

/** One validation on one version of a workbook. */
export class Validator {
  readonly #formulas: readonly AnchoredFormula[];
  #latest?: { readonly source: Scalar | Grid; readonly list: List };

  constructor(
    readonly rule: Validation,
    readonly scope: SheetScope,
  ) {
    this.#formulas = formulasOf(rule, scope);
  }

  /** Emptying a cell always passes, as does all where the rule can't be worked out here. */
  judge(cell: Anchor, value: Scalar): Verdict {
    const { type, operator = 'between', allowsBlank } = this.rule;
    const formulas = this.#formulas;
    if (value === ERRORS.denied) return 'private';
    if (value === null || type === 'none' || formulas.length === 0 || formulas.some((one) => one.isUnusable))
      return 'passes';
    const verdict = (passes: boolean): Verdict => (passes ? 'passes' : 'fails');
    if (type === 'list') {
      const list = this.#listAt(cell);
      return list === ERRORS.denied ? 'private' : verdict(!(list instanceof List) || list.has(value));
    }
    const results = this.#boundsAt(cell);
    if (results.includes(ERRORS.denied)) return 'private';
    if (type === 'custom') return verdict(isTrue(results[0]));
    if (allowsBlank && results.includes(null)) return 'passes';
    const number = type === 'textLength' && !isError(value) ? String(toText(value)).length : value;
    if (typeof number !== 'number' || (type === 'whole' && !Number.isInteger(number))) return 'fails';
    return verdict(compares(number, operator, results));
  }

  /** What a list offers in a cell. */
  choicesAt(cell: Anchor): readonly string[] {
    const list = this.rule.type === 'list' ? this.#listAt(cell) : null;
    return list instanceof List ? list.texts : [];
  }

  /** Says why a value fails: in the rule's own words if it has any, and then by what it allows. */
  explain(cell: Anchor, value: Scalar): string {
    const { errorTitle, error } = this.rule;
    const own = [errorTitle, error].filter(Boolean).join(': ').trim();
    return [own.replace(/[\p{L}\p{N}]$/u, '$&.'), this.#requirement(cell, value)].filter(Boolean).join(' ');
  }

  #requirement(cell: Anchor, value: Scalar): string {
    const { type, operator = 'between', error, formulas = [] } = this.rule;
    if (type === 'list') {
      const choices = this.choicesAt(cell);
      const nearest = choices.length > 12 ? nearestNames(String(value), choices, 12) : choices;
      return `Choose from its list${choices.length > 12 ? ', such as' : ':'} ${nearest.map(quote).join(', ')}.`;
    }
    const [noun, format] = SUBJECTS[type] ?? [];
    if (!noun) return error ? '' : `The value must make ${formulas[0]} true, as written for ${this.rule.ranges[0]}.`;
    const { workbook, sheet } = this.scope;
    const column = type === 'decimal' && cell.row < sheet.order.count ? sheet.columns.at(cell.column) : undefined;
    // In a cell of percentages, someone who is told 0.2 and types it gets 0.2%.
    const own = column && numberFormatAt(column, sheet.order.slotAt(cell.row));
    const notation = notationOf({ type: 'any', format: format ?? own }, workbook);
    const bounds = this.#boundsAt(cell).map((bound) => (own ? editText : displayText)(bound ?? 0, notation));
    return `Enter ${noun} ${RELATIONS[operator]} ${bounds.join(' and ')}.`;
  }

  #boundsAt(cell: Anchor): Scalar[] {
    const { type, operator = 'between' } = this.rule;
    const count = type !== 'custom' && takesTwoValues(operator) ? 2 : 1;
    return this.#formulas.slice(0, count).map((formula) => formula.valueAt(cell));
  }

  #listAt(cell: Anchor): List | Scalar {
    const read = (source: Scalar | Grid): List | Scalar => {
      if (isError(source)) return source;
      if (this.#latest?.source !== source) this.#latest = { source, list: new List(source, this.scope) };
      return this.#latest.list;
    };
    return this.#formulas.at(0)?.readAt(cell, read) ?? null;
  }
}
