import * as v from 'valibot';
import { Failure, fail } from '../../base/failure.js';
import { randomId } from '../../base/random-id.js';
import { resolveWhere } from '../../query/filter/resolve-where.js';
import { whereWithIds } from '../../query/filter/where-ids.js';
import { matchRows } from '../../query/filter/where.js';
import { requireColumn } from '../../store/lookup.js';
import { filterSlots, type Slots } from '../../store/rows/slots.js';
import { defineTable } from '../../store/tables/define.js';
import type { Sheet } from '../../store/workbook.js';
import { countOf, quote } from '../../values/names.js';
import { saveQuery } from '../analysis/save-query.js';
import { colour } from '../cells/format.js';
import { checkNotPrivate } from '../cells/private-cells.js';
import { defineAnswer, defineWrite, type Context, type WriteContext } from '../define.js';
import { describedAs } from '../input/fields.js';
import { isRecord, unquoted } from '../input/lenient.js';
import { fieldList, measureList } from '../input/query-schema.js';
import { bareWhereSchema } from '../input/where-schema.js';
import { lazyBodies } from '../load-bodies.js';
import { CHART_TYPES, chartsOf, highlightsOf, tableOfVisual, type Chart, type Highlight } from './objects.js';

const POINTS_TOLD = 12;
const DEFAULT_FILL = '#ffe9a8';
const DEFAULT_SCALE = ['#f8b4b4', '#fff3c4', '#a7e0b8'];
const DEFAULT_BAR = '#5b8def66';

const oneField = describedAs(v.pipe(fieldList, v.length(1, 'Give one column.')), { type: ['string', 'object'] });
const condition = v.optional(bareWhereSchema);

/** Stores a chart or a rule. Its id is never used twice, so that an old conversation can't point at a newer one. */
function addObject<T extends Chart | Highlight>({ edit, table }: WriteContext, object: Omit<T, 'id'>): T {
  const id = `${object.kind}-${randomId()}`;
  const stored = JSON.parse(JSON.stringify({ id, ...object, tableId: defineTable(edit, table).id })) as T;
  edit.apply({ kind: 'object', sheetId: table.sheet.id, id, object: stored });
  return stored;
}

export const addChart = defineWrite({
  name: 'addChart',
  takesTable: true,
  kind: 'write',
  effects: ['grid.set_object'],
  isNotable: true,
  description: "Show a live chart. x, by (splits series): as query's groupBy; y: its aggregate, or {column}.",
  guide: [
    'Example: {type:"line",x:{column:"date",bucket:"month"},y:[{fn:"sum",column:"sales"}]}. Without y it counts rows.',
    'scatter plots the columns x and y row by row. histogram needs only x, whose bucket is the width of a bin.',
  ].join('\n'),
  input: v.strictObject({
    type: v.picklist(CHART_TYPES),
    x: oneField,
    y: v.optional(describedAs(measureList, { type: 'array', items: { type: 'object' } }), []),
    by: v.optional(oneField),
    where: condition,
    title: v.optional(v.pipe(v.string(), v.maxLength(200))),
  }),
  rephrase({ y, ...rest }) {
    const measure = (item: unknown): unknown =>
      typeof item === 'string'
        ? { fn: 'sum', [item.startsWith('=') ? 'formula' : 'column']: item }
        : isRecord(item) && !('function' in item)
          ? { fn: 'sum', ...item }
          : item;
    return { ...rest, y: y === undefined || y === null ? undefined : [unquoted(y)].flat().map(measure) };
  },
  run({ type, x, y, by = [], where, title }, context) {
    if (type === 'scatter' && y.length !== 1) fail('invalid_argument', 'A scatter chart needs one column as y.');
    if ((type === 'pie' || type === 'histogram') && (by.length > 0 || y.length > 1)) {
      fail('invalid_argument', `A ${type} chart has one series. Leave out "by", or use a bar chart.`);
    }
    const values = y.length > 0 ? y : [{ fn: 'count' } as const];
    const query = saveQuery(context, { rows: x, columns: by, values, where, totals: false });
    checkNotPrivate(
      context,
      query.columnIds.map((id) => requireColumn(context.table, id)),
      context.rows(),
    );
    const chart = addObject<Chart>(context, { kind: 'chart', type, title, ...query });
    const { xs, series, cut, axis, rowsWithoutNumber } = lazyBodies.get().chartData(context, chart);
    const isSmall = axis === 'category' && xs.length * series.length <= POINTS_TOLD;
    const told = isSmall && { points: xs.map((label, i) => [label, ...series.map((one) => one.values[i])]) };
    return {
      id: chart.id,
      pointCount: xs.length,
      series: series.map(({ name }) => name),
      ...told,
      ...(cut.length > 0 && { cut }),
      ...(rowsWithoutNumber ? { note: `Left out: ${countOf(rowsWithoutNumber, 'row')} with no number to plot.` } : {}),
    };
  },
});

interface HighlightReport {
  readonly id: string;
  /** The rows that the rule colours now. A scale or a bar colours only numbers. */
  readonly rowsMatching: number;
  readonly lowestToHighest?: readonly string[];
}

