// A step's input, with all that points into the workbook fitted to it.

import { fail } from '../../base/failure.js';
import { writeSheetName } from '../../formula/syntax/area-reference.js';
import { isRecord } from '../../operations/input/lenient.js';
import { findTable } from '../../store/lookup.js';
import { mainTableOf } from '../../store/tables/range-table.js';
import { areaAddress, cellCountOf, columnLetters, parseArea, type Area } from '../../values/address.js';
import { fitScript } from './fit-script.js';
import { fitFormula, fitRanges, type Home } from './fit-text.js';
import type { Fitting, Meaning } from './fitting.js';
import type { RecipeStep } from './recipe.js';

type Input = Record<string, unknown>;

const FORMULA_FIELDS = new Set(['formula', 'source']);
const RANGE_FIELDS = ['range', 'table', 'at', 'to', 'categories'];
const COPYING = new Set(['grid_paste_range', 'grid_set_format']);
const ENTERING = new Set(['grid_write_range', 'grid_enter_text', 'grid_paste_range']);
const REMOVING = new Set(['grid_clear_range', 'grid_delete_cells']);

const isFormula = (value: unknown): value is string => typeof value === 'string' && /^=./.test(value);
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const heightOf = ({ top, bottom }: Area): number => bottom - top;

/** Fits the formulas at any depth of an input. */
function withFormulasFitted(fitting: Fitting, value: unknown, home: Home, field = ''): unknown {
  if (Array.isArray(value)) return value.map((item) => withFormulasFitted(fitting, item, home));
  if (isRecord(value))
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, withFormulasFitted(fitting, item, home, key)]),
    );
  const isOne = isFormula(value) || (typeof value === 'string' && FORMULA_FIELDS.has(field));
  return isOne ? fitFormula(fitting, value, home) : value;
}

/** The cells that a step spells out, by row. */
function entriesOf({ values, text, value, clear }: Input): unknown[][] {
  if (typeof text === 'string') return text.split(/\r?\n/).map((line) => line.split('\t'));
  if (Array.isArray(values)) return values.map((row: unknown) => (Array.isArray(row) ? (row as unknown[]) : [row]));
  return value !== undefined || clear ? [[value]] : [];
}

/** Fits something that is entered into cells: the place in its `field`, and its formulas. */
function fitEntry(fitting: Fitting, input: Input, field: 'range' | 'cell', ownSheet: string): Input {
  const { sheet: named, ...given } = parseArea(String(input[field]).trim()) ?? {};
  const sheet = named ?? ownSheet;
  // A column's name stands for its records.
  if (!('top' in given)) return withFormulasFitted(fitting, input, { sheet, height: 1, isAlongTable: true }) as Input;
  const entries = entriesOf(input);
  const width = entries.reduce((widest, { length }) => Math.max(widest, length), 1);
  const isBlock = entries.length > 1 || width > 1;
  const corner: Area = given;
  const area =
    isBlock && cellCountOf(corner) === 1
      ? { ...corner, bottom: corner.top + entries.length, right: corner.left + width }
      : corner;
  const isFirst = fitting.startsTable(sheet, area);
  // Values that were worked out for some records are wrong for any others.
  const isSpeltOut = entries.length > 1 || (heightOf(area) === 1 && !entries.flat().every(isFormula));
  const rows = isSpeltOut ? 'exact' : isFirst ? 'placed' : 'labelled';
  const target = { ...fitting.area(sheet, area, { rows }) };
  const height = heightOf(area);
  const isAlongTable = isFirst || heightOf(target) !== height || fitting.followsTable(sheet, area);
  const onGrowth = (more: number): void => void (target.bottom = target.top + height + more);
  const fitted = withFormulasFitted(fitting, input, {
    sheet,
    height: entries.length > 1 ? 1 : height,
    isAlongTable,
    onGrowth,
  });
  fitting.landmarks.checkStillBlank(`${sheet}!${areaAddress(area)}`, fitting.sheet(sheet), target);
  const place = area === corner ? target : { ...target, bottom: target.top + 1, right: target.left + 1 };
  const prefix = named === undefined ? '' : `${writeSheetName(fitting.sheet(named).name)}!`;
  return { ...(fitted as Input), [field]: prefix + areaAddress(place) };
}

/** Row ids are those of one file's records, so they must mean the same records here. */
function checkRowIds(fitting: Fitting, input: Input, sheet: string): void {
  const holders = [input, ...listOf(input.cells), ...listOf(input.patches)].filter(isRecord);
  const ids = holders.flatMap(({ rowId, rowIds }) => rowIds ?? rowId ?? []) as (string | number)[];
  if (ids.length === 0) return;
  const named = typeof input.table === 'string' ? findTable(fitting.workbook, input.table) : undefined;
  const table = named ?? mainTableOf(fitting.sheet(sheet));
  for (const id of ids) {
    const from = table.order.rowOf(table.rowIds.slotOf(id));
    const refusal = `It was made for the row with the id ${id}, and this file has other data there.`;
    fitting.landmarks.checkSame({ key: `${sheet} row ${id}`, table, from, to: from + 1 }, refusal);
  }
}

