import { isSameData } from '../../../base/same.js';
import { resolveStyle } from '../../../store/cell-style.js';
import { filledArea, filledSlots } from '../../../store/filled-cells.js';
import { BLANK_COLUMN_WIDTH, type ColumnFormat, type RowFormat } from '../../../store/looks/settings.js';
import type { Sheet } from '../../../store/workbook.js';
import { WHOLE_SHEET, areaAddress } from '../../../values/address.js';
import { roundTo15Digits } from '../../../values/text.js';
import { listOf } from '../../notes.js';
import { COLUMN_COUNT, PIXELS_PER_DIGIT, PIXELS_PER_POINT, ROW_COUNT } from '../excel.js';
import { ByteWriter } from '../package/byte-writer.js';
import {
  DECLARATION,
  attributesXml,
  element,
  ensureChild,
  numberOf,
  setAttributes,
  toXml,
  type Attributes,
  type XmlNode,
} from '../package/xml.js';
import { remembered } from '../plain.js';
import { rowFormatOf } from '../read/line-formats.js';
import { SHEET_ORDER } from '../sheet-xml.js';
import { ColumnCells, type CellLosses } from './column-cells.js';
import type { SheetOutput } from './output.js';

const ROWS_PER_BLOCK = 256;
const BYTES_PER_PIECE = 2 ** 18;
const WIDEST = 255;
const HIGHEST = 409.5;

/** Excel's `<col>` elements: one for each stretch of columns that are alike. */
function columnsXml({ sheet, book }: SheetOutput): XmlNode[] {
  const { furtherColumns, defaultColumnWidth = BLANK_COLUMN_WIDTH } = sheet.settings;
  const spans: { min: number; max: number; attributes: Attributes }[] = [];
  const add = (format: ColumnFormat, min: number, max: number): void => {
    const { width, isHidden, outlineLevel, isCollapsed } = format;
    const style = book.styles.xfOf(resolveStyle(format));
    if (min > max || (width === undefined && !style && !isHidden && !outlineLevel && !isCollapsed)) return;
    const attributes = {
      width: roundTo15Digits(Math.min(WIDEST, (width ?? defaultColumnWidth) / PIXELS_PER_DIGIT)),
      style: style || undefined,
      hidden: isHidden || undefined,
      customWidth: width !== undefined || undefined,
      outlineLevel: outlineLevel || undefined,
      collapsed: isCollapsed || undefined,
    };
    const last = spans.at(-1);
    if (last?.max === min - 1 && isSameData(last.attributes, attributes)) last.max = max;
    else spans.push({ min, max, attributes });
  };
  sheet.columns.forEach((column, index) => add(column, index + 1, index + 1));
  if (furtherColumns) add(furtherColumns.format, sheet.columns.length + 1, Math.min(COLUMN_COUNT, furtherColumns.end));
  return spans.map(({ min, max, attributes }) => element('col', { min, max, ...attributes }));
}

/** A row's attributes: those of its file, with what has changed since. */
function rowAttributes(format: RowFormat, { book: { styles } }: SheetOutput): string {
  const row = { attributes: { ...format.source } };
  const old = rowFormatOf(row.attributes, styles.known) ?? {};
  const { height, fittedHeight, isHidden, isFiltered, outlineLevel, isCollapsed, style } = format;
  const pixels = height ?? fittedHeight;
  const xf = style && styles.xfOf(style);
  if (height !== old.height || fittedHeight !== old.fittedHeight) {
    const ht = pixels === undefined ? undefined : roundTo15Digits(Math.min(HIGHEST, pixels / PIXELS_PER_POINT));
    setAttributes(row, { ht, customHeight: height !== undefined || undefined });
  }
  if (Boolean(isHidden || isFiltered) !== Boolean(old.isHidden))
    setAttributes(row, { hidden: !old.isHidden || undefined });
  if (outlineLevel !== old.outlineLevel) setAttributes(row, { outlineLevel: outlineLevel || undefined });
  if (!isCollapsed !== !old.isCollapsed) setAttributes(row, { collapsed: isCollapsed || undefined });
  if (xf !== numberOf(row, 's')) setAttributes(row, { s: xf, customFormat: xf !== undefined || undefined });
  return attributesXml(row.attributes);
}

/** For each block of rows, the columns that may have cells in it, so that a sparse sheet costs what it holds. */
function columnsByBlock({ order }: Sheet, columns: readonly ColumnCells[]): ColumnCells[][] {
  const blocks = Array.from({ length: Math.ceil(order.count / ROWS_PER_BLOCK) }, (): ColumnCells[] => []);
  for (const cells of columns) {
    const { values, styles, formulas, fields } = cells.column;
    const isDense =
      Object.keys(fields).length > 0 || (values.capacity + styles.size + formulas.size) * 4 >= order.count;
    const rows = isDense ? [] : order.rowsOf(filledSlots(cells.column, 'content or style'));
    const reached = isDense ? blocks : new Set(Array.from(rows, (row) => blocks[Math.floor(row / ROWS_PER_BLOCK)]));
    for (const block of reached) block.push(cells);
  }
  return blocks;
}

