import { fail } from '../../base/failure.js';
import { checkLimit } from '../../base/limits.js';
import type { Sliced } from '../../base/slices.js';
import { cellFormulaMaker, type FormulaMaker } from '../../formula/cell-formula.js';
import { NOT_ONE_VALUE, formulaEvaluator } from '../../formula/evaluate-at.js';
import { withEqualsSign } from '../../formula/syntax/tokenize.js';
import { numberFormatAt } from '../../store/cell-style.js';
import type { Slot } from '../../store/rows/slots.js';
import { checkSheetSize } from '../../store/patches/apply.js';
import { areaAddress, cellAddress, cellCountOf, encloses, type Area } from '../../values/address.js';
import { Formatted } from '../../values/reading/formatted.js';
import type { Scalar, Value } from '../../values/scalar.js';
import { blockOfRange, locateRange, type SheetRange } from '../cells/blocks.js';
import { entryOfValue, type CellRules } from '../cells/cell-rules.js';
import { enter, entering } from '../cells/enter.js';
import type { Entry } from '../cells/entries.js';
import { mayFormat } from '../cells/number-formats.js';
import { blockReader } from '../cells/typed-text.js';
import type { WriteContext } from '../define.js';
import { writeBlock } from './write-block.js';

type Given = Value | Date;

interface WriteRangeInput {
  readonly range: string;
  readonly values?: (Given | Given[])[];
  readonly formula?: string;
  readonly typed?: boolean;
  readonly asValues?: boolean;
}

interface Remark {
  readonly note?: string;
}

const sized = ({ top, left }: Area, height: number, width: number): Area => ({
  top,
  left,
  bottom: top + height,
  right: left + width,
});

/** Whole rows and columns end where the sheet does. */
function bounded({ sheet, area }: SheetRange): Area {
  const bottom = area.bottom === Infinity ? Math.max(sheet.order.count, area.top + 1) : area.bottom;
  return {
    ...area,
    bottom,
    right: area.right === Infinity ? Math.max(sheet.columns.length, area.left + 1) : area.right,
  };
}

/** Where a block goes. One cell is its corner, and a larger range has to hold it, which catches a miscount. */
function placeBlock({ area }: SheetRange, height: number, width: number): Area {
  const block = sized(area, height, width);
  if (cellCountOf(area) === 1 || encloses(area, block)) return block;
  return fail(
    'invalid_argument',
    `The values would fill ${areaAddress(block)}, which is more than ${areaAddress(area)}. Check them, or give only the first cell.`,
  );
}

/** A flat list is a row, or a column if the range is one. */
function rowsOf(values: (Given | Given[])[], { top, left, bottom, right }: Area): Given[][] {
  if (!values.some(Array.isArray) && !(right - left === 1 && bottom - top > 1)) return [values as Given[]];
  return values.map((row) => (Array.isArray(row) ? row : [row]));
}

/** Tells of the first text that was kept as text, though it was likely meant as more. */
function remarkOnText(rows: readonly Given[][], { top, left }: Area): string | undefined {
  const isMore = (value: Given): boolean =>
    typeof value === 'string' && /^(?:=.|-?(?:0|[1-9]\d*)(?:\.\d+)?$)/.test(value);
  const down = rows.findIndex((row) => row.some(isMore));
  if (down < 0) return undefined;
  const cell = cellAddress(top + down, left + rows[down].findIndex(isMore));
  return `Text such as that for ${cell} isn't read as a number or a formula. If it should be, set typed.`;
}