function rowsWithNumber({ table }: Context, columnIds: readonly string[], slots: Slots): Slots {
  const columns = columnIds.map((id) => requireColumn(table, id));
  return filterSlots(slots, (slot) => columns.some(({ values }) => typeof values.get(slot) === 'number'));
}

export const addHighlight = defineWrite({
  name: 'addHighlight',
  takesTable: true,
  kind: 'write',
  effects: ['grid.set_object'],
  isNotable: true,
  description: 'Colour the rows (or only columns) that match where, live. scale or bar shades columns by value.',
  guide: [
    'Example: {where:"=[@price]<[@cost]",background:"#ffd6d6"}.',
    'scale is true, or two or three colours from lowest to highest. bar is true, or a colour. Both need columns. Values never change.',
  ].join('\n'),
  input: v.strictObject({
    where: condition,
    columns: v.optional(v.array(v.string())),
    background: v.optional(colour),
    color: v.optional(colour),
    bold: v.optional(v.boolean()),
    scale: v.optional(
      describedAs(v.union([v.boolean(), v.pipe(v.array(colour), v.minLength(2), v.maxLength(3))]), { type: 'boolean' }),
    ),
    bar: v.optional(describedAs(v.union([v.boolean(), colour]), { type: 'boolean' })),
  }),
  run({ where, columns, scale, bar, ...look }, context): HighlightReport {
    const columnIds = columns?.length ? columns.map((name) => requireColumn(context.table, name).id) : undefined;
    if ((scale || bar) && !columnIds) fail('invalid_argument', 'A colour scale or a bar needs "columns".');
    if (!scale && !bar && where === undefined)
      fail('invalid_argument', 'Give "where", "scale" or "bar". To colour fixed cells, use set_format.');
    const matching =
      where === undefined
        ? context.rows()
        : matchRows(context, resolveWhere(context, where), context.rows(), 'lenient');
    const hasLook = Object.values(look).some(Boolean);
    const rule = addObject<Highlight>(context, {
      kind: 'highlight',
      where: where === undefined ? undefined : whereWithIds(context, where),
      columnIds,
      style: hasLook ? look : scale || bar ? undefined : { background: DEFAULT_FILL },
      scale: scale === true ? DEFAULT_SCALE : scale || undefined,
      bar: bar === true ? DEFAULT_BAR : bar || undefined,
    });
    const coloured = columnIds && !rule.style ? rowsWithNumber(context, columnIds, matching) : matching;
    return { id: rule.id, rowsMatching: coloured.length, ...(rule.scale && { lowestToHighest: rule.scale }) };
  },
});

/** An agent doesn't learn of what rests on a private column, since a condition can quote its values. */
function visualsFor({ workbook, sheet, byAgent }: Context): (Chart | Highlight)[] {
  return [...chartsOf(sheet), ...highlightsOf(sheet)].filter((visual) => {
    const where = visual.kind === 'chart' ? visual.spec.where : visual.where;
    const table = tableOfVisual(sheet, visual);
    if (!table) return !byAgent;
    try {
      visual.columnIds?.forEach((id) => requireColumn(table, id));
      if (where !== undefined) resolveWhere({ workbook, table, byAgent }, where, 'lenient');
      return true;
    } catch (thrown) {
      if (!(thrown instanceof Failure)) throw thrown;
      return !byAgent;
    }
  });
}

/** A chart in the terms in which it was asked for. */
function asInput({ id, kind, type, title, spec: { rows, columns, values, where } }: Chart): object {
  const y = type === 'scatter' ? values.map(({ fn: _, ...plotted }) => plotted) : values;
  return { id, kind, type, title, x: rows[0], y, by: columns.at(0), where };
}

/** A chart or a rule as it is listed. It names its table only where the sheet has several. */
function listed(sheet: Sheet, visual: Chart | Highlight): object {
  const { tableId: _, ...rule } = visual;
  const table = sheet.tables.length > 1 ? tableOfVisual(sheet, visual)?.name : undefined;
  return { ...(visual.kind === 'chart' ? asInput(visual) : rule), ...(table && { table }) };
}

export const listVisuals = defineAnswer({
  name: 'listVisuals',
  kind: 'read',
  description: "List a sheet's charts and highlight rules, with their ids.",
  input: v.strictObject({}),
  run: (_, context) => ({
    visuals: visualsFor(context).map((visual) => listed(context.sheet, visual)),
  }),
});

export const removeVisual = defineWrite({
  name: 'removeVisual',
  kind: 'write',
  effects: ['grid.set_object'],
  isNotable: true,
  description: 'Remove a chart or a highlight rule by its id, which grid_list_visuals gives.',
  input: v.strictObject({ id: v.string() }),
  run({ id }, context) {
    const ids = visualsFor(context).map((visual) => visual.id);
    if (!ids.includes(id))
      fail('not_found', `There is no chart or rule ${quote(id)} on this sheet. It has: ${ids.join(', ') || 'none'}.`);
    context.edit.apply({ kind: 'object', sheetId: context.sheet.id, id });
    return undefined;
  },
});
