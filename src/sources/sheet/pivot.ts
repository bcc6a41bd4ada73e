import { Failure, fail } from '../../base/failure.js';
import { checkLimit } from '../../base/limits.js';
import { MOST_CELLS_SHOWN, type PivotReport } from '../../operations/analysis/pivot.js';
import type { Context, WriteContext } from '../../operations/define.js';
import { checkSheetName } from '../../operations/sheets/sheets.js';
import type { PivotSpec } from '../../query/group/pivot.js';
import { OutputNames, planField, planMeasure } from '../../query/plan-fields.js';
import { planQuery } from '../../query/plan-query.js';
import type { FieldInput, QueryInput } from '../../query/query-types.js';
import { groupPath } from '../../query/view/outline.js';
import { findSheet } from '../../store/lookup.js';
import { loadSheet } from '../../store/tables/load.js';
import { ID_COLUMN, boundsAt } from '../../store/tables/table.js';
import type { ColumnInput } from '../../store/workbook.js';
import { toScalar } from '../../values/convert.js';
import { unusedName } from '../../values/names.js';
import type { Value } from '../../values/scalar.js';
import { displayText } from '../../values/text.js';
import { ask } from './summaries.js';
import type { TableLink } from './table-link.js';

const TOTAL = 'Total';
const BLANK = '(blank)';

export type PivotInput = Partial<PivotSpec> & { readonly name?: string };

export interface PivotResult {
  readonly columns: ColumnInput[];
  readonly rows: Value[][];
  /** Whether the last row is the Total row. */
  readonly hasTotals: boolean;
}

const pathOf = (keys: readonly Value[]): string => groupPath(keys.map((key) => toScalar(key, 'any')));

/** A pivot is a sheet of plain values, which any agent can read. So it can't be made from what one mustn't. */
function checkIsPublic(link: TableLink, query: QueryInput): void {
  try {
    planQuery(link.agentScope, query);
  } catch (thrown) {
    if (!(thrown instanceof Failure) || thrown.code !== 'denied') throw thrown;
    fail('unsupported', 'This pivot would show agents a column that is private. Group the view by it instead.');
  }
}

/** Has the database compute a pivot. Totals come from the rows themselves, each by a query of its own. */
export async function computeTablePivot(link: TableLink, context: Context, input: PivotInput): Promise<PivotResult> {
  const { rows: down = [], columns: across = [], where, totals = true } = input;
  if (down.length + across.length === 0) fail('invalid_argument', 'A pivot needs a key in rows or in columns.');
  const aggregate = input.values?.length ? input.values : [{ fn: 'count' } as const];
  const names = new OutputNames();
  const rowFields = down.map((field) => planField(context, field, names));
  const columnFields = across.map((field) => planField(context, field));
  const measures = aggregate.map((measure) => planMeasure(context, measure, names));
  checkIsPublic(link, { where, groupBy: [...down, ...across], aggregate });
  const summary = async (groupBy: readonly FieldInput[]): Promise<Value[][]> => {
    const { rows, truncated, total } = await ask(link, context, { where, groupBy, aggregate });
    if (truncated)
      fail('limit_exceeded', `The pivot has ${total} groups, more than the server gives. Use a bucket or a condition.`);
    return rows;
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
  if (hasTotals)
    rows.push(
      line(
        down.map((_, i) => (i === 0 ? TOTAL : null)),
        (column) => column.slice(across.length),
        grand,
      ),
    );

  const { locale } = context.workbook;
  const labelOf = (column: Value[]): string =>
    columnFields.map(({ type }, i) => displayText(toScalar(column[i], type), { type, locale }) || BLANK).join(' / ');
  const headed = [...byColumn.map(labelOf), ...(hasTotalColumn ? [TOTAL] : [])].flatMap((label) =>
    measures.map(({ name, type, isShare }) => ({
      name: across.length === 0 ? name : names.claim(undefined, measures.length > 1 ? `${label} ${name}` : label),
      type,
      format: isShare ? '0.0%' : undefined,
    })),
  );
  const columns = [...rowFields.map(({ name, type }) => ({ name, type, format: undefined })), ...headed];
  return {
    rows,
    hasTotals,
    columns: columns.map(({ name, ...rest }) => ({
      id: name === ID_COLUMN ? `${name}_` : name,
      header: name,
      ...rest,
    })),
  };
}

/** Adds a sheet with the pivot's values. It doesn't follow the table, whose changes the page doesn't hear of. */
export function addPivotSheet(
  { workbook, edit, source, controls }: WriteContext,
  { name }: PivotInput,
  { columns, rows, hasTotals }: PivotResult,
): PivotReport {
  const free = name ?? unusedName('Pivot', (other) => findSheet(workbook.sheets, other) !== undefined, ' ');
  const loaded = loadSheet({ name: checkSheetName(workbook.sheets, free), columns, rows });
  const bounds = boundsAt(loaded.order, 1, loaded.order.count - Number(hasTotals));
  const sheet = { ...loaded, tables: loaded.tables.map((def) => ({ ...def, hasTotals, ...bounds })) };
  edit.apply({ kind: 'addSheet', sheetId: sheet.id, sheet, index: workbook.sheets.length });
  if (source.kind === 'user') controls.activateSheet(sheet.id);
  const isSmall = rows.length * columns.length <= MOST_CELLS_SHOWN;
  return {
    sheet: sheet.name,
    rowCount: rows.length,
    columnCount: columns.length,
    ...(isSmall && { columns: columns.map(({ id, header = id }) => header), rows }),
  };
}
