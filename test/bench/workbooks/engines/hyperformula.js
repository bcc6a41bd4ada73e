// HyperFormula (GPL-3.0 key, benchmark use only).
import { HyperFormula } from 'hyperformula';
import { cellsOf, namesOf, readBook } from '../read.js';

const CONFIG = {
  licenseKey: 'gpl-v3',
  maxRows: 1_048_576,
  evaluateNullToZero: true,
  leapYear1900: true,
  nullDate: { year: 1899, month: 12, day: 31 },
};

function rowsOf(book, sheet) {
  const rows = [];
  for (const { row, column, formula, array, value } of cellsOf(book, sheet)) {
    const text = array ? `=ARRAYFORMULA(${formula.slice(1)})` : formula;
    (rows[row] ??= [])[column] = text ?? (typeof value === 'string' ? `'${value}` : value);
  }
  return Array.from(rows, (cells = []) => Array.from(cells));
}

export default function open(bytes) {
  const book = readBook(bytes);
  const sheets = Object.fromEntries(book.SheetNames.map((sheet) => [sheet, rowsOf(book, sheet)]));
  // It takes only names of fixed ranges, and knows TRUE and FALSE only as functions.
  const names = namesOf(book)
    .filter(
      ({ Name, Ref }) => /^[a-z_][\w.]*(?<!\d)$/i.test(Name) && /^[^,#]+!\$[A-Z]+\$\d+(:\$[A-Z]+\$\d+)?$/.test(Ref),
    )
    .map(({ Name, Ref, Sheet }) => ({ name: Name, expression: `=${Ref}`, scope: Sheet }));
  const booleans = ['TRUE', 'FALSE'].map((name) => ({ name, expression: `=${name}()` }));
  const hf = HyperFormula.buildFromSheets(sheets, CONFIG, [...names, ...booleans]);
  const at = ({ sheet, row, column }) => ({ sheet: hf.getSheetId(sheet), row, col: column });
  return {
    calculate: () => hf.rebuildAndRecalculate(),
    set: (cell, value) => hf.setCellContents(at(cell), value),
    get: (cell) => hf.getCellValue(at(cell)),
  };
}
