// Stores, finds and lists a sheet's charts, drawings and highlight rules.

import { Failure, fail } from '../../base/failure.js';
import { randomId } from '../../base/random-id.js';
import { resolveWhere } from '../../query/filter/resolve-where.js';
import type { SheetObject } from '../../store/looks/sheet-object.js';
import { requireColumn } from '../../store/lookup.js';
import { defineTable } from '../../store/tables/define.js';
import type { Sheet } from '../../store/workbook.js';
import { quote } from '../../values/names.js';
import type { Context, WriteContext } from '../define.js';
import { drawingAsInput, drawingsFor } from './drawings.js';
import {
  chartsOf,
  highlightsOf,
  isFormControl,
  rangeCoveredBy,
  tableOfVisual,
  type Chart,
  type Floating,
  type Highlight,
} from './objects.js';

/** Stores a chart or a rule. Its id is never used twice, so that an old conversation can't point at a newer one. */
export function addObject<T extends Chart | Highlight>({ edit, table }: WriteContext, object: Omit<T, 'id'>): T {
  const id = `${object.kind}-${randomId()}`;
  const stored = JSON.parse(JSON.stringify({ id, ...object, tableId: defineTable(edit, table).id })) as T;
  edit.apply({ kind: 'object', sheetId: table.sheet.id, id, object: stored });
  return stored;
}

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

export function requireVisual(context: Context, id: string): SheetObject {
  const visuals = [...visualsFor(context), ...drawingsFor(context)];
  const ids = visuals.map((visual) => visual.id).join(', ');
  const found =
    visuals.find((visual) => visual.id === id) ??
    fail('not_found', `There is no chart or rule ${quote(id)} on this sheet. It has: ${ids || 'none'}.`);
  if (isFormControl(found)) fail('unsupported', `${quote(id)} is a form control, which is kept as its file has it.`);
  return found;
}

/** A chart of a query that is in the panel gets its place with its first `at`. */
export function requireDrawing(context: Context, id: string): Floating {
  const visual = requireVisual(context, id);
  if (visual.kind !== 'chart' && visual.kind !== 'drawing')
    fail('invalid_argument', `${quote(id)} is a rule, which has no place or title.`);
  return visual as Floating;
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

export function visualsListed(context: Context): object[] {
  return [
    ...visualsFor(context).map((visual) => listed(context.sheet, visual)),
    ...drawingsFor(context).map((drawing) => drawingAsInput(context, drawing)),
  ];
}
