import { fail } from '../../base/failure.js';
import { checkLimit } from '../../base/limits.js';
import type { FormulaScope } from '../../formula/scope.js';
import type { PivotSpec, PivotTable } from '../../query/group/pivot.js';
import { TOTAL, planPivot } from '../../query/pivot/headings.js';
import { itemOrder } from '../../query/pivot/item-order.js';
import type { Field, FieldInput, QueryInput } from '../../query/query-types.js';
import { groupPath } from '../../query/view/outline.js';
import { buildCells } from '../../store/vectors/cells.js';
import { toScalar } from '../../values/convert.js';
import type { Value } from '../../values/scalar.js';
import type { QueryRequest, TableSource } from '../source.js';

/** What a pivot needs of the link to its table. */
export interface QueryLink {
  readonly source: TableSource;
  checked(scope: FormulaScope, input: QueryInput): { request: QueryRequest };
}

const pathOf = (keys: readonly Value[]): string => groupPath(keys.map((key) => toScalar(key, 'any')));

/** Has the database compute a pivot. Totals come from the rows themselves, each by a query of its own. */
export async function computeTablePivot(link: QueryLink, scope: FormulaScope, spec: PivotSpec): Promise<PivotTable> {
  const { rows: down, columns: across, values: aggregate, where, totals } = spec;
  const { rows: rowFields, columns: columnFields, measures, headings } = planPivot(scope, spec);
  const asked = new Map<string, Promise<Value[][]>>();
  const ask = async (groupBy: readonly FieldInput[]): Promise<Value[][]> => {
    const { request } = link.checked(scope, { where, groupBy, aggregate });
    const { rows, truncated, total } = await link.source.query(request);
    if (truncated)
      fail('limit_exceeded', `The pivot has ${total} groups, more than the server gives. Use a bucket or a condition.`);
    return rows;
  };
  // With keys on one side only, two of the four queries are the other two.
  const summary = (groupBy: readonly FieldInput[]): Promise<Value[][]> => {
    const key = JSON.stringify(groupBy);
    if (!asked.has(key)) asked.set(key, ask(groupBy));
    return asked.get(key) as Promise<Value[][]>;
  };
  const [pairs, rowTotals, columnTotals, [grand]] = await Promise.all(
    [[...down, ...across], down, across, []].map(summary),
  );
  const inOrder = (lines: Value[][], fields: readonly Field[]): Value[][] => {
    const keys = fields.map(({ type }, i) => ({
      type,
      cells: buildCells(lines.length, (at) => toScalar(lines[at][i], type)),
    }));
    return Array.from(itemOrder(lines.length, keys, scope.workbook.locale), (at) => lines[at]);
  };
  const [byRow, byColumn] = [inOrder(rowTotals, rowFields), inOrder(columnTotals, columnFields)];
  checkLimit('columnsInPivot', byColumn.length * measures.length, 'Put the key with more values in rows.');

  const cells = new Map(pairs.map((row) => [pathOf(row.slice(0, -measures.length)), row.slice(-measures.length)]));
  const hasTotalColumn = totals && across.length > 0;
  const line = (labels: Value[], at: (column: Value[]) => Value[] | undefined, total: Value[]): Value[] => [
    ...labels,
    ...byColumn.flatMap((column) => at(column) ?? measures.map(() => null)),
    ...(hasTotalColumn ? total.slice(-measures.length) : []),
  ];
  const rows = byRow.map((row) => {
    const keys = row.slice(0, down.length);
    return line(keys, (column) => cells.get(pathOf([...keys, ...column.slice(0, across.length)])), row);
  });
  const hasTotals = totals && down.length > 0;
  const totalLabels = down.map((_, i) => (i === 0 ? TOTAL : null));
  if (hasTotals) rows.push(line(totalLabels, (column) => column.slice(across.length), grand));

  const items = byColumn.map((column) => columnFields.map(({ type }, i) => toScalar(column[i], type)));
  const columns = [...rowFields, ...headings(items, hasTotalColumn)].map((heading, i) => ({
    ...heading,
    cells: buildCells(rows.length, (row) => toScalar(rows[row][i], heading.type)),
  }));
  return { columns, hasTotals, notes: [] };
}
