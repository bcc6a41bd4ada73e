// The ids, headers and number formats of a pivot's columns.

import type { FormulaScope } from '../../formula/scope.js';
import { FIRST_CELL } from '../../formula/syntax/area-reference.js';
import { rewriteTokens, tokenize } from '../../formula/syntax/tokenize.js';
import { notationOf, usualFormat } from '../../store/cell-style.js';
import { columnById, findColumn } from '../../store/lookup.js';
import { aggregateName } from '../../values/aggregate-names.js';
import type { Scalar } from '../../values/scalar.js';
import { displayText } from '../../values/text.js';
import { OutputNames, planField, planMeasure } from '../plan-fields.js';
import type { Field, FieldInput, Measure, MeasureInput, Output, Term } from '../query-types.js';

export const TOTAL = 'Total';
export const BLANK = '(blank)';

/** A column of a pivot. Programs know it by its `name`, and people read its `header`. */
export interface Heading extends Output {
  readonly header: string;
  readonly format?: string;
}

export interface PlannedPivot {
  readonly rows: readonly (Field & Heading)[];
  readonly columns: readonly (Field & Heading)[];
  readonly measures: readonly (Measure & Heading)[];
  /** The columns of values: each measure under each combination of column keys, and then under the total. */
  readonly headings: (across: readonly (readonly Scalar[])[], hasTotal: boolean) => Heading[];
}

function subjectOf(term: Term, { table }: FormulaScope): string {
  if (term.kind !== 'formula') return (term.kind === 'column' && columnById(table, term.columnId)?.header) || 'id';
  return rewriteTokens(tokenize(term.formula, FIRST_CELL), (token) =>
    token.kind === 'columns' ? findColumn(table.columns, token.reference.columns[0] ?? '')?.header : undefined,
  ).replace(/^=/, '');
}

function formatOf(term: Term | undefined, { table }: FormulaScope): string | undefined {
  const column = term?.kind === 'column' ? columnById(table, term.columnId) : undefined;
  return column && usualFormat(table, column);
}

function headedKey(field: Field, input: FieldInput, scope: FormulaScope): Field & Heading {
  const { term, bucket, type, name } = field;
  const chosen = typeof input === 'string' ? undefined : input.as;
  const subject = term.kind === 'formula' ? name : subjectOf(term, scope);
  // 1910 and 1920 would read as single years.
  const header = chosen || (typeof bucket === 'number' ? `${subject} (by ${bucket})` : subject);
  const isRepeat = !chosen && term.kind === 'column' && name !== term.columnId && typeof bucket === 'string';
  const format = type === term.type ? formatOf(term, scope) : undefined;
  return { ...field, header: isRepeat ? `${subject} (${bucket})` : header, format };
}

function headedMeasure(measure: Measure, { fn, p, as }: MeasureInput, scope: FormulaScope): Measure & Heading {
  const { term, isShare } = measure;
  const header =
    as || aggregateName(p === undefined ? fn : `${fn} ${+(p * 100).toFixed(6)}`, term && subjectOf(term, scope));
  const format = isShare ? '0.0%' : measure.fn.startsWith('count') ? undefined : formatOf(term, scope);
  return { ...measure, header, format };
}

/** Checks a pivot's keys and measures, and names them. */
export function planPivot(
  scope: FormulaScope,
  spec: Record<'rows' | 'columns', readonly FieldInput[]> & { readonly values: readonly MeasureInput[] },
): PlannedPivot {
  const names = new OutputNames();
  const rows = spec.rows.map((input) => headedKey(planField(scope, input, names), input, scope));
  const columns = spec.columns.map((input) => headedKey(planField(scope, input), input, scope));
  const measures = spec.values.map((input) => headedMeasure(planMeasure(scope, input, names), input, scope));
  const labelOf = (items: readonly Scalar[], isFormatted: boolean): string =>
    columns
      .map(({ type, format }, i) => {
        const text = displayText(
          items[i],
          notationOf({ type, format: isFormatted ? format : undefined }, scope.workbook),
        );
        // Accounting formats pad their numbers.
        return (isFormatted && typeof items[i] === 'number' ? text.trim() : text) || BLANK;
      })
      .join(' / ');
  const under = (label: string, shown: string): Heading[] =>
    measures.map(({ name, header, type, format }) => ({
      name: names.claim(undefined, measures.length > 1 ? `${label} ${name}` : label),
      header: measures.length > 1 ? `${shown} ${header}` : shown,
      type,
      format,
    }));
  const headings: PlannedPivot['headings'] = (across, hasTotal) =>
    columns.length === 0
      ? [...measures]
      : [
          ...across.flatMap((items) => under(labelOf(items, false), labelOf(items, true))),
          ...(hasTotal ? under(TOTAL, TOTAL) : []),
        ];
  return { rows, columns, measures, headings };
}
