// Glide Data Grid (React). It owns no data and has no sort or filter, so: mount and scroll only.
import { DataEditor, GridCellKind } from '@glideapps/glide-data-grid';
import '@glideapps/glide-data-grid/dist/index.css';
import { createElement } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { painted } from '../dom.js';

export default function glide(layout) {
  let data, host, scroller;
  let top = 0;
  const drawn = new Int32Array(64).fill(-1); // ring of the rows that the canvas last asked for
  return {
    mount(el, rows, columns) {
      [host, data] = [el, rows];
      flushSync(() =>
        createRoot(el).render(
          createElement(DataEditor, {
            width: 1280,
            height: 720,
            rows: rows.length,
            rowHeight: layout.rowHeight,
            headerHeight: layout.rowHeight,
            smoothScrollY: true,
            theme: { fontFamily: 'Arial' },
            columns: columns.map(({ key }) => ({ id: key, title: key, width: layout.colWidth })),
            onVisibleRegionChanged: (range) => {
              top = range.y;
            },
            getCellContent([col, row]) {
              drawn[row % 64] = row;
              const text = String(rows[row][columns[col].key]);
              return { kind: GridCellKind.Text, data: text, displayData: text, allowOverlay: false };
            },
          }),
        ),
      );
      return painted();
    },
    scrollTo(px) {
      scroller ??= host.querySelector('.dvn-scroller');
      scroller.scrollTop = px;
      return painted();
    },
    visibleRow: (k) => (drawn[(top + k) % 64] === top + k ? data[top + k] : undefined),
    rowCount: () => data.length,
  };
}
