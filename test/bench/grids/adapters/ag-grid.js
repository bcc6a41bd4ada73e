// AG Grid Community: only the modules needed, no animation, no type inference, no row ids.
// Its edit API needs row ids, which slow loading, so ag-grid-keyed.js runs the update.
import {
  ClientSideRowModelApiModule,
  ClientSideRowModelModule,
  ColumnApiModule,
  ModuleRegistry,
  NumberFilterModule,
  RenderApiModule,
  RowApiModule,
  TextFilterModule,
  createGrid,
} from 'ag-grid-community';
import { painted, rowOnScreen } from '../dom.js';

ModuleRegistry.registerModules([
  ClientSideRowModelModule,
  ClientSideRowModelApiModule,
  ColumnApiModule,
  NumberFilterModule,
  RenderApiModule,
  RowApiModule,
  TextFilterModule,
]);

export default function agGrid(layout, { keyed = false } = {}) {
  let api, data, host, scroller;
  return {
    mount(el, rows, columns) {
      [host, data] = [el, rows];
      api = createGrid(el, {
        rowData: rows,
        rowHeight: layout.rowHeight,
        headerHeight: layout.rowHeight,
        animateRows: false,
        suppressRowHoverHighlight: true,
        suppressFieldDotNotation: true,
        getRowId: keyed ? ({ data: row }) => row.id : undefined,
        columnDefs: columns.map(({ key, type }) => ({
          field: key,
          width: layout.colWidth,
          cellDataType: false,
          filter: type === 'number' ? 'agNumberColumnFilter' : 'agTextColumnFilter',
        })),
      });
      return painted();
    },
    sort(col) {
      api.applyColumnState({ state: [{ colId: col, sort: 'asc' }], defaultState: { sort: null } });
      return painted();
    },
    filter(col, op, value) {
      api.setFilterModel({
        [col]:
          op === 'contains'
            ? { filterType: 'text', type: 'contains', filter: value }
            : { filterType: 'number', type: 'inRange', filter: value[0], filterTo: value[1] },
      });
      return painted();
    },
    reset() {
      if (api.getColumnState().some((c) => c.sort)) api.applyColumnState({ defaultState: { sort: null } });
      if (api.isAnyFilterPresent()) api.setFilterModel(null);
      return painted();
    },
    scrollTo(px) {
      scroller ??= host.querySelector('.ag-grid-viewport, .ag-body-viewport');
      scroller.scrollTop = px;
      return painted();
    },
    ...(keyed && {
      setCells(patches) {
        for (const { row, col, value } of patches) data[row][col] = value;
        api.applyTransaction({ update: patches.map((p) => data[p.row]) });
        return painted();
      },
    }),
    visibleRow: (k) => rowOnScreen(k, '.ag-cell', layout),
    rowCount: () => api.getDisplayedRowCount(),
  };
}
