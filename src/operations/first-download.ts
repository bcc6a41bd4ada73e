import { lazyModule } from '../base/loading.js';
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
import { setFormat } from './cells/format.js';
import { batch, redo, restore, snapshot, undo } from './history.js';
import { profile } from './analysis/profile.js';
import { query } from './analysis/query.js';
import { clearRange, enterText } from './cells/enter.js';
import { fillRange } from './cells/fill.js';
import { pasteRange } from './cells/paste.js';
import { getCell, getData, queryRows, readRange } from './rows/reads.js';
import { addRow, addRows, deleteRow, deleteRows, insertBlankRows, moveRow, moveRows } from './rows/rows.js';
import { describe, getSchema, getWorkbook } from './sheets/schema.js';
import { getSelection, select } from './view/select.js';
import { activateSheet, addSheet, deleteSheet, renameSheet, setName } from './sheets/sheets.js';
import { updateRow, updateRows } from './rows/update-rows.js';
import { clearSort, setFilter, setSort, setView } from './view/view.js';

/** The operations that never wait for their code: those behind the controller's methods, and their near kin. */
export const EAGER_OPERATIONS: readonly Operation[] = [
  [describe, getWorkbook, getSchema, getData, getCell, queryRows, readRange, getSelection, query, profile],
  [writeCells, setCell, setCells, setFormula, clearFormula, setFormat],
  [enterText, clearRange, pasteRange, fillRange],
  [updateRows, addRows, deleteRows, moveRows, insertBlankRows, addRow, updateRow, deleteRow, moveRow],
  [addColumn, updateColumn, deleteColumn, deleteColumns, moveColumn, insertBlankColumns],
  [addSheet, renameSheet, deleteSheet, activateSheet, setName],
  [setView, setSort, clearSort, setFilter, select],
  [undo, redo, batch, snapshot, restore],
].flat();

/** The names of all other operations, so that a host can't take one before it has loaded. A test holds them to the catalog. */
export const LAZY_OPERATIONS: readonly string[] = [
  ...['listValues', 'find', 'pivot', 'joinSheets', 'aiColumn'],
  ...['addChart', 'addHighlight', 'listVisuals', 'removeVisual'],
  ...['replaceText', 'splitColumn', 'fillBlanks', 'convertColumn', 'mapValues'],
  ...['applySort', 'saveView', 'applyView', 'deleteView', 'listViews', 'exportFile'],
];

/** Every operation. Whatever lists them imports the catalog itself, and a call by name waits for this. */
export const catalog = lazyModule('The code for this tool', async () => (await import('./catalog.js')).CATALOG);
