// The faults that people make, as edits of a workbook's cells. Nothing here knows how the audit finds them.

import { formulaText } from '../../src/formula/cell-formula.js';
import { valueAt } from '../../src/formula/cell-values.js';
import { graphOf } from '../../src/formula/graph/graph.js';
import { areaAt } from '../../src/formula/syntax/area-reference.js';
import { tokenize } from '../../src/formula/syntax/tokenize.js';
import type { Sheet, Workbook } from '../../src/store/workbook.js';
import { areaAddress, cellAddress, cellCountOf, hullOf, type Area } from '../../src/values/address.js';

export const KINDS = ['typed_over', 'inconsistent_formula', 'short_range', 'double_count', 'number_as_text', 'error'];

export interface Fault {
  kind: string;
  sheet: string;
  row: number;
  column: number;
  /** What the cell held. */
  was: string;
  /** What is typed into it. */
  entry: string;
}

const formulaIn = ({ columns, order }: Sheet, row: number, column: number) =>
  row >= 0 && row < order.count ? columns[column]?.formulas.get(order.slotAt(row)) : undefined;

/** Whether a cell is one of three or more like formulas in a line, at their end or between them. */
function isInRun(sheet: Sheet, row: number, column: number): boolean {
  const { template } = formulaIn(sheet, row, column);
  const isLike = (down: number, across: number) => formulaIn(sheet, row + down, column + across)?.template === template;
  return [-2, -1, 0].some(
    (from) => [0, 1, 2].every((i) => isLike(from + i, 0)) || [0, 1, 2].every((i) => isLike(0, from + i)),
  );
}

/** A wrong reference, a wrong operator, a wrong function or a fudge. */
function slipsOf(text: string, row: number, column: number): string[] {
  const swaps = { '+': '-', '-': '+', '*': '/', '/': '*', SUM: 'AVERAGE', AVERAGE: 'SUM', MIN: 'MAX', MAX: 'MIN' };
  const changed = tokenize(text, { row, column }).flatMap((token) => {
    const put = (part: string) => text.slice(0, token.start) + part + text.slice(token.start + token.text.length);
    if (token.kind === 'area' && token.reference.isCell) return put(token.text.replace(/\d+$/, (n) => String(+n + 1)));
    return token.start > 1 && Object.hasOwn(swaps, token.text) ? put(swaps[token.text]) : [];
  });
  return [...changed, `${text}*1.1`, `${text}+100`];
}

function* sumFaults(sheet: Sheet, text: string, row: number, column: number): Generator<[string, string]> {
  const areas = tokenize(text, { row, column }).flatMap((token) =>
    token.kind === 'area' && !token.reference.sheet ? areaAt(token.reference, { row, column }) : [],
  );
  const isLine = ({ top, left, bottom, right }: Area) => bottom - top === 1 || right - left === 1;
  if (
    /^=\+?SUM\([$\w]+:[$\w]+\)$/i.test(text) &&
    areas.length === 1 &&
    isLine(areas[0]) &&
    cellCountOf(areas[0]) >= 3
  ) {
    const [area] = areas;
    const { top, left, bottom, right } = area;
    const isDown = right - left === 1;
    if (typeof valueAt(sheet, bottom - 1, right - 1) === 'number') {
      yield [
        'short_range',
        `=SUM(${areaAddress({ ...area, ...(isDown ? { bottom: bottom - 1 } : { right: right - 1 }) })})`,
      ];
      yield ['double_count', `${text}+${cellAddress(bottom - 1, right - 1)}`];
    }
    if (typeof valueAt(sheet, top, left) === 'number')
      yield ['short_range', `=SUM(${areaAddress({ ...area, ...(isDown ? { top: top + 1 } : { left: left + 1 }) })})`];
  }
  // A total of subtotals becomes a sum over all that lies between them.
  if (/^=\+?[$\w]+(?:\+[$\w]+)+$/.test(text) && areas.length > 1) {
    const hull = areas.reduce(hullOf);
    const last = formulaIn(sheet, hull.bottom - 1, hull.right - 1);
    const [, steps] = /^=SUM\(R\[-(\d+)\]C\[0\]:R\[-1\]C\[0\]\)$/.exec(last?.template ?? '') ?? [];
    if (isLine(hull) && hull.bottom <= row && hull.bottom - 1 - +steps >= hull.top)
      yield ['double_count', `=SUM(${areaAddress(hull)})`];
  }
}

/** Every fault that could be put into a workbook. */
export function* possibleFaults(workbook: Workbook): Generator<Fault> {
  const graph = graphOf(workbook);
  for (const [at, sheet] of workbook.sheets.entries())
    for (let column = 0; column < sheet.columns.length; column++)
      for (let row = 0; row < sheet.order.count; row++) {
        const [value, formula] = [valueAt(sheet, row, column), formulaIn(sheet, row, column)];
        if (typeof value !== 'number' || formula?.array || formula?.saved) continue;
        const was = formula ? formulaText(formula, row, column) : String(value);
        const fault = (kind: string, entry: string) => ({ kind, sheet: sheet.name, row, column, was, entry });
        if (!formula) {
          let isRead = false;
          graph.forEachReader(at, column, row, row + 1, () => (isRead = true));
          if (isRead && sheet.columns[column].input.get(sheet.order.slotAt(row)) !== null)
            yield fault('number_as_text', `'${was}`);
          continue;
        }
        for (const ending of ['/0', '+#REF!', '*"n/a"']) yield fault('error', `=(${was.slice(1)})${ending}`);
        for (const [kind, text] of sumFaults(sheet, was, row, column)) yield fault(kind, text);
        if (!isInRun(sheet, row, column)) continue;
        yield fault('typed_over', String(+(value * 1.03).toPrecision(3)));
        for (const slip of slipsOf(was, row, column)) yield fault('inconsistent_formula', slip);
      }
}
