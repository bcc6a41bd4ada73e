import { fail } from '../base/failure.js';
import { readRowFormula, resultType } from '../formula/expression.js';
import type { FormulaScope } from '../formula/scope.js';
import { findColumn, requireColumn } from '../store/lookup.js';
import { ID_COLUMN } from '../store/tables/table.js';
import { foldCase } from '../values/compare.js';
import { quote, unusedName } from '../values/names.js';
import { isDateType } from '../values/scalar.js';
import { aggregateType } from './group/aggregate.js';
import { bucketType } from './group/bucket.js';
import type { Field, FieldInput, Measure, MeasureInput, Term } from './query-types.js';

/** Hands out the names of a result's columns, each once. */
export class OutputNames {
  readonly #taken = new Set<string>();

  /** The name that the caller chose, else the first of the suggestions that is free. */
  claim(chosen: string | undefined, ...suggestions: string[]): string {
    const isTaken = (name: string): boolean => this.#taken.has(foldCase(name));
    if (chosen && isTaken(chosen)) {
      fail('invalid_argument', `Two columns of the result are named ${quote(chosen)}. Give each its own "as".`);
    }
    const name = chosen || (suggestions.find((other) => !isTaken(other)) ?? unusedName(suggestions[0], isTaken));
    this.#taken.add(foldCase(name));
    return name;
  }
}

/** Checks a column or a formula. A name that no column has and that starts with "=" is a formula. */
export function planTerm(scope: FormulaScope, { column, formula }: { column?: string; formula?: string }): Term {
  if (column !== undefined && formula !== undefined) fail('invalid_argument', 'Give a column or a formula, not both.');
  const text = column ?? formula ?? fail('invalid_argument', 'Give a column or a formula.');
  const isNamed = column !== undefined && findColumn(scope.table.columns, column) !== undefined;
  if (formula !== undefined || (!isNamed && text.startsWith('='))) {
    return { kind: 'formula', formula: readRowFormula(text, scope), type: resultType(text, scope) ?? 'any' };
  }
  if (!isNamed && text === ID_COLUMN) return { kind: 'rowId', type: 'any' };
  const { id, type } = requireColumn(scope.table, text);
  return { kind: 'column', columnId: id, type };
}

/** What a term is called in names and messages. */
export function termName(term: Term): string {
  return term.kind === 'column' ? term.columnId : term.kind === 'rowId' ? ID_COLUMN : 'value';
}

/** Checks a selected column or a grouping key. */
export function planField(scope: FormulaScope, input: FieldInput, names: OutputNames = new OutputNames()): Field {
  const { as, bucket, ...source } =
    typeof input === 'string' ? ({ column: input } as Exclude<FieldInput, string>) : input;
  const term = planTerm(scope, source);
  const name = termName(term);
  if (bucket === undefined) return { name: names.claim(as, name), type: term.type, term };
  const isByWidth = typeof bucket === 'number';
  const suits = isByWidth ? term.type === 'number' : isDateType(term.type);
  if (!suits && term.type !== 'any' && (term.kind !== 'formula' || term.type !== 'number')) {
    const needed = isByWidth ? 'numbers' : 'dates';
    const advice = isDateType(term.type) ? 'Use day, week, month, quarter or year.' : 'Convert the column first.';
    fail(
      'invalid_argument',
      `The bucket ${quote(bucket)} needs ${needed}, and ${quote(name)} is ${term.type}. ${advice}`,
    );
  }
  if (isByWidth && !(bucket > 0)) fail('invalid_argument', 'A bucket of numbers needs a width above 0.');
  return { name: names.claim(as, name, `${name}_${bucket}`), type: bucketType(bucket), term, bucket };
}

/** Checks an aggregate. */
export function planMeasure(scope: FormulaScope, input: MeasureInput, names: OutputNames): Measure {
  const { p, as, formula } = input;
  const isShare = input.fn === 'share';
  const hasTerm = formula !== undefined || (input.column !== undefined && input.column !== '*');
  const fn = input.fn === 'share' ? (hasTerm ? 'sum' : 'count') : input.fn;
  if (!hasTerm && fn !== 'count') fail('invalid_argument', `The aggregate ${quote(fn)} needs a column or a formula.`);
  if (fn === 'percentile' ? !(p !== undefined && p >= 0 && p <= 1) : p !== undefined) {
    fail('invalid_argument', 'The aggregate "percentile", and no other, takes p from 0 to 1, such as 0.9.');
  }
  const term = hasTerm ? planTerm(scope, input) : undefined;
  if (term && fn === 'sum' && isDateType(term.type)) {
    fail('invalid_argument', `${quote(termName(term))} holds dates, which have no sum. Use min, max or count.`);
  }
  const name = names.claim(as, term && term.kind !== 'formula' ? `${input.fn}_${termName(term)}` : input.fn);
  return { name, type: aggregateType(fn, term?.type ?? 'number'), fn, term, fraction: p, isShare };
}