/** Pieces of the XML of all rows, each with how many rows are done. */
function* rowsXml(out: SheetOutput, columns: readonly ColumnCells[]): Generator<[xml: Uint8Array, rows: number]> {
  const { order, rowFormats } = out.sheet;
  const attributes = new Map<RowFormat, string>();
  const xml = new ByteWriter();
  for (const [index, block] of columnsByBlock(out.sheet, columns).entries()) {
    const end = Math.min(order.count, ROW_COUNT, (index + 1) * ROWS_PER_BLOCK);
    for (let row = index * ROWS_PER_BLOCK; row < end; row++) {
      const slot = order.slotAt(row);
      const format = rowFormats.get(slot);
      if (!format && block.length === 0) continue;
      const own = format ? remembered(attributes, format, () => rowAttributes(format, out)) : '';
      const start = xml.length;
      xml.text('<row r="');
      xml.number(row + 1);
      xml.text(own === '' ? '">' : `"${own}>`);
      const firstCell = xml.length;
      for (let at = 0; at < block.length; at++) block[at].write(xml, row, slot, format);
      if (xml.length === firstCell && own === '') xml.length = start;
      else xml.text('</row>');
      if (xml.length < BYTES_PER_PIECE) continue;
      yield [xml.take(), row];
    }
  }
  yield [xml.take(), order.count];
}

/** By column: the rows that are filled by arrays which are always calculated. Excel gives each an empty formula. */
function followersOf({ columns, order, spills }: Sheet): Map<number, Set<number>> {
  const followers = new Map<number, Set<number>>();
  const indexes = new Map(columns.map(({ key }, index) => [key, index]));
  for (const { columnKey, slot, height, width, isBlocked } of spills) {
    const [top, left = 0] = [order.rowOf(slot), indexes.get(columnKey)];
    if (isBlocked || !columns[left].formulas.get(slot)?.isAlwaysCalculated) continue;
    for (let column = left; column < left + width; column++) {
      const rows = remembered(followers, column, () => new Set<number>());
      for (let row = top; row < top + height; row++) rows.add(row);
    }
  }
  return followers;
}

function setOutlineDepths({ sheet, xml }: SheetOutput): void {
  let rows = 0;
  sheet.rowFormats.forEach(({ outlineLevel = 0 }) => (rows = Math.max(rows, outlineLevel)));
  const columns = sheet.columns.reduce((most, { outlineLevel = 0 }) => Math.max(most, outlineLevel), 0);
  if (rows + columns === 0) return;
  const sizes = ensureChild(xml, SHEET_ORDER, 'sheetFormatPr');
  const { defaultRowHeight = 15 } = sizes.attributes;
  setAttributes(sizes, { defaultRowHeight, outlineLevelRow: rows || undefined, outlineLevelCol: columns || undefined });
}

function noteLosses(out: SheetOutput, { valuesOnly, refused, hasEarlyDates }: CellLosses): void {
  for (const [what, cells] of refused)
    out.note(
      'saved_value',
      `Excel doesn't take ${what}, so these formulas were written as their values: ${listOf(cells, String)}.`,
    );
  if (hasEarlyDates) out.note('kept_as_text', 'Dates before 1900 were written as text, since Excel has none.');
  if (valuesOnly.length > 0)
    out.note(
      'saved_value',
      `Formulas that need another file were written as their values: ${listOf(valuesOnly, String)}.`,
    );
}

/** Makes a sheet's part a stream of its XML with the cells in it. `step` is told how many of its rows are done. */
export async function writeSheetData(out: SheetOutput, step: (rows: number) => Promise<void>): Promise<void> {
  const { sheet, xml, part } = out;
  const losses: CellLosses = { valuesOnly: [], refused: new Map(), hasEarlyDates: false };
  const followers = followersOf(sheet);
  const columns = sheet.columns.flatMap(({ values, formulas, styles, fields }, index) =>
    values.isEmpty && formulas.size + styles.size + Object.keys(fields).length === 0
      ? []
      : new ColumnCells(out, index, losses, followers.get(index)),
  );
  for (const column of columns) await column.prepare(() => step(0));
  const used = filledArea(sheet, { ...WHOLE_SHEET, bottom: ROW_COUNT }, 'content or style');
  const spans = columnsXml(out);
  out.put('dimension', [element('dimension', { ref: used ? areaAddress(used) : 'A1' })]);
  out.put('cols', spans.length > 0 ? [element('cols', {}, spans)] : []);
  setOutlineDepths(out);
  const cells = element('sheetData');
  out.put('sheetData', [cells]);

  part.content = async function* () {
    const encoder = new TextEncoder();
    const at = xml.children.indexOf(cells);
    const [before, after] = [xml.children.slice(0, at), xml.children.slice(at + 1)].map((nodes) =>
      nodes.map(toXml).join(''),
    );
    yield encoder.encode(`${DECLARATION}<${xml.name}${attributesXml(xml.attributes)}>${before}<sheetData>`);
    for (const [piece, rows] of rowsXml(out, columns)) {
      yield piece;
      await step(rows);
    }
    yield encoder.encode(`</sheetData>${after}</${xml.name}>`);
    noteLosses(out, losses);
  };
}
