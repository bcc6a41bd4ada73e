// VisActor VTable: ListTable with fixed sizes. (ListTableSimple throws at construction in 1.26.1 as bundled here.)
import { ListTable } from '@visactor/vtable';
import { painted } from '../dom.js';

export default function vtable(layout) {
  let table, sorted, filtered;
  const drawnText = (col, row) => {
    const text = table.scenegraph.getCell(col, row)?.getChildByName?.('text')?.attribute.text;
    return text === undefined ? undefined : String(text);
  };
  return {
    mount(el, rows, columns) {
      const style = { fontSize: 13, fontFamily: 'Arial', padding: [4, 8, 4, 8] };
      table = new ListTable(el, {
        records: rows,
        defaultRowHeight: layout.rowHeight,
        defaultHeaderRowHeight: layout.rowHeight,
        widthMode: 'standard',
        heightMode: 'standard',
        hover: { disableHover: true },
        columns: columns.map(({ key }) => ({
          field: key,
          title: key,
          width: layout.colWidth,
          sort: true,
          style,
          headerStyle: style,
        })),
      });
      return painted();
    },
    sort(col) {
      sorted = true;
      table.updateSortState({ field: col, order: 'asc' });
      return painted();
    },
    filter(col, op, value) {
      // VTable has no operators: the caller supplies the predicate
      filtered = true;
      table.updateFilterRules(
        [
          {
            filterFunc:
              op === 'contains'
                ? (row) => row[col].toLowerCase().includes(value)
                : (row) => row[col] >= value[0] && row[col] <= value[1],
          },
        ],
        { clearRowHeightCache: false },
      );
      return painted();
    },
    reset() {
      if (sorted) table.updateSortState(null);
      if (filtered) table.updateFilterRules([]);
      sorted = filtered = false;
      return painted();
    },
    scrollTo(px) {
      table.scrollTop = px;
      return painted();
    },
    setCells(patches) {
      table.changeCellValuesByRecords(
        patches.map((p) => ({ recordIndex: p.row, field: p.col, value: p.value })),
        { triggerEvent: false, autoRefresh: true },
      );
      return painted();
    },
    visibleRow(k) {
      // read from the scene graph that was drawn, not from the data
      const row = table.getBodyVisibleRowRange()?.rowStart + k;
      return row < table.rowCount
        ? { id: drawnText(0, row), customer: drawnText(1, row), price: Number(drawnText(7, row)) }
        : undefined;
    },
    rowCount: () => table.rowCount - 1,
  };
}
