// agent-sheet, through its public API alone.
import 'agent-sheet/sheet-grid';
import { valueOf } from '../../lib/check.js';
import { painted } from '../dom.js';

export default function agentSheet({ rowHeight, colWidth }) {
  let grid, groups;
  const viewRows = (fromRow, toRow) => valueOf(grid.controller.getData({ scope: 'view', range: { fromRow, toRow } }));
  const show = (result) => {
    valueOf(result);
    return painted();
  };
  return {
    mount(el, rows, columns) {
      grid = document.createElement('sheet-grid');
      grid.setAttribute('row-height', rowHeight);
      grid.style.height = '720px';
      grid.style.setProperty('--sheet-font', 'Arial'); // as the other canvas grids are given
      grid.columns = columns.map(({ key, type }) => ({ id: key, type, width: colWidth }));
      grid.rows = rows;
      el.append(grid);
      return painted();
    },
    sort: (columnId) => show(grid.controller.setSort([{ columnId, direction: 'asc' }])),
    filter: (column, op, value) => show(grid.controller.setFilter({ column, op, value })),
    group(by, column) {
      // engine against engine: the peer draws nothing either
      const query = {
        groupBy: [by],
        aggregate: [{ fn: 'sum', column, as: 'sum' }],
        orderBy: [{ columnId: by, direction: 'asc' }],
      };
      groups = valueOf(grid.controller.query(query)).rows.map(([, sum]) => ({ [column]: sum }));
      return painted();
    },
    reset() {
      groups = undefined;
      valueOf(grid.controller.clearSort());
      return show(grid.controller.setFilter(null));
    },
    scrollTo(px) {
      grid.scrollToRow(Math.floor(px / rowHeight));
      return painted();
    },
    setCells: (patches) =>
      show(grid.controller.setCells(patches.map(({ id, col, value }) => ({ rowId: id, columnId: col, value })))),
    visibleRow(k) {
      if (groups) return groups[k];
      const range = grid.paintedRange;
      return range && range.fromRow + k < range.toRow
        ? viewRows(range.fromRow + k, range.fromRow + k + 1).rows[0]
        : undefined;
    },
    rowCount: () => groups?.length ?? viewRows(0, 0).total,
  };
}
