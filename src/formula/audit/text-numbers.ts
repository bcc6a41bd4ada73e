// Numbers that are stored as text, which sums pass over and lookups miss.

import { customsOf } from '../../values/locale.js';
import { quote } from '../../values/names.js';
import { readNumber } from '../../values/reading/numbers.js';
import type { Scalar } from '../../values/scalar.js';
import type { Cell } from '../calculate/what-if.js';
import { regionOfRows } from '../graph/trace.js';
import type { Suspect } from './finding.js';
import { ACROSS, DOWN, SIDES, addressOf, isYear, moved, type Model } from './model.js';
import { classedStretches } from './stretches.js';
import { rangesOver } from './sums.js';

/** `(1)` and `2.` number notes and headings. */
const NUMBERING = /^\(\d\d?\)$|^\d+\.$/;
/** A quick test that most words fail. */
const MAY_BE_NUMBER = /^\P{L}{0,3}[A-Z]{0,3}\P{L}*\d\P{L}*\p{L}{0,3}$/u;
/** A formula that does one of these to a cell expects text in it. */
const READS_TEXT =
  /&|\b(?:N?VALUE|NUMBERVALUE|LEFT|RIGHT|MID|LEN|TRIM|SUBSTITUTE|CONCAT\w*|TEXT\w*|IS\w+|\w+2\w+|IM\w+)\(/;

/** Whether a formula names a cell by itself, and computes with it. */
function isComputedWith(model: Model, { sheet, column, row }: Cell): boolean {
  let isFound = false;
  model.graph.forEachReader(sheet, column, row, row + 1, (run) => {
    isFound ||=
      !READS_TEXT.test(model.patternOf(run).template) && typeof model.valueAt({ ...run, row: run.top }) !== 'string';
  });
  return isFound;
}

/** Whether some numbers as text, from `first` to `last` down a column, stand where real numbers belong. */
function isMisplaced(model: Model, first: Cell, last: Cell): boolean {
  const isNumber = (cell: Cell): boolean => typeof model.valueAt(cell) === 'number';
  const [isUnder, isOver] = [isNumber(moved(first, DOWN, -1)), isNumber(moved(last, DOWN, 1))];
  if (isUnder && isOver) return true;
  if (rangesOver(model, last).some(({ top, bottom }) => top > 0 || bottom < Infinity || last.row > 0)) return true;
  const isAlone = first.row === last.row;
  const beside = SIDES.map((side) => moved(first, ACROSS, side));
  const isHeading =
    isYear(model.valueAt(first)) && !beside.some((cell) => isNumber(cell) && isYear(model.valueAt(cell)));
  const hasTextBeside = beside.some((cell) => /^\d+$/.test(String(model.valueAt(cell))) && !isNumber(cell));
  if (isUnder || (isAlone && !isHeading && !hasTextBeside && (isOver || beside.every(isNumber)))) return true;
  return isAlone && isComputedWith(model, first);
}

export function* textNumbers(model: Model): Generator<Suspect> {
  const mark = customsOf(model.workbook.locale).mark;
  const isNumeric = (value: Scalar): boolean => {
    const text = typeof value === 'string' ? value.trim() : '';
    return MAY_BE_NUMBER.test(text) && !NUMBERING.test(text) && readNumber(text, mark) !== undefined;
  };
  for (const [at, sheet] of model.workbook.sheets.entries()) {
    for (const [column, { input }] of sheet.columns.entries()) {
      if (sheet.remote || input.isEmpty) continue;
      for (const { top, bottom } of classedStretches(sheet, input, isNumeric)) {
        const [first, last] = [top, bottom - 1].map((row) => ({ sheet: at, column, row }));
        if (!isMisplaced(model, first, last)) continue;
        yield {
          ...regionOfRows(first, top, bottom),
          kind: 'number_as_text',
          cause: String(column),
          explain: () =>
            `${addressOf(first)} holds ${quote(String(model.valueAt(first)))} as text, so sums leave it out and comparisons go wrong.`,
        };
      }
    }
  }
}
