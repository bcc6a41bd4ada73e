import { profile } from './analysis/profile.js';
import { query } from './analysis/query.js';
import { clearRange, enterText } from './cells/enter.js';
import { setFormat } from './cells/format.js';
import { readRange } from './cells/read-range.js';
import { clearFormula, setCell, setCells, setFormula, writeCells } from './cells/write-cells.js';
import { pasteRange } from './clipboard/paste.js';
import {
  addColumn,
  deleteColumn,
  deleteColumns,
  insertBlankColumns,
  moveColumn,
  updateColumn,
} from './columns/columns.js';
import { resizeColumns } from './columns/resize.js';
import type { Operation } from './define.js';
import { batch, redo, restore, snapshot, undo } from './history.js';
import { getCell, getData, queryRows } from './rows/reads.js';
import { addRow, addRows, deleteRow, deleteRows, insertBlankRows, moveRow, moveRows } from './rows/rows.js';
import { updateRow, updateRows } from './rows/update-rows.js';
import { describe, getSchema, getWorkbook } from './sheets/schema.js';
import { activateSheet, addSheet, deleteSheet, hideSheet, renameSheet, setName } from './sheets/sheets.js';
import { getSelection, select } from './view/select.js';
import { clearSort, setFilter, setSort, setView } from './view/view.js';

/**
 * The part of the catalog that loads with the grid: what its methods, keys and gestures call without waiting.
 * The rest comes with the tools or the menus, or when `execute` first asks for it.
 */
export const ESSENTIALS: readonly Operation[] = [
  profile,
  query,
  clearRange,
  enterText,
  setFormat,
  pasteRange,
  readRange,
  clearFormula,
  setCell,
  setCells,
  setFormula,
  writeCells,
  addColumn,
  deleteColumn,
  deleteColumns,
  insertBlankColumns,
  moveColumn,
  updateColumn,
  resizeColumns,
  batch,
  redo,
  restore,
  snapshot,
  undo,
  getCell,
  getData,
  queryRows,
  addRow,
  addRows,
  deleteRow,
  deleteRows,
  insertBlankRows,
  moveRow,
  moveRows,
  updateRow,
  updateRows,
  describe,
  getSchema,
  getWorkbook,
  activateSheet,
  addSheet,
  deleteSheet,
  hideSheet,
  renameSheet,
  setName,
  getSelection,
  select,
  clearSort,
  setFilter,
  setSort,
  setView,
];
