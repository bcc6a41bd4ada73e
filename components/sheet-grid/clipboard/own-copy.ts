// The grid's own copy, as the input of `grid_paste_range`.
import type { Screen } from '../../../src/controller/view/screen.js';
import type { PasteInput } from '../../../src/operations/clipboard/paste-input.js';
import { columnByKey, sheetById } from '../../../src/store/lookup.js';
import type { Slots } from '../../../src/store/rows/slots.js';
import { sheetIndexOfColumn } from '../../../src/store/tables/table.js';
import type { Sheet, SheetColumn } from '../../../src/store/workbook.js';
import { columnLetters } from '../../../src/values/address.js';
import { hasDraft } from '../ranges.js';

/** The cells that were copied last, in the version that they had. */
export interface Copied {
  readonly text: string;
  /** What tells its HTML from any other, if it had some. */
  readonly stamp?: string;
  readonly sheet: Sheet;
  readonly slots: Slots;
  readonly columns: readonly SheetColumn[];
  readonly isCut: boolean;
}

/** What is on the clipboard. A browser that is asked for plain text says nothing of the HTML. */
export interface Contents {
  readonly text: string;
  readonly html?: string;
}

function isOnClipboard({ text: copied, stamp }: Copied, { text, html }: Contents): boolean {
  const isSameHtml = html === undefined || (stamp ? html.includes(stamp) : html === '');
  return isSameHtml && text.replaceAll('\r\n', '\n') === copied.replaceAll('\r\n', '\n');
}

/** A paste of the copied cells themselves, formulas and all, if the clipboard and the cells are both as they were. */
export function ownInput(screen: Screen, copied: Copied | undefined, contents: Contents): PasteInput | undefined {
  const sheet = copied && sheetById(screen.workbook, copied.sheet.id);
  if (!copied || !sheet || hasDraft(screen) || sheet.rowIds !== copied.sheet.rowIds) return undefined;
  if (!isOnClipboard(copied, contents)) return undefined;
  // Once other rows have come from a database, the copied slots may be theirs.
  if (sheet.remote && sheet.order !== copied.sheet.order) return undefined;
  const { slots, columns, isCut } = copied;
  const isUnchanged = (was: SheetColumn): boolean => {
    const now = columnByKey(sheet, was.key);
    const isSame = (slot: number): boolean =>
      now?.input.get(slot) === was.input.get(slot) && now.formulas.get(slot) === was.formulas.get(slot);
    return now === was || slots.every(isSame);
  };
  const rows = Array.from(slots, (slot) => sheet.order.rowOf(slot) + 1);
  if (rows.includes(0) || !columns.every(isUnchanged)) return undefined;
  return {
    from: {
      sheet: sheet.name,
      rows,
      // Letters alone could be another column's id.
      columns: columns.map((column) => columnLetters(sheetIndexOfColumn(sheet, column))).map((at) => `${at}:${at}`),
    },
    move: isCut,
  };
}
