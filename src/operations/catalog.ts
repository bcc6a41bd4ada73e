import { aiColumn } from './ai-column/ai-column.js';
import { listValues } from './analysis/list-values.js';
import { listPivots, refreshPivots, updatePivot } from './analysis/pivot-tools.js';
import { pivot } from './analysis/pivot.js';
import { profile, type ProfileMethods } from './analysis/profile.js';
import { query, type QueryMethods } from './analysis/query.js';
import { clearRange, enterText } from './cells/enter.js';
import { fillRange } from './cells/fill.js';
import { find } from './cells/find.js';
import { setFormat, type FormatMethods } from './cells/format.js';
import { pasteRange } from './clipboard/paste.js';
import { readRange, type RangeMethods } from './cells/read-range.js';
import { clearFormula, setCell, setCells, setFormula, writeCells, type CellMethods } from './cells/write-cells.js';
import { convertColumn, fillBlanks, joinSheets, mapValues, replaceText, splitColumn } from './clean-up/clean-up.js';
import {
  addColumn,
  deleteColumn,
  deleteColumns,
  insertBlankColumns,
  moveColumn,
  updateColumn,
  type ColumnMethods,
} from './columns/columns.js';
import { resizeColumns } from './columns/resize.js';
import type { Operation } from './define.js';
import { batch, redo, restore, snapshot, undo, type HistoryMethods } from './history.js';
import { audit, goalSeek, trace, whatIf } from './inspect/inspect.js';
import { formatSheet, formatTable, formatText, getLayout, setLayout } from './layout/layout.js';
import { compare, unpivot } from './analysis/table-tools.js';
import { evaluate, writeRange } from './ranges/ranges.js';
import { getCell, getData, queryRows, type ReadMethods } from './rows/reads.js';
import {
  addRow,
  addRows,
  deleteRow,
  deleteRows,
  insertBlankRows,
  moveRow,
  moveRows,
  type RowMethods,
} from './rows/rows.js';
import { updateRow, updateRows, type UpdateRowsMethods } from './rows/update-rows.js';
import { lockCells, protectSheet, unprotectSheet } from './rules/protection.js';
import { listRules, removeRule, setConditionalFormat, setLink, setNote, setValidation } from './rules/rules.js';
import { runScript } from './script/run-script.js';
import { exportFile } from './sheets/export.js';
import { describe, getSchema, getWorkbook, type SchemaMethods } from './sheets/schema.js';
import {
  activateSheet,
  addSheet,
  deleteSheet,
  hideSheet,
  renameSheet,
  setName,
  type SheetMethods,
} from './sheets/sheets.js';
import { copySheet, deleteCells, insertCells, moveSheet, sortRange } from './structure/structure.js';
import { makeTable, moveTable, unmakeTable, updateTable } from './tables/tables.js';
import { applySort } from './view/apply-sort.js';
import { applyView, deleteView, listViews, saveView } from './view/saved-views.js';
import { getSelection, select, type SelectMethods } from './view/select.js';
import { clearSort, setFilter, setSort, setView, type ViewMethods } from './view/view.js';
import { addChart, moveDrawing, updateChart } from './visuals/charts.js';
import { screenshot } from './visuals/screenshot.js';
import { addHighlight, listVisuals, removeVisual } from './visuals/visuals.js';

/** Everything that can be done to a workbook, by topic. An operation that is listed here is a tool and has a reference entry. */
export const CATALOG: Readonly<Record<string, readonly Operation[]>> = {
  Reading: [describe, getWorkbook, getSchema, getData, getCell, queryRows, readRange, evaluate, getSelection],
  Analysis: [
    query,
    profile,
    listValues,
    find,
    pivot,
    updatePivot,
    listPivots,
    refreshPivots,
    joinSheets,
    compare,
    unpivot,
    aiColumn,
  ],
  'Charts and highlights': [addChart, updateChart, moveDrawing, addHighlight, listVisuals, removeVisual, screenshot],
  'Understanding a model': [trace, audit, whatIf, goalSeek],
  'Rules, links and notes': [
    setConditionalFormat,
    setValidation,
    setLink,
    setNote,
    listRules,
    removeRule,
    protectSheet,
    unprotectSheet,
    lockCells,
  ],
  'Clean-up': [replaceText, splitColumn, fillBlanks, convertColumn, mapValues],
  Cells: [writeCells, setCell, setCells, setFormula, clearFormula, setFormat],
  Ranges: [writeRange, enterText, clearRange, pasteRange, fillRange, insertCells, deleteCells, sortRange],
  Rows: [updateRows, addRows, deleteRows, moveRows, insertBlankRows, addRow, updateRow, deleteRow, moveRow],
  Columns: [addColumn, updateColumn, deleteColumn, deleteColumns, moveColumn, insertBlankColumns, resizeColumns],
  Layout: [getLayout, setLayout, formatSheet, formatTable, formatText],
  Tables: [makeTable, updateTable, moveTable, unmakeTable],
  Sheets: [addSheet, renameSheet, copySheet, moveSheet, deleteSheet, hideSheet, activateSheet, setName],
  View: [setView, setSort, clearSort, setFilter, applySort, saveView, applyView, deleteView, listViews, select],
  Scripts: [runScript],
  Files: [exportFile],
  History: [undo, redo, batch, snapshot, restore],
};

/** The controller's methods that only call an operation. Each file declares those of its own operations. */
export interface OperationMethods
  extends
    SchemaMethods,
    ReadMethods,
    RangeMethods,
    QueryMethods,
    ProfileMethods,
    CellMethods,
    FormatMethods,
    UpdateRowsMethods,
    RowMethods,
    ColumnMethods,
    SheetMethods,
    ViewMethods,
    SelectMethods,
    HistoryMethods {}

/** What the `compact` tool profile lists, in order. Those of `ifRoom` get what is left of its byte budget. */
export const COMPACT_PROFILE: Readonly<Record<'always' | 'ifRoom', readonly Operation[]>> = {
  always: [
    describe,
    getWorkbook,
    query,
    profile,
    readRange,
    evaluate,
    writeRange,
    writeCells,
    fillRange,
    pasteRange,
    sortRange,
    insertCells,
    deleteCells,
    addRows,
    updateRows,
    deleteRows,
    addColumn,
    addSheet,
    setView,
    setFormat,
    runScript,
    undo,
  ],
  ifRoom: [pivot, addChart, addHighlight, splitColumn, replaceText, updateColumn],
};

export const OPERATIONS: readonly Operation[] = Object.values(CATALOG).flat();
