import { columnLetters } from '../../../values/address.js';
import { CellError } from '../../../values/scalar.js';
import type { Frame } from '../../evaluate/frame.js';
import { Range } from '../../evaluate/range.js';
import { buildGrid, type Operand } from '../../grid.js';
import { writeSheetName } from '../../syntax/area-reference.js';
import { define, optional, text, type FormulaFunction } from '../define.js';
import { caller, reference } from '../params.js';

const UNKNOWN_KIND = CellError.of('#VALUE!', 'CELL knows address, row, col, contents, type, width and filename.');

/** In pixels: a column of Excel's usual width, a digit, and a cell's margins. */
const [USUAL_WIDTH, DIGIT, MARGINS] = [64, 7, 5];

/** How many digits fit a cell's column and, beside that, whether it has the sheet's usual width. */
function widthOf({ sheet: { columns, settings }, left }: Range): Operand {
  const { furtherColumns: further, defaultColumnWidth = USUAL_WIDTH } = settings;
  const { width, isHidden } = columns.at(left) ?? (further && left < further.end ? further.format : {});
  const digits = isHidden ? 0 : Math.max(0, Math.round(((width ?? defaultColumnWidth) - MARGINS) / DIGIT));
  return buildGrid(1, 2, (_, column) => (column === 0 ? digits : width === undefined));
}

function describe(frame: Frame, kind: string, given: Range | undefined): Operand {
  const { reader, sheet, row, column } = frame;
  const cell = given ?? new Range(reader, sheet, { top: row, left: column, bottom: row + 1, right: column + 1 });
  switch (kind.toLowerCase()) {
    case 'address': {
      const prefix = cell.sheetIndex === sheet ? '' : `${writeSheetName(cell.sheet.name)}!`;
      return `${prefix}$${columnLetters(cell.left)}$${cell.top + 1}`;
    }
    case 'row':
      return cell.top + 1;
    case 'col':
      return cell.left + 1;
    case 'contents':
      return cell.pick(0, 0);
    case 'type': {
      const value = cell.pick(0, 0);
      return value === null ? 'b' : typeof value === 'string' ? 'l' : 'v';
    }
    case 'width':
      return widthOf(cell);
    case 'filename':
      return `[${reader.book.workbook.title}]${cell.sheet.name}`;
    default:
      return UNKNOWN_KIND;
  }
}

/** Volatile as in Excel: a title or a sheet's name can change while no cell does. */
export const cellInformation: FormulaFunction = define(
  'CELL',
  'The "address", "row", "col", "contents", "type", "width" or "filename" of a cell.',
  [caller, text('info_type'), optional(reference('reference'))],
  describe,
  { isVolatile: true, usesPosition: true },
);
