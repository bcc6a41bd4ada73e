// Handsontable: modular import, fixed sizes, no auto-sizing, no validators, no undo plugin.
import Handsontable from 'handsontable/base';
import { registerCellType, CheckboxCellType } from 'handsontable/cellTypes';
import { AutoColumnSize, ColumnSorting, DropdownMenu, Filters, HiddenRows, registerPlugin } from 'handsontable/plugins';
import { painted, rowOnScreen } from '../dom.js';

registerCellType(CheckboxCellType); // Filters requires this, AutoColumnSize, DropdownMenu and HiddenRows
[AutoColumnSize, ColumnSorting, DropdownMenu, Filters, HiddenRows].forEach((plugin) => registerPlugin(plugin));

export default function handsontable(layout) {
  let hot, scroller;
  return {
    mount(el, rows, columns) {
      hot = new Handsontable(el, {
        licenseKey: 'non-commercial-and-evaluation',
        data: rows,
        width: 1280,
        height: 720,
        colHeaders: columns.map((c) => c.key),
        colWidths: layout.colWidth,
        rowHeights: layout.rowHeight,
        columnHeaderHeight: layout.rowHeight,
        autoRowSize: false,
        autoColumnSize: false,
        wordWrap: false,
        columnSorting: true,
        filters: true,
        columns: columns.map(({ key, type }) => ({
          data: key,
          // Numbers compare as numbers, without the numeric cell type's formatting and validation.
          ...(type === 'number' && { columnSorting: { compareFunctionFactory: () => (a, b) => a - b } }),
        })),
      });
      scroller = el.querySelector('.ht_master .wtHolder');
      return painted();
    },
    sort(col) {
      hot.getPlugin('columnSorting').sort({ column: hot.propToCol(col), sortOrder: 'asc' });
      return painted();
    },
    filter(col, op, value) {
      const filters = hot.getPlugin('filters');
      filters.addCondition(hot.propToCol(col), op, op === 'contains' ? [value] : value);
      filters.filter();
      return painted();
    },
    reset() {
      const [sorting, filters] = [hot.getPlugin('columnSorting'), hot.getPlugin('filters')];
      if (sorting.isSorted()) sorting.clearSort();
      if (filters.exportConditions().length) {
        filters.clearConditions();
        filters.filter();
      }
      return painted();
    },
    scrollTo(px) {
      scroller.scrollTop = px;
      return painted();
    },
    setCells(patches) {
      hot.setSourceDataAtCell(patches.map((p) => [p.row, p.col, p.value]));
      return painted();
    },
    visibleRow: (k) => rowOnScreen(k, 'td', layout),
    rowCount: () => hot.countRows(),
  };
}
