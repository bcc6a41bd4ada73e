import * as v from 'valibot';
import { Failure, fail } from '../../base/failure.js';
import { randomId } from '../../base/random-id.js';
import { resolveWhere } from '../../query/filter/resolve-where.js';
import { whereWithIds } from '../../query/filter/where-ids.js';
import { matchRows } from '../../query/filter/where.js';
import type { Drawing } from '../../store/looks/drawings.js';
import { objectsOf } from '../../store/looks/objects.js';
import type { SheetObject } from '../../store/looks/sheet-object.js';
import { requireColumn } from '../../store/lookup.js';
import { filterSlots, type Slots } from '../../store/rows/slots.js';
import { defineTable } from '../../store/tables/define.js';
import type { Sheet } from '../../store/workbook.js';
import { quote } from '../../values/names.js';
import { defineAnswer, defineWrite, type Context, type WriteContext } from '../define.js';
import { colour, describedAs } from '../input/fields.js';
import { bareWhereSchema } from '../input/where-schema.js';
import { lazyBodies } from '../load-bodies.js';
import { chartsOf, highlightsOf, rangeCoveredBy, tableOfVisual, type Chart, type Highlight } from './objects.js';

const DEFAULT_FILL = '#ffe9a8';
const DEFAULT_SCALE = ['#f8b4b4', '#fff3c4', '#a7e0b8'];
const DEFAULT_BAR = '#5b8def66';

const condition = v.optional(bareWhereSchema);

/** Stores a chart or a rule. Its id is never used twice, so that an old conversation can't point at a newer one. */
export function addObject<T extends Chart | Highlight>({ edit, table }: WriteContext, object: Omit<T, 'id'>): T {
  const id = `${object.kind}-${randomId()}`;
  const stored = JSON.parse(JSON.stringify({ id, ...object, tableId: defineTable(edit, table).id })) as T;
  edit.apply({ kind: 'object', sheetId: table.sheet.id, id, object: stored });
  return stored;
}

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

function drawingsFor(context: Context): Drawing[] {
  return objectsOf(context.sheet, 'drawing').length > 0 ? lazyBodies.get().drawings.drawingsFor(context) : [];
}

export function requireVisual(context: Context, id: string): SheetObject {
  const visuals = [...visualsFor(context), ...drawingsFor(context)];
  const ids = visuals.map((visual) => visual.id).join(', ');
  return (
    visuals.find((visual) => visual.id === id) ??
    fail('not_found', `There is no chart or rule ${quote(id)} on this sheet. It has: ${ids || 'none'}.`)
  );
}

/** A chart in the terms in which it was asked for. */
function asInput(chart: Chart): object {
  const { id, kind, type, title, isStacked, spec } = chart;
  const { rows, columns, values, where } = spec;
  const y = type === 'scatter' ? values.map(({ fn: _, ...plotted }) => plotted) : values;
  return {
    id,
    kind,
    type,
    title,
    x: rows[0],
    y,
    by: columns.at(0),
    where,
    ...(isStacked && { stacked: true }),
    ...(chart.ranges && { at: rangeCoveredBy(chart) }),
  };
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
  description: "List a sheet's charts, pictures, shapes and highlight rules, with their ids.",
  input: v.strictObject({}),
  run: (_, context) => ({
    visuals: [
      ...visualsFor(context).map((visual) => listed(context.sheet, visual)),
      ...drawingsFor(context).map((drawing) => lazyBodies.get().drawings.drawingAsInput(context, drawing)),
    ],
  }),
});

export const removeVisual = defineWrite({
  name: 'removeVisual',
  kind: 'write',
  effects: ['grid.set_object'],
  isNotable: true,
  description: 'Remove a chart, a picture, a shape or a highlight rule by its id, which grid_list_visuals gives.',
  input: v.strictObject({ id: v.string() }),
  run({ id }, context) {
    requireVisual(context, id);
    context.edit.apply({ kind: 'object', sheetId: context.sheet.id, id });
    return undefined;
  },
});
