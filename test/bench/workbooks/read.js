// Neither peer reads XLSX in JavaScript, so SheetJS reads for them.
import XLSX from 'xlsx';

export const readBook = (bytes) => XLSX.read(bytes, { cellText: false, cellHTML: false, sheetStubs: true });

/** A sheet's filled cells. `array` is the size of an array formula, whose other cells are left out. */
export function cellsOf(book, sheet) {
  return Object.entries(book.Sheets[sheet] ?? {}).flatMap(([address, { t: type, v, f, F: range }]) => {
    if (address.startsWith('!') || (!f && (range || type === 'z'))) return [];
    const { r: row, c: column } = XLSX.utils.decode_cell(address);
    const end = range && XLSX.utils.decode_range(range).e;
    const array = end && { width: end.c - column + 1, height: end.r - row + 1 };
    const formula = f && `=${f.replace(/_xl[a-z]+\./g, '')}`;
    return { address, row, column, formula, array, value: type === 'e' || type === 'z' ? undefined : v };
  });
}

export const namesOf = (book) => (book.Workbook?.Names ?? []).filter(({ Name }) => !Name.startsWith('_xl'));
