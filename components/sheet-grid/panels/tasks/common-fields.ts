import { nothing } from 'lit';
import { exampleColumns } from '../../../../src/agent/loop/example-columns.js';
import type { Leftovers } from '../../../../src/operations/clean-up/leftovers.js';
import { rowCountOf } from '../../../../src/query/remote-table.js';
import { ID_COLUMN, type Column, type Table } from '../../../../src/store/tables/table.js';
import type { GridStrings } from '../../strings.js';
import type { PanelContext } from '../panel-context.js';
import { bind, columnChoices, selectField } from '../widgets/fields.js';
import { textOfValue } from '../widgets/value-text.js';

const EXAMPLES = 3;

/** Asks which column is meant. */
export function columnField({ strings, table }: PanelContext, values: { column: string }): unknown {
  return selectField(strings.column, bind(values, 'column'), columnChoices(table.columns));
}

/** Whether a column can hold amounts to add up, plot or shade. */
export function holdsNumbers({ type }: Column): boolean {
  return type === 'number' || type === 'any';
}

/** The column that a form starts by adding up: `start` if it holds amounts, and never one of ids or years. */
export function likelyAmount({ columns }: Table, start: Column): Column | undefined {
  const among = (candidates: readonly Column[]): Column | undefined => {
    const amounts = candidates.filter(({ id }) => id !== ID_COLUMN);
    const { measure } = exampleColumns(amounts);
    return amounts.find(({ header }) => header === measure);
  };
  return among([start]) ?? among(columns);
}

/** Asks which rows are meant, where the view shows fewer than there are. */
export function scopeField({ strings, table, records }: PanelContext, values: { scope: 'all' | 'view' }): unknown {
  if (values.scope === 'all' && records.total === rowCountOf(table)) return nothing;
  const { all, view } = strings.exportScopes;
  return selectField(strings.rowScope, bind(values, 'scope'), [
    ['view', view],
    ['all', all],
  ]);
}

/** The rows that the person sees, as for typing and pasting. */
export function defaultScope({ spec }: PanelContext): 'all' | 'view' {
  const { sort, filter, search } = spec;
  return sort.length > 0 || filter !== null || search !== '' ? 'view' : 'all';
}

/** Joins a success message with the counts of what was skipped, leaving out those that are zero. */
export function reportOf(
  strings: GridStrings,
  done: string,
  ...left: [label: string, left: Leftovers | number | undefined][]
): string {
  const sentences = left.flatMap(([label, what = 0]) => {
    const { count, examples } = typeof what === 'number' ? { count: what, examples: [] } : what;
    const texts = examples.slice(0, EXAMPLES).map((value) => textOfValue(value) || strings.blankExample);
    return count > 0 ? strings.leftover(label, count, texts) : [];
  });
  return [done, ...sentences].join(' ');
}