/** Fits the fields that hold ranges. */
function withRangesFitted(
  fitting: Fitting,
  tool: string,
  input: Input,
  sheet: string,
  fields: readonly string[],
): Input {
  const fit = (value: unknown, field: string): unknown => {
    if (Array.isArray(value)) return value.map((item) => fit(item, field));
    if (typeof value !== 'string') return value;
    if (field === 'table' && fitting.known(value)) return fitting.sheet(value).name;
    // What is copied down a table or inserted at its top is in its first rows, and a chart lies wherever there is room.
    const area = parseArea(value);
    const isPlaced =
      field === 'at' ||
      ((field === 'from' || tool === 'grid_insert_cells') && area && fitting.startsTable(area.sheet ?? sheet, area));
    const isParticular =
      field === 'range' && REMOVING.has(tool) && area && !fitting.followsTable(area.sheet ?? sheet, area);
    const rows: Meaning['rows'] = isParticular ? 'exact' : isPlaced ? 'placed' : 'labelled';
    return fitRanges(fitting, value, sheet, { rows, widens: tool !== 'grid_add_chart' });
  };
  return {
    ...input,
    ...Object.fromEntries(fields.filter((field) => field in input).map((field) => [field, fit(input[field], field)])),
  };
}

/** A sort's key may be a column's letter. */
function fitSortKey(fitting: Fitting, key: unknown, range: unknown, ownSheet: string): unknown {
  const area = parseArea(String(range));
  const column = isRecord(key) && /^[A-Z]{1,2}$/.test(String(key.column)) && parseArea(`${String(key.column)}1`);
  if (!area || !column || column.left < area.left || column.left >= area.right) return key;
  const { left } = fitting.area(
    area.sheet ?? ownSheet,
    { ...area, left: column.left, right: column.right },
    { rows: 'placed' },
  );
  return { ...key, column: columnLetters(left) };
}

function fitFields(fitting: Fitting, tool: string, input: Input, sheet: string): Input {
  if (tool === 'grid_run_script') return { ...input, code: fitScript(fitting, String(input.code), sheet) };
  if (tool === 'grid_write_cells')
    return {
      ...input,
      cells: listOf(input.cells).map((cell) => (isRecord(cell) ? fitEntry(fitting, cell, 'cell', sheet) : cell)),
    };
  const copied = COPYING.has(tool) ? ['from'] : [];
  if (ENTERING.has(tool))
    return withRangesFitted(fitting, tool, fitEntry(fitting, input, 'range', sheet), sheet, copied);
  // A name's formula is for no cell. Any other here is for each record, or for each cell of a range.
  const home = {
    sheet: parseArea(String(input.range))?.sheet ?? sheet,
    height: 1,
    isAlongTable: tool !== 'grid_set_name',
  };
  const { series, by, from, ...rest } = input;
  const fitted = withRangesFitted(
    fitting,
    tool,
    { ...(withFormulasFitted(fitting, rest, home) as Input), series, by, from },
    sheet,
    [...RANGE_FIELDS, ...copied],
  );
  if (Array.isArray(series))
    fitted.series = series.filter(isRecord).map((item) => {
      const named = withFormulasFitted(fitting, { ...item, values: undefined }, home) as Input;
      return withRangesFitted(fitting, tool, { ...named, values: item.values }, sheet, ['values']);
    });
  if (tool === 'grid_sort_range') fitted.by = listOf(by).map((key) => fitSortKey(fitting, key, input.range, sheet));
  if (tool === 'grid_join_sheets' && typeof from === 'string' && fitting.known(from))
    fitted.from = fitting.sheet(from).name;
  return fitted;
}

/** The input with which a step does here what it did there. It throws the reason if there is none. */
export function fitStep({ tool, input, layout }: RecipeStep, fitting: Fitting): Input {
  if (!layout) return input;
  if (input.scope === 'selection' || (!input.range && (ENTERING.has(tool) || REMOVING.has(tool) || COPYING.has(tool))))
    fail('unsupported', 'It worked on the cells that were selected.');
  const sheet = typeof input.sheet === 'string' ? input.sheet : undefined;
  if (sheet !== undefined) checkRowIds(fitting, input, sheet);
  const fitted = Object.entries(fitFields(fitting, tool, input, sheet ?? '')).filter(
    ([, value]) => value !== undefined,
  );
  return { ...Object.fromEntries(fitted), ...(sheet !== undefined && { sheet: fitting.sheet(sheet).name }) };
}
