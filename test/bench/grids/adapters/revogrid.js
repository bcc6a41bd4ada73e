// RevoGrid. It has no batch edit call, so it sits out the update.
// Its sort is debounced by 50 ms; that wait is part of the time.
import { defineCustomElement } from '@revolist/revogrid/standalone/revo-grid.js';
import { once, painted, rowOnScreen } from '../dom.js';

defineCustomElement();

export default function revogrid(layout) {
  let grid, store, sorted, filtered;
  async function applyFilter(items) {
    const done = once(grid, 'afterfilterapply');
    grid.dispatchEvent(new CustomEvent('filter', { detail: items }));
    await done;
    await painted();
  }
  return {
    async mount(el, rows, columns) {
      grid = Object.assign(document.createElement('revo-grid'), {
        rowSize: layout.rowHeight,
        filter: true,
        hideAttribution: true,
        source: rows,
        columns: columns.map(({ key, type }) => ({
          prop: key,
          name: key,
          size: layout.colWidth,
          sortable: true,
          filter: type === 'number' ? 'number' : 'string',
        })),
      });
      grid.style.height = '720px';
      const done = once(grid, 'aftergridrender');
      el.append(grid);
      await done;
      store = await grid.getSourceStore();
      await painted();
    },
    async sort(col) {
      sorted = true;
      const done = once(grid, 'aftersortingapply');
      grid.updateColumnSorting({ prop: col }, 'asc', false);
      await done;
      await painted();
    },
    filter(col, op, value) {
      filtered = true;
      const rules =
        op === 'contains'
          ? [['contains', value]]
          : [
              ['gte', value[0]],
              ['lte', value[1]],
            ];
      return applyFilter({ [col]: rules.map(([type, v], id) => ({ id, type, value: v, relation: 'and' })) });
    },
    async reset() {
      if (sorted) await grid.clearSorting();
      if (filtered) await applyFilter({});
      sorted = filtered = false;
      await painted();
    },
    async scrollTo(px) {
      await grid.scrollToCoordinate({ y: px });
      await painted();
    },
    visibleRow: (k) => rowOnScreen(k, '.rgCell', layout),
    rowCount: () => store.get('items').length,
  };
}