function writeValues(context: WriteContext, range: SheetRange, rows: Given[][], isTyped: boolean): Remark {
  const { edit, byAgent } = context;
  const width = rows.reduce((widest, { length }) => Math.max(widest, length), 0);
  if (width === 0) fail('invalid_argument', 'values holds no cells. Give rows, such as [[1, 2], [3, 4]].');
  checkLimit('cellsInWrite', rows.length * width, 'Use a formula, or several calls.');
  const isRepeated = rows.length * width === 1;
  const area = isRepeated ? bounded(range) : placeBlock(range, rows.length, width);
  if (isRepeated && rows[0][0] === null) {
    const block = blockOfRange(range);
    enter(context, '', [block], block);
    return {};
  }
  const texts = isTyped ? rows.map((row) => row.map((value) => (typeof value === 'string' ? value : ''))) : [];
  const readerOf = isTyped ? blockReader(texts, context) : undefined;
  let makeFormula: FormulaMaker | undefined;
  writeBlock(context, range.sheet, area, (across) => {
    const column = isRepeated ? 0 : across;
    const read = readerOf?.(column);
    return (down, to, slot) => {
      const row = isRepeated ? 0 : down;
      const value = rows[row].at(column);
      if (value === undefined) return undefined;
      if (value === '') return null;
      if (!read || typeof value !== 'string' || (to.column.labels && !value.startsWith('=')))
        return entryOfValue(value, to, slot, context);
      if (!/^=./s.test(value)) return read(row, to, slot);
      makeFormula ??= cellFormulaMaker({ workbook: edit.workbook, sheet: edit.sheet(range.sheet.id), byAgent });
      return makeFormula(value, area.top + row, area.left + column);
    };
  });
  const isShort = cellCountOf(area) < cellCountOf(range.area) && Number.isFinite(cellCountOf(range.area));
  const notes = [
    isShort && `The values fill only ${areaAddress(area)}. The rest of the range is as it was.`,
    !isTyped && remarkOnText(rows, area),
  ].filter(Boolean);
  return notes.length > 0 ? { note: notes.join(' ') } : {};
}

/** Writes what a formula gives on the cells as they were. An array goes from a single cell on, or fills a range of its size. */
function writeResults(context: WriteContext, range: SheetRange, text: string): void {
  const { sheet } = range;
  const asked = bounded(range);
  const { top, left } = asked;
  checkSheetSize(0, 0, cellCountOf(asked));
  const formula = formulaEvaluator(text, { workbook: context.workbook, sheet, byAgent: context.byAgent }, asked);
  const isOneCell = cellCountOf(asked) === 1;
  const isArray = isOneCell || formula.valueAt(top, left) === NOT_ONE_VALUE;
  const array = isArray ? formula.arrayAt(top, left, Infinity).rows : undefined;
  const refuseArray = (): never =>
    fail(
      'invalid_argument',
      `The formula gives an array that isn't the size of ${areaAddress(asked)}. Give only its first cell.`,
    );
  if (array && !isOneCell && (array.length !== asked.bottom - top || array[0].length !== asked.right - left))
    refuseArray();
  writeBlock(context, sheet, array ? sized(asked, array.length, array[0].length) : asked, (across) => {
    const format = array && array[0].length > 1 ? undefined : formula.formatAt(top, left + across);
    let isAllowed: boolean | undefined;
    const entryOf = (value: Scalar, { column, isTyped }: CellRules, slot: Slot): Entry => {
      if (value === NOT_ONE_VALUE) refuseArray();
      if (typeof value !== 'number' || !format || isTyped) return value === '' ? null : value;
      const isPlain = (numberFormatAt(column, slot) ?? 'General') === 'General';
      return isPlain && (isAllowed ??= mayFormat(context, sheet, column, 1)) ? new Formatted(value, format) : value;
    };
    return (down, to, slot) =>
      entryOf(array ? array[down][across] : formula.valueAt(top + down, left + across), to, slot);
  });
}

export function* runWriteRange(input: WriteRangeInput, context: WriteContext): Sliced<Remark> {
  const { values, formula, typed = false, asValues } = input;
  const range = locateRange(context, input.range);
  if (values !== undefined && formula === undefined)
    return writeValues(context, range, rowsOf(values, range.area), typed);
  if (values !== undefined || !formula?.replace(/^\s*=/, '').trim())
    return fail('invalid_argument', 'Give either "values" or "formula".');
  if (asValues) writeResults(context, range, formula);
  else {
    const block = blockOfRange(range);
    yield* entering(context, withEqualsSign(formula.trim()), [block], block);
  }
  return {};
}
