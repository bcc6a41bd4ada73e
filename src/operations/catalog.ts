import { clearFormula, setCell, setCells, setFormula, writeCells } from './cells.js';
import { addColumn, deleteColumn, deleteColumns, insertBlankColumns, moveColumn, updateColumn } from './columns.js';
import type { Operation } from './define.js';
import { setFormat } from './format.js';
import { batch, redo, restore, snapshot, undo } from './history.js';
import { getCell, getData, queryRows, readRange } from './reads.js';
import { addRow, addRows, deleteRow, deleteRows, insertBlankRows, moveRow, moveRows } from './rows.js';
import { describe, getSchema, getWorkbook } from './schema.js';
import { getSelection, select } from './select.js';
import { activateSheet, addSheet, deleteSheet, renameSheet, setName } from './sheets.js';
import { updateRow, updateRows } from './update-rows.js';

/** Everything that can be done to a workbook, by topic. An operation that is listed here is a method, a tool and a page. */
export const CATALOG: Readonly<Record<string, readonly Operation[]>> = {
  Reading: [describe, getWorkbook, getSchema, getData, getCell, queryRows, readRange, getSelection],
  Cells: [writeCells, setCell, setCells, setFormula, clearFormula, setFormat],
  Rows: [updateRows, addRows, deleteRows, moveRows, insertBlankRows, addRow, updateRow, deleteRow, moveRow],
  Columns: [addColumn, updateColumn, deleteColumn, deleteColumns, moveColumn, insertBlankColumns],
  Sheets: [addSheet, renameSheet, deleteSheet, activateSheet, setName],
  View: [select],
  History: [undo, redo, batch, snapshot, restore],
};
