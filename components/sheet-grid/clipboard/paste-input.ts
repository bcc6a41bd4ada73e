// Turns what is on the clipboard into the input of `grid_paste_range`.
import type { Screen } from '../../../src/controller/view/screen.js';
import { parseTsv, writeTsv } from '../../../src/operations/clipboard/tsv.js';
import { columnByKey, sheetById } from '../../../src/store/lookup.js';
import type { Slots } from '../../../src/store/rows/slots.js';
import { sheetIndexOfColumn } from '../../../src/store/tables/table.js';
import type { Sheet, SheetColumn } from '../../../src/store/workbook.js';
import { columnLetters } from '../../../src/values/address.js';
import { hasDraft } from '../ranges.js';
import { CELLS_AS_HTML, readHtmlTable } from './write-html.js';

/** The cells that were copied last, in the version that they had. */
export interface Copied {
  readonly text: string;
  readonly sheet: Sheet;
  readonly slots: Slots;
  readonly columns: readonly SheetColumn[];
  readonly isCut: boolean;
}

/** A paste of the copied cells themselves, formulas and all, if the clipboard and the cells are both as they were. */
export function ownInput(screen: Screen, copied: Copied | undefined, text: string): object | undefined {
  const sheet = copied && sheetById(screen.workbook, copied.sheet.id);
  if (!copied || !sheet || hasDraft(screen) || sheet.rowIds !== copied.sheet.rowIds) return undefined;
  if (text.replaceAll('\r\n', '\n') !== copied.text.replaceAll('\r\n', '\n')) return undefined;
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

/** What to paste of text and HTML from elsewhere. The text is the truth; the HTML adds exact values where it agrees. */
export function foreignInput(text: string, html: string): object | undefined {
  const table = html.length < CELLS_AS_HTML * 200 ? readHtmlTable(html) : undefined;
  if (!table) return text === '' ? undefined : { text };
  const plain = parseTsv(text);
  const isSameShape = plain.length === table.length && plain.every((row, i) => row.length === table[i].length);
  // Google Sheets doesn't quote every cell that needs it, and then only its HTML has the right shape.
  const isAmbiguous = !isSameShape && html.includes('google-sheets-html-origin') && !html.includes('data-agent-sheet');
  const texts = text === '' || isAmbiguous ? table.map((row) => row.map((cell) => cell.text)) : plain;
  const values = texts.map((row, top) =>
    row.map((shown, left) => {
      const cell = table.at(top)?.at(left);
      return cell?.text === shown && (typeof cell.value !== 'string' || cell.value === shown)
        ? (cell.value ?? null)
        : null;
    }),
  );
  return { text: texts === plain ? text : writeTsv(texts), values };
}
