// A workbook as the audit's checks read it: each cell's value and formula, by position.

import { shortened } from '../../base/shortened.js';
import { numberFormatAt } from '../../store/cell-style.js';
import { findSheet } from '../../store/lookup.js';
import type { Workbook } from '../../store/workbook.js';
import { cellAddress } from '../../values/address.js';
import type { Scalar } from '../../values/scalar.js';
import type { Cell } from '../calculate/what-if.js';
import { formulaAt } from '../evaluate/frame.js';
import { graphOf, type Graph } from '../graph/graph.js';
import type { Run } from '../graph/runs.js';
import { regionOfRows, type Region } from '../graph/trace.js';
import { areaAt, type AreaReference } from '../syntax/area-reference.js';
import { withAreasWritten } from '../syntax/template.js';
import { tokenize, type Token } from '../syntax/tokenize.js';

/** What the cells that were filled from one another have in common. */
export interface Pattern {
  /** The formula in R1C1 notation, without the spaces and capitals that change nothing. */
  readonly template: string;
  readonly tokens: readonly Token[];
  readonly references: readonly AreaReference[];
}

/** One step along a column or a row. */
export interface Axis {
  readonly rows: number;
  readonly columns: number;
}

export const DOWN: Axis = { rows: 1, columns: 0 };
export const ACROSS: Axis = { rows: 0, columns: 1 };
/** Back along an axis, and forth. */
export const SIDES = [-1, 1];
export const crossing = (axis: Axis): Axis => (axis === DOWN ? ACROSS : DOWN);

export function moved({ sheet, row, column }: Cell, { rows, columns }: Axis, steps: number): Cell {
  return { sheet, row: row + rows * steps, column: column + columns * steps };
}

/** How many cells in a row, from the one after `cell`, pass a test. */
export function countFrom(cell: Cell, axis: Axis, side: number, most: number, test: (cell: Cell) => boolean): number {
  let count = 0;
  while (count < most && test(moved(cell, axis, side * (count + 1)))) count++;
  return count;
}

export const firstCellOf = ({ sheet, top, left }: Region): Cell => ({ sheet, row: top, column: left });
export const lastCellOf = ({ sheet, bottom, right }: Region): Cell => ({ sheet, row: bottom - 1, column: right - 1 });
export const regionOfCell = (cell: Cell): Region => regionOfRows(cell, cell.row, cell.row + 1);
export const addressOf = ({ row, column }: Cell): string => cellAddress(row, column);

/** Years head columns and rows, and so stand beside numbers without being of them. */
export const isYear = (value: unknown): boolean => /^(?:19|20)\d\d$/.test(String(value).trim());

const LONGEST_QUOTE = 80;

export class Model {
  readonly graph: Graph;
  readonly #byTemplate = new Map<string, Pattern>();
  readonly #byText = new Map<string, Pattern>();

  constructor(readonly workbook: Workbook) {
    this.graph = graphOf(workbook);
  }

  valueAt(cell: Cell): Scalar {
    const { columns, order } = this.workbook.sheets[cell.sheet];
    return this.#has(cell) ? columns[cell.column].values.get(order.slotAt(cell.row)) : null;
  }

  /** Whether a cell holds a number that no formula gave. */
  isTypedNumber(cell: Cell): boolean {
    const { columns, order } = this.workbook.sheets[cell.sheet];
    return (
      this.#has(cell) && typeof columns[cell.column].input.get(order.slotAt(cell.row)) === 'number' && !this.runAt(cell)
    );
  }

  formatAt(cell: Cell): string | undefined {
    const { columns, order } = this.workbook.sheets[cell.sheet];
    return this.#has(cell) ? numberFormatAt(columns[cell.column], order.slotAt(cell.row)) : undefined;
  }

  runAt(cell: Cell): Run | undefined {
    return this.#has(cell) ? (formulaAt(this.graph, cell.sheet, cell.column, cell.row) as Run | undefined) : undefined;
  }

  patternAt(cell: Cell): Pattern | undefined {
    const run = this.runAt(cell);
    return run && this.patternOf(run);
  }

  /** Equal formulas give the same object. */
  patternOf({ source: { text, row }, column }: Run): Pattern {
    const written = row === undefined ? text : withAreasWritten(tokenize(text, { row, column }));
    let pattern = this.#byText.get(written);
    if (pattern) return pattern;
    const tokens = tokenize(written.replace(/^=\s*\+/, '='));
    const bare = tokens.filter(({ kind }) => kind !== 'space');
    const template = bare.map((token) => (token.kind === 'text' ? token.text : token.text.toUpperCase())).join('');
    const references = tokens.flatMap((token) => (token.kind === 'area' ? token.reference : []));
    pattern = this.#byTemplate.get(template) ?? { template, tokens, references };
    this.#byTemplate.set(template, pattern);
    this.#byText.set(written, pattern);
    return pattern;
  }

  /** What a reference means in a cell's formula. None if it falls off the sheet, or names no one sheet of this workbook. */
  regionOf(reference: AreaReference, cell: Cell): Region | undefined {
    const { sheets } = this.workbook;
    const named = reference.sheet === undefined ? sheets[cell.sheet] : findSheet(sheets, reference.sheet);
    const area = areaAt(reference, cell);
    return named && area && { sheet: sheets.indexOf(named), ...area };
  }

  /** A formula as a cell would spell it, short enough for a message. */
  quote({ tokens }: Pattern, cell: Cell): string {
    return shortened(withAreasWritten(tokens, cell), LONGEST_QUOTE);
  }

  #has({ sheet, row, column }: Cell): boolean {
    const { columns, order } = this.workbook.sheets[sheet];
    return row >= 0 && column >= 0 && row < order.count && column < columns.length;
  }
}
