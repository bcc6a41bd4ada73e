import { LIMITS } from '../../../base/limits.js';
import { findSheet } from '../../../store/lookup.js';
import { columnLetters } from '../../../values/address.js';
import { ERRORS, type Scalar } from '../../../values/scalar.js';
import { Frame, Union, formulaAt, type Result } from '../../evaluate/frame.js';
import { Range } from '../../evaluate/range.js';
import { buildGrid, type Operand } from '../../grid.js';
import { spend } from '../../runtime.js';
import { EXCEL_ROWS, FIRST_CELL, areaAt, writeSheetName } from '../../syntax/area-reference.js';
import { formulaText } from '../../syntax/template.js';
import { tokenize } from '../../syntax/tokenize.js';
import { boolean, define, integer, optional, scalar, text } from '../define.js';
import type { Family } from '../family.js';
import { anything, areas, caller, positionOnly, reference } from '../params.js';
import { cellInformation } from './cell.js';

/** R1C1 text as a template spells it. */
function asTemplate(written: string): string {
  const start = written.lastIndexOf('!') + 1;
  const area = written
    .slice(start)
    .toUpperCase()
    .replace(/[RC](?![[\d])/g, '$&[0]');
  return written.slice(0, start) + (/^[RC][^RC]*$/.test(area) ? `${area}:${area}` : area);
}

/** The reference that a name or a table's column stands for, compiled as if the formula itself held it. */
function rangeNamed(frame: Frame, text: string): Result {
  const { reader, sheet, row, column, formulas } = frame;
  const inner = Object.assign(new Frame(reader, sheet, formulas), { row, column, callDepth: frame.callDepth });
  const result = formulas.compileAt(text, sheet, row, column)?.evaluate(inner);
  return result instanceof Range ? result : ERRORS.ref;
}

function indirect(frame: Frame, written: string, isA1: boolean): Result {
  const { reader, row, column } = frame;
  const { sheets } = reader.book.workbook;
  if (written.length > LIMITS.charactersInFormula) return ERRORS.ref;
  spend(64 + written.length * 16);
  const text = written.trim();
  const [token, ...rest] = isA1 ? tokenize(text, FIRST_CELL) : tokenize(asTemplate(text));
  if (rest.length > 0 || token?.kind !== 'area') {
    const [named, ...others] = tokenize(text, FIRST_CELL);
    return others.length === 0 && (named?.kind === 'name' || named?.kind === 'columns')
      ? rangeNamed(frame, text)
      : ERRORS.ref;
  }
  const sheet = token.reference.sheet === undefined ? sheets[frame.sheet] : findSheet(sheets, token.reference.sheet);
  const area = areaAt(token.reference, isA1 ? FIRST_CELL : { row, column });
  return sheet && area ? new Range(reader, sheets.indexOf(sheet), area) : ERRORS.ref;
}

/** The start and the length of a span that may run backward. */
const spanFrom = (start: number, length: number): number[] =>
  length < 0 ? [start + length + 1, -length] : [start, length];

function offset(range: Range, rows: number, columns: number, height = range.height, width = range.width): Operand {
  const [[top, high], [left, wide]] = [spanFrom(rows, height), spanFrom(columns, width)];
  const moved = range.slice(top, left, high, wide);
  const isInside = moved.top >= 0 && moved.left >= 0 && moved.bottom <= LIMITS.rowsInSheet && moved.width === wide;
  return isInside && high > 0 && wide > 0 ? moved : ERRORS.ref;
}

function address(row: number, column: number, kind: number, isA1: boolean, sheet: string | undefined): Scalar {
  const [isRowFixed, isColumnFixed] = [kind <= 2, kind % 2 === 1];
  const fits = (at: number, count: number, isFixed: boolean): boolean =>
    isA1 || isFixed ? at >= 1 && at <= count : Math.abs(at) < count;
  if (
    kind < 1 ||
    kind > 4 ||
    !fits(row, EXCEL_ROWS, isRowFixed) ||
    !fits(column, LIMITS.columnsInSheet, isColumnFixed)
  ) {
    return ERRORS.value;
  }
  const prefix = sheet === undefined ? '' : `${/^(?:\[\w+\]\w+)?$/.test(sheet) ? sheet : writeSheetName(sheet)}!`;
  if (isA1) return `${prefix}${isColumnFixed ? '$' : ''}${columnLetters(column - 1)}${isRowFixed ? '$' : ''}${row}`;
  const part = (at: number, isFixed: boolean): string => (isFixed ? `${at}` : at === 0 ? '' : `[${at}]`);
  return `${prefix}R${part(row, isRowFixed)}C${part(column, isColumnFixed)}`;
}

/** Applies `read` to the text of each cell's formula. The cells are opened first, so private ones are refused. */
function mapFormulas({ formulas }: Frame, range: Range, read: (text: string | undefined) => Scalar): Operand {
  return buildGrid(range.height, range.width, (y, x) => {
    const [row, column] = [range.top + y, range.left + x];
    const live = y < range.usedHeight ? range.open(x) : undefined;
    const source = live && formulaAt(formulas, range.sheetIndex, column, row)?.source;
    return read(
      source && (source.row === undefined ? formulaText({ template: source.text }, row, column) : source.text),
    );
  });
}

export const references: Family = {
  category: 'Lookup and reference',
  functions: [
    define(
      'INDIRECT',
      'The cells that a text names.',
      [caller, text('reference'), optional(boolean('is_a1'), true, false)],
      indirect,
      {
        readsAnywhere: true,
      },
    ),
    define(
      'OFFSET',
      'The cells some rows and columns away from a reference.',
      [
        positionOnly(reference('start')),
        integer('rows'),
        integer('columns'),
        optional(integer('height')),
        optional(integer('width')),
      ],
      offset,
      { readsAnywhere: true },
    ),
    define(
      'ADDRESS',
      "A cell's address as text.",
      [
        integer('row'),
        integer('column'),
        optional(integer('absolute'), 1),
        optional(boolean('is_a1'), true),
        optional(text('sheet')),
      ],
      address,
      { returns: 'text' },
    ),
    define('AREAS', 'How many ranges a reference has.', [areas('reference')], ({ length }) => length, {
      returns: 'number',
    }),
    define(
      'ISREF',
      'Whether a value is a reference.',
      [anything('value')],
      (value) => value instanceof Range || value instanceof Union,
      {
        returns: 'boolean',
      },
    ),
    define(
      'ISFORMULA',
      'Whether a cell holds a formula.',
      [caller, reference('cell')],
      (frame, range) => mapFormulas(frame, range, Boolean),
      { returns: 'boolean' },
    ),
    define(
      'FORMULATEXT',
      "A cell's formula as text.",
      [caller, reference('cell')],
      (frame, range) => mapFormulas(frame, range, (found) => found ?? ERRORS.na),
      {
        returns: 'text',
        usesPosition: true,
      },
    ),
    define(
      'SHEET',
      "The number of a reference's sheet, or of the formula's own.",
      [caller, optional(anything('reference'))],
      ({ reader, sheet }, of) => {
        const { sheets } = reader.book.workbook;
        if (typeof of === 'string')
          return sheets.findIndex((other) => other === findSheet(sheets, of)) + 1 || ERRORS.na;
        return of === undefined ? sheet + 1 : of instanceof Range ? of.sheetIndex + 1 : ERRORS.na;
      },
      { isVolatile: true },
    ),
    define(
      'SHEETS',
      'How many sheets a reference spans, or the workbook has.',
      [caller, optional(areas('reference'))],
      ({ reader }, ranges) =>
        ranges
          ? new Set(ranges.map((range) => range instanceof Range && range.sheetIndex)).size
          : reader.book.workbook.sheets.length,
      { isVolatile: true },
    ),
    define(
      'HYPERLINK',
      "A link's label, or its address. A click on its cell opens it.",
      [scalar('address'), optional(scalar('label'))],
      (link, label) => label ?? link,
    ),
    cellInformation,
  ],
};
