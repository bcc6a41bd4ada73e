import { fail } from '../../base/failure.js';
import { columnsUsedBy, withColumnIds } from '../../formula/expression.js';
import type { FormulaScope } from '../../formula/scope.js';
import { readBeyondRow } from '../../formula/syntax/own-row.js';
import type { PivotSpec } from '../../query/group/pivot.js';
import { planTerm } from '../../query/plan-fields.js';
import type { FieldInput } from '../../query/query-types.js';
import { leavesOf, whereWithIds } from '../../query/filter/where-ids.js';
import { quote } from '../../values/names.js';
import type { PivotObject } from './pivot-object.js';

/** A pivot knows when it is stale, and whether it is private, only because all that it reads is in its source's row. */
function checkReadsOwnRow(formula: string): void {
  const outside = readBeyondRow(formula);
  if (!outside) return;
  const advice = 'Put the formula in a column, and use that.';
  fail(
    'invalid_argument',
    `The formulas of a pivot or a chart can read only their own row, as in [@price], and not ${quote(outside.text)}. ${advice}`,
  );
}

/** The query of a pivot or a chart as it is kept, with columns named by id so that it outlives new headers. */
export function saveQuery(
  scope: FormulaScope,
  { rows, columns, values, where, totals }: PivotSpec,
): Pick<PivotObject, 'spec' | 'columnIds'> {
  const columnIds = new Set<string>();
  const noteFormula = (formula: string): void => {
    checkReadsOwnRow(formula);
    for (const id of columnsUsedBy(formula, scope)) columnIds.add(id);
  };
  const withIds = <T extends { column?: string; formula?: string }>(input: T): T => {
    if (input.formula === undefined && (input.column ?? '*') === '*') return input;
    const term = planTerm(scope, input);
    if (term.kind === 'rowId') return input;
    if (term.kind === 'column') {
      columnIds.add(term.columnId);
      return { ...input, column: term.columnId };
    }
    noteFormula(term.formula);
    return { ...input, column: undefined, formula: withColumnIds(term.formula, scope) };
  };
  const keyWithIds = (key: FieldInput): FieldInput => withIds(typeof key === 'string' ? { column: key } : key);
  const condition = where === undefined ? undefined : whereWithIds(scope, where);
  for (const leaf of condition === undefined ? [] : leavesOf(condition)) {
    if (typeof leaf === 'string') noteFormula(leaf);
    else columnIds.add(leaf.column);
  }
  const spec = {
    rows: rows.map(keyWithIds),
    columns: columns.map(keyWithIds),
    values: values.map(withIds),
    where: condition,
    totals,
  };
  return { spec, columnIds: [...columnIds] };
}

export function definePivot(scope: FormulaScope, spec: PivotSpec): PivotObject {
  return { id: 'pivot', kind: 'pivot', computesSheet: true, tableId: scope.table.id, ...saveQuery(scope, spec) };
}
