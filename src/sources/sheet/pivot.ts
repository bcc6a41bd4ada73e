import { fail } from '../../base/failure.js';
import { checkLimit } from '../../base/limits.js';
import type { FormulaScope } from '../../formula/scope.js';
import type { PivotSpec, PivotTable } from '../../query/group/pivot.js';
import { OutputNames, planField, planMeasure } from '../../query/plan-fields.js';
import type { FieldInput } from '../../query/query-types.js';
import { groupPath } from '../../query/view/outline.js';
import { buildCells } from '../../store/vectors/cells.js';
import { toScalar } from '../../values/convert.js';
import type { Value } from '../../values/scalar.js';
import { displayText } from '../../values/text.js';
import type { TableLink } from './table-link.js';

const TOTAL = 'Total';
const BLANK = '(blank)';

const pathOf = (keys: readonly Value[]): string => groupPath(keys.map((key) => toScalar(key, 'any')));

/** Has the database compute a pivot. Totals come from the rows themselves, each by a query of its own. */
export async function computeTablePivot(link: TableLink, scope: FormulaScope, spec: PivotSpec): Promise<PivotTable> {
  const { rows: down, columns: across, values: aggregate, where, totals } = spec;
  const names = new OutputNames();
  const rowFields = down.map((field) => planField(scope, field, names));
  const columnFields = across.map((field) => planField(scope, field));
  const measures = aggregate.map((measure) => planMeasure(scope, measure, names));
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
  const [pairs, byRow, byColumn, [grand]] = await Promise.all([[...down, ...across], down, across, []].map(summary));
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

  const { locale } = scope.workbook;
  const labelOf = (column: Value[]): string =>
    columnFields.map(({ type }, i) => displayText(toScalar(column[i], type), { type, locale }) || BLANK).join(' / ');
  const headed = [...byColumn.map(labelOf), ...(hasTotalColumn ? [TOTAL] : [])].flatMap((label) =>
    measures.map((origin) => {
      const heading = measures.length > 1 ? `${label} ${origin.name}` : label;
      return { name: across.length === 0 ? origin.name : names.claim(undefined, heading), origin };
    }),
  );
  const columns = [...rowFields.map((origin) => ({ name: origin.name, origin })), ...headed].map(
    ({ name, origin }, i) => {
      const { type } = origin;
      return { name, type, origin, cells: buildCells(rows.length, (row) => toScalar(rows[row][i], type)) };
    },
  );
  return { columns, hasTotals, notes: [] };
}
