// A script counts rows and columns in ways that can't be followed. So it runs only on tables that stand where they stood,
// and only the ranges that it spells out are fitted to their heights.

import { fail } from '../../base/failure.js';
import { parseArea } from '../../values/address.js';
import { quote } from '../../values/names.js';
import { columnNow } from './blocks.js';
import { fitFormula, fitRanges } from './fit-text.js';
import type { Fitting, Match } from './fitting.js';

/** Quoted text. Comments are matched too, for the apostrophes in them. */
const LITERAL = /\/\/.*|\/\*[^]*?\*\/|(['"`])((?:\\.|(?!\1)[^\\])*)\1/g;
/** A whole number, or the row of an address, that isn't an index such as `row[2]`. */
const NUMBER = /(?<![\d.[])\d+(?![\d.])/g;

function checkInPlace({ block, was, table }: Match): void {
  const { top, left } = table.records;
  const moved = block.columns.find((_, index) => columnNow(block, index, table) !== index);
  if (!block.hasHeader || (top === was.top && left === was.left && moved === undefined)) return;
  const what = moved === undefined ? `The table on ${quote(table.sheet.name)}` : `The column ${quote(moved)}`;
  fail('conflict', `${what} isn't where the script expects it.`);
}

function fitLiteral(fitting: Fitting, text: string, sheet: string): string {
  if (fitting.known(text)) return fitting.sheet(text).name;
  if (text.startsWith('=')) return fitFormula(fitting, text, { sheet, height: 1, isAlongTable: true });
  // Far from any table, what reads as a cell is as likely to be a code, such as Q1.
  const area = parseArea(text);
  const isRange = area && (/[!:]/.test(text) || (/^[A-Z]/.test(text) && fitting.touchesTable(sheet, area)));
  return isRange ? fitRanges(fitting, text, sheet, { rows: 'placed' }) : text;
}

export function fitScript(fitting: Fitting, code: string, sheet: string): string {
  const matches = fitting.sheetNames.flatMap((name) =>
    fitting.blocksOn(name).map((block) => fitting.match(name, block)),
  );
  matches.forEach(checkInPlace);
  let unfitted = code;
  const fitted = code.replace(LITERAL, (whole, mark: string | undefined, text: string) => {
    const result = mark && !/\\|\$\{/.test(text) ? fitLiteral(fitting, text, sheet) : text;
    if (!mark || result !== text) unfitted = unfitted.replace(whole, '');
    return result === text ? whole : JSON.stringify(result);
  });
  const numbers = new Set(unfitted.match(NUMBER)?.map(Number));
  for (const { block, was, table } of matches) {
    if (table.order.count === block.rowCount) continue;
    const size = [block.rowCount, was.bottom, was.bottom + 1].find((number) => number > 2 && numbers.has(number));
    if (size !== undefined)
      fail(
        'conflict',
        `The script counts to ${size}, and ${quote(table.sheet.name)} has ${table.order.count} rows in place of ${block.rowCount}.`,
      );
  }
  return fitted;
}
