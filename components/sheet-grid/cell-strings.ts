import type { OpError } from '../../src/base/failure.js';
import { countOf } from '../../src/values/names.js';

/** The strings that the first paint needs. The rest load with the first feature. */
export const CELL_STRINGS = {
  gridLabel: 'Spreadsheet',
  keyboardHelp: 'Arrow keys move. Type or press F2 to edit. Press Escape, then Tab, to leave.',
  editCell: (header: string, address: string): string => `Edit ${header}, ${address}`,
  choices: 'Choices',
  pickDate: 'Pick a date',
  loading: 'Loading…',
  loadFailed: 'The data could not be loaded.',
  partFailed: 'Part of the grid could not be loaded. Check the connection, then click the grid to try again.',
  noRows: 'No rows',
  noMatches: 'No rows match the filter',
  emptySheet: 'Type, paste or drop a file to start',
  groupTitle: (header: string, value: string): string => `${header}: ${value || '(Blank)'}`,
  totalsRow: 'Totals',
  aggregates: {
    sum: 'Sum',
    avg: 'Avg',
    min: 'Min',
    max: 'Max',
    count: 'Count',
    count_distinct: 'Distinct',
    median: 'Median',
  },
  rowCount: (rows: number): string => countOf(rows, 'row'),
  sortedBy: (header: string, isAscending: boolean): string =>
    `Sorted by ${header}, ${isAscending ? 'ascending' : 'descending'}`,
  sortCleared: 'Sort cleared',
  selectedRange: (rows: number, columns: number): string =>
    `${countOf(rows, 'row')} by ${countOf(columns, 'column')} selected`,
  copied: 'Copied',
  pasted: 'Pasted',
  cleared: 'Cleared',
  filled: 'Filled',
  undone: 'Undone',
  redone: 'Redone',
  nothingTo: { undo: 'Nothing to undo', redo: 'Nothing to redo' },
  /** Words a refusal of the controller, whose `message` is in English. */
  refusal: (error: OpError): string => error.message,
  readOnlySheet: 'This sheet is read-only.',
  computedColumn: (header: string): string => `${header} is computed by its column’s formula.`,
  readOnlyCell: (header: string): string => `${header} can’t be edited here.`,
  proposedCell: 'This cell is part of a proposal. Accept or reject it first.',
  notEntered: (text: string, cause: string): string => `“${text}” was not entered. ${cause}`,
  editedRowGone: 'This cell is no longer shown. Copy your text, then press Escape.',
  scatteredRange: 'These cells are not next to each other in the sheet. Clear the sort or filter to point at them.',
  notLoadedToCopy: 'Some of these rows are not loaded. Copy fewer rows.',
  retry: 'Try again',
  scatteredCopy: 'Ranges can be copied together only if they share their rows or their columns.',
  tooLargeToCopy: (cells: number): string =>
    `At most ${countOf(cells, 'cell')} can be copied. Export the sheet instead.`,
  useKeysForClipboard: 'The browser keeps the clipboard from this menu. Use Ctrl+C, Ctrl+X and Ctrl+V.',
  moveRowsInPlainView: 'Clear the sort and the groups to move rows.',
  moveRowsInTable: 'Rows can be dragged among the records of one table. Cut and paste moves other cells.',
  repeatedIds: (ids: readonly string[], total: number): string =>
    `Several rows share an id: ${ids.join(', ')}${total > ids.length ? ', …' : ''}. Give each row its own.`,
  proposedChange: (before: string): string => `proposed change, was ${before || 'blank'}`,
  columnLocks: { private: 'private from AI', locked: 'locked against AI' },
  proposedFormat: 'proposed change of format',
  proposedAddition: 'proposed addition',
  proposedRemoval: 'proposed removal',
  flaggedRow: 'Edited since this change was proposed',
  savedValue: 'Saved value: the formula needs another file or an unknown function',
  outdatedValue: "May be out of date: it rests on a formula that can't be computed here, whose inputs have changed",
  acceptRow: 'Accept this row (Alt+Y)',
  rejectRow: 'Reject this row (Alt+N)',
  rowAccepted: 'Row accepted',
  rowRejected: 'Row rejected',
};

export type CellStrings = typeof CELL_STRINGS;
