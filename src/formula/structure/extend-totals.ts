// A total takes in the rows that come between its range and itself. Following references alone would leave them out.

import type { Edit } from '../../store/edit.js';
import { isFilled } from '../../store/filled-cells.js';
import { columnByKey, sheetById } from '../../store/lookup.js';
import type { FormulasPatch, Patch, ValuesPatch } from '../../store/patches/patch.js';
import { SlotSet, filterSlots, type Slot } from '../../store/rows/slots.js';
import { sheetIndexOfColumn, tablesOf } from '../../store/tables/table.js';
import type { CellFormula, Sheet, SheetColumn } from '../../store/workbook.js';
import { overlaps, type Area } from '../../values/address.js';
import { areaAt, coordinateOf, writeArea, type Anchor, type AreaReference } from '../syntax/area-reference.js';
import { rewriteTokens, tokenize, type Token } from '../syntax/tokenize.js';

/** A total lies at most so many rows under its range. */
const REACH = 20;
/** An edit that fills more separate stretches of a column than this is no continuing of lists. */
const MOST_STRETCHES = 64;
const AGGREGATES = /\b(?:(?:SUM|AVERAGE|COUNT|MIN|MAX|STDEV|VAR)[A-Z.]*|SUBTOTAL|AGGREGATE|MEDIAN|PRODUCT)\(/i;

type Rows = Pick<Area, 'top' | 'bottom'>;

/** Whether the caller may rewrite a formula in a column. */
export type MayRewrite = (sheet: Sheet, index: number) => boolean;

/** Some new rows, and what they do to the ranges of the totals under them. */
interface Growth {
  /** Where such totals may be. */
  readonly under: Area;
  /** The rows that a range comes to have, if it grows. `others` are the cells that its formula reads besides. */
  rowsOf(range: Area, total: Anchor, others: readonly Area[]): Rows | undefined;
}

const ownReference = (token: Token): AreaReference | undefined =>
  token.kind === 'area' && token.reference.sheet === undefined ? token.reference : undefined;

function areasRead(tokens: readonly Token[], cell: Anchor): (Area | undefined)[] {
  return tokens.map(ownReference).map((reference) => reference && areaAt(reference, cell));
}

/** Whether a cell is one more item of the list that ends in `last`. A subtotal or a remark is not. */
function isItem({ input, formulas }: SheetColumn, slot: Slot, last: Slot, cell: Anchor): boolean {
  const template = formulas.get(slot)?.template;
  if (template === undefined) return typeof input.get(slot) !== 'string' || typeof input.get(last) === 'string';
  if (template === formulas.get(last)?.template) return true;
  const isInOwnColumn = (area?: Area): boolean => !!area && area.left <= cell.column && area.right > cell.column;
  return !areasRead(tokenize(template), cell).some(isInOwnColumn);
}

/** Cells of a column that have just been filled. They join a range from which only blank cells part them. */
function filledGrowth({ columns, order }: Sheet, column: number, { top, bottom }: Rows): Growth {
  const cells = columns[column];
  return {
    under: { top: top + 1, bottom: bottom + REACH, left: column, right: column + 1 },
    rowsOf(range, total, others) {
      if (range.left > column || range.right <= column || range.bottom > top || top - range.bottom > REACH) return;
      if (order.slotsBetween(range.bottom, top).some((slot) => isFilled(cells, slot))) return;
      const last = order.slotAt(range.bottom - 1);
      const joins = (row: number): boolean =>
        isItem(cells, order.slotAt(row), last, { row, column }) &&
        !others.some((area) => overlaps(area, { top: row, bottom: row + 1, left: column, right: column + 1 }));
      let end = top;
      while (end < Math.min(bottom, total.row) && joins(end)) end++;
      return end > top ? { top: range.top, bottom: end } : undefined;
    },
  };
}

function* filledGrowths(sheet: Sheet, was: Sheet, patch: ValuesPatch | FormulasPatch): Generator<Growth> {
  const [column, old] = [columnByKey(sheet, patch.columnKey), columnByKey(was, patch.columnKey)];
  if (!column || column.formulas.size === 0 || !old || old.formulas.size === 0) return;
  const isNew = (slot: Slot): boolean => isFilled(column, slot) && !(was.order.has(slot) && isFilled(old, slot));
  const rows = sheet.order.rowsOf(filterSlots(patch.slots, isNew));
  const starts = rows.filter((row, i) => rows[i - 1] !== row - 1);
  const ends = rows.filter((row, i) => rows[i + 1] !== row + 1);
  const index = sheetIndexOfColumn(sheet, column);
  for (let i = 0; i < starts.length && starts.length <= MOST_STRETCHES; i++)
    yield filledGrowth(sheet, index, { top: starts[i], bottom: ends[i] + 1 });
}

/** Records that were inserted at either end of a table. They join at once, since a sort could put any record there. */
function* recordGrowths(sheet: Sheet, was: Sheet): Generator<Growth> {
  for (const { records } of sheet.order === was.order ? [] : tablesOf(sheet)) {
    const isInserted = (row: number): boolean => !was.order.has(sheet.order.slotAt(row));
    let { top, bottom } = records;
    while (top < bottom && isInserted(top)) top++;
    while (top < bottom && isInserted(bottom - 1)) bottom--;
    if (top === bottom || (top === records.top && bottom === records.bottom)) continue;
    yield {
      under: { ...records, top: records.bottom, bottom: records.bottom + REACH },
      rowsOf(range) {
        if (range.left < records.left || range.right > records.right || range.bottom !== bottom) return;
        return { top: range.top === top ? records.top : range.top, bottom: records.bottom };
      },
    };
  }
}

/** A total's template with its range grown. Ranges of the same rows grow along, as those of SUMIF must. */
function extended({ template }: CellFormula, cell: Anchor, growth: Growth): string {
  const tokens = tokenize(template);
  const areas = areasRead(tokens, cell);
  const ranges = areas.map((area, i) =>
    ownReference(tokens[i])?.isCell || area?.bottom === Infinity ? undefined : area,
  );
  for (const range of ranges) {
    if (!range) continue;
    const isAlike = (area?: Area): boolean => area?.top === range.top && area.bottom === range.bottom;
    const rows = growth.rowsOf(
      range,
      cell,
      areas.flatMap((area) => (area && !isAlike(area) ? area : [])),
    );
    if (!rows) continue;
    return rewriteTokens(tokens, (token) => {
      const reference = isAlike(ranges[tokens.indexOf(token)]) ? ownReference(token) : undefined;
      if (!reference?.top || !reference.bottom) return undefined;
      const top = coordinateOf(rows.top, reference.top.isAbsolute, cell.row);
      const bottom = coordinateOf(rows.bottom - 1, reference.bottom.isAbsolute, cell.row);
      return writeArea({ ...reference, top, bottom });
    });
  }
  return template;
}

/** The formula of a cell that sums up. One that is filled down, such as a running sum, is no total. */
function totalAt({ order }: Sheet, { formulas }: SheetColumn, row: number): CellFormula | undefined {
  const formulaAt = (at: number): CellFormula | undefined =>
    at >= 0 && at < order.count ? formulas.get(order.slotAt(at)) : undefined;
  const formula = formulaAt(row);
  if (!formula || formula.saved || !AGGREGATES.test(formula.template)) return undefined;
  return [row - 1, row + 1].some((at) => formulaAt(at)?.template === formula.template) ? undefined : formula;
}

const isEntry = (patch: Patch): patch is ValuesPatch | FormulasPatch =>
  patch.kind === 'values' || patch.kind === 'formulas';

function extendOnSheet(edit: Edit, was: Sheet, mayRewrite: MayRewrite): void {
  const sheet = edit.sheet(was.id);
  const entries = edit.patches.filter(isEntry).filter(({ sheetId }) => sheetId === sheet.id);
  const growths = [...recordGrowths(sheet, was), ...entries.flatMap((patch) => [...filledGrowths(sheet, was, patch)])];
  // A formula that the edit itself wrote says what its writer meant.
  const written = new Map<string, SlotSet>();
  for (const { kind, columnKey, slots } of growths.length > 0 ? entries : [])
    if (kind === 'formulas')
      (written.get(columnKey) ?? written.set(columnKey, new SlotSet()).get(columnKey))?.addAll(slots);
  for (const growth of growths) {
    const { top, bottom, left, right } = growth.under;
    for (let column = left; column < right; column++) {
      const cells = edit.sheet(sheet.id).columns[column];
      for (let row = top; row < Math.min(bottom, sheet.order.count) && cells.formulas.size > 0; row++) {
        const slot = sheet.order.slotAt(row);
        const total = written.get(cells.key)?.has(slot) ? undefined : totalAt(sheet, cells, row);
        const template = total && extended(total, { row, column }, growth);
        if (!template || template === total.template || !mayRewrite(sheet, column)) continue;
        const at = { sheetId: sheet.id, columnKey: cells.key, slots: Uint32Array.of(slot) };
        edit.apply({ kind: 'formulas', ...at, formulas: [{ ...total, template }], isFollowing: true });
      }
    }
  }
}

/** After a fresh edit: has each total take in the records that were added, and the cells that were filled, above it. */
export function extendTotals(edit: Edit, mayRewrite: MayRewrite): void {
  for (const sheet of edit.workbook.sheets) {
    const was = sheetById(edit.base, sheet.id);
    if (was && was !== sheet && was.rowIds === sheet.rowIds && was.columns.some(({ formulas }) => formulas.size > 0))
      extendOnSheet(edit, was, mayRewrite);
  }
}
