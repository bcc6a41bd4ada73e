import { aiColumn } from './ai-column/ai-column.js';
import { convertColumn, fillBlanks, joinSheets, mapValues, replaceText, splitColumn } from './clean-up/clean-up.js';
import { pivot } from './analysis/pivot.js';
import { applySort } from './view/apply-sort.js';
import { clearFormula, setCell, setCells, setFormula, writeCells } from './cells/cells.js';
import {
  addColumn,
  deleteColumn,
  deleteColumns,
  insertBlankColumns,
  moveColumn,
  updateColumn,
} from './columns/columns.js';
import type { Operation } from './define.js';
import { find } from './cells/find.js';
import { exportFile } from './sheets/export.js';
import { setFormat } from './cells/format.js';
import { batch, redo, restore, snapshot, undo } from './history.js';
import { listValues } from './analysis/list-values.js';
import { profile } from './analysis/profile.js';
import { query } from './analysis/query.js';
import { clearRange, enterText } from './cells/enter.js';
import { fillRange } from './cells/fill.js';
import { pasteRange } from './cells/paste.js';
import { getCell, getData, queryRows, readRange } from './rows/reads.js';
import { addRow, addRows, deleteRow, deleteRows, insertBlankRows, moveRow, moveRows } from './rows/rows.js';
import { applyView, deleteView, listViews, saveView } from './view/saved-views.js';
import { describe, getSchema, getWorkbook } from './sheets/schema.js';
import { getSelection, select } from './view/select.js';
import { activateSheet, addSheet, deleteSheet, renameSheet, setName } from './sheets/sheets.js';
import { updateRow, updateRows } from './rows/update-rows.js';
import { clearSort, setFilter, setSort, setView } from './view/view.js';
import { addChart, addHighlight, listVisuals, removeVisual } from './visuals/visuals.js';

/** Everything that can be done to a workbook, by topic. An operation that is listed here is a tool and a page. */
export const CATALOG: Readonly<Record<string, readonly Operation[]>> = {
  Reading: [describe, getWorkbook, getSchema, getData, getCell, queryRows, readRange, getSelection],
  Analysis: [query, profile, listValues, find, pivot, joinSheets, aiColumn],
  'Charts and highlights': [addChart, addHighlight, listVisuals, removeVisual],
  'Clean-up': [replaceText, splitColumn, fillBlanks, convertColumn, mapValues],
  Cells: [writeCells, setCell, setCells, setFormula, clearFormula, setFormat],
  Ranges: [enterText, clearRange, pasteRange, fillRange],
  Rows: [updateRows, addRows, deleteRows, moveRows, insertBlankRows, addRow, updateRow, deleteRow, moveRow],
  Columns: [addColumn, updateColumn, deleteColumn, deleteColumns, moveColumn, insertBlankColumns],
  Sheets: [addSheet, renameSheet, deleteSheet, activateSheet, setName],
  View: [setView, setSort, clearSort, setFilter, applySort, saveView, applyView, deleteView, listViews, select],
  Files: [exportFile],
  History: [undo, redo, batch, snapshot, restore],
};
