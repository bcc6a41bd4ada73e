import { fail } from '../../base/failure.js';
import { resolveWhere } from '../../query/filter/resolve-where.js';
import { whereWithIds } from '../../query/filter/where-ids.js';
import { matchRows } from '../../query/filter/where.js';
import type { Where } from '../../query/view/view-types.js';
import { requireColumn } from '../../store/lookup.js';
import { filterSlots, type Slots } from '../../store/rows/slots.js';
import type { Context, WriteContext } from '../define.js';
import type { Highlight } from './objects.js';
import { addObject } from './stored-visuals.js';

const DEFAULT_FILL = '#ffe9a8';
const DEFAULT_SCALE = ['#f8b4b4', '#fff3c4', '#a7e0b8'];
const DEFAULT_BAR = '#5b8def66';

interface HighlightInput {
  readonly where?: Where;
  readonly columns?: string[];
  readonly background?: string;
  readonly color?: string;
  readonly bold?: boolean;
  readonly scale?: boolean | string[];
  readonly bar?: boolean | string;
}

export interface HighlightReport {
  readonly id: string;
  /** The rows that the rule colours now. A scale or a bar colours only numbers. */
  readonly rowsMatching: number;
  readonly lowestToHighest?: readonly string[];
}

function rowsWithNumber({ table }: Context, columnIds: readonly string[], slots: Slots): Slots {
  const columns = columnIds.map((id) => requireColumn(table, id));
  return filterSlots(slots, (slot) => columns.some(({ values }) => typeof values.get(slot) === 'number'));
}

export function runAddHighlight(
  { where, columns, scale, bar, ...look }: HighlightInput,
  context: WriteContext,
): HighlightReport {
  const columnIds = columns?.length ? columns.map((name) => requireColumn(context.table, name).id) : undefined;
  if ((scale || bar) && !columnIds) fail('invalid_argument', 'A colour scale or a bar needs "columns".');
  if (!scale && !bar && where === undefined)
    fail('invalid_argument', 'Give "where", "scale" or "bar". To colour fixed cells, use set_format.');
  const matching =
    where === undefined ? context.rows() : matchRows(context, resolveWhere(context, where), context.rows(), 'lenient');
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
}
