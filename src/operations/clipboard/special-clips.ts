// Clips for the pastes that take more, or less, than plain text or whole cells.

import { isDateFormat } from 'numfmt';
import { fail } from '../../base/failure.js';
import { writeArea } from '../../formula/syntax/area-reference.js';
import { rewriteTokens, tokenize } from '../../formula/syntax/tokenize.js';
import { numberFormatAt } from '../../store/cell-style.js';
import type { CellStyle } from '../../store/looks/style.js';
import type { Slot } from '../../store/rows/slots.js';
import type { CellFormula } from '../../store/workbook.js';
import { parseArea, type Area } from '../../values/address.js';
import { epochOf } from '../../values/dates.js';
import { quote } from '../../values/names.js';
import { showsDay } from '../../values/number-format.js';
import { readDate } from '../../values/reading/dates.js';
import { orderShownBy } from '../../values/reading/entry.js';
import { Formatted } from '../../values/reading/formatted.js';
import { plainForm } from '../../values/reading/spelling.js';
import { isDateType } from '../../values/scalar.js';
import { daysBefore } from '../../values/text.js';
import { entryNotation, type CellRules } from '../cells/cell-rules.js';
import { isFormula } from '../cells/entries.js';
import { mayFormat } from '../cells/number-formats.js';
import type { WriteContext } from '../define.js';
import { cellClip, textClip, type Clip, type ExactValues } from './clips.js';
import type { Source } from './source.js';

/** What another program says about the cells that it copied, besides their text. */
interface CellDetails {
  readonly values?: ExactValues;
  readonly formats?: readonly (readonly (CellStyle | null)[])[];
  readonly merges?: readonly string[];
}

/** What a workbook that counts from 1904 has taken off its dates. */
const DAYS_TO_1904 = epochOf({ isDate1904: true });

/** Whether a cell holds one type of value, whatever its format. */
const isBound = ({ isTyped, column }: CellRules): boolean => isTyped && column.type !== 'any';

function showsDate({ column }: CellRules, slot: Slot): boolean {
  return isDateType(column.type) || showsDay(numberFormatAt(column, slot) ?? '');
}

/** The date of a cell from elsewhere. Its text tells from which year its serial number counts, and stands in for a missing one. */
function dateOf(text: string, format: string, serial: unknown): number | undefined {
  const order = orderShownBy(format);
  const shown = readDate(plainForm(text), order ?? 'month-first')?.value;
  if (typeof serial !== 'number') return order && shown;
  const isFrom1904 = shown !== undefined && Math.floor(shown) === Math.floor(serial) + DAYS_TO_1904;
  return isFrom1904 ? serial + DAYS_TO_1904 : serial;
}

function mergedArea(address: string): Area {
  return parseArea(address) ?? fail('invalid_argument', `${quote(address)} isn't a range. Write a merge as "A1:B2".`);
}

/** A clip of text with its formats and merges, where the caller may set them. */
export function detailedClip(
  context: WriteContext,
  rows: readonly string[][],
  { values, formats, merges }: CellDetails,
): Clip {
  const clip = textClip(context, rows, values);
  const { sheet, workbook } = context;
  const allowed = new Map<CellRules, boolean>();
  const takesFormats = (to: CellRules): boolean => {
    if (!allowed.has(to))
      allowed.set(to, !sheet.remote && mayFormat(context, to.table?.sheet ?? sheet, to.column, clip.height));
    return allowed.get(to) === true;
  };
  const mayMerge =
    !(sheet.settings.protection ?? sheet.remote) &&
    context.allows({ type: 'grid.set_object', sheet: sheet.name, columnIds: [], rowCount: 0 });
  return {
    ...clip,
    merges: mayMerge ? merges?.map(mergedArea) : undefined,
    entries(column) {
      const entryAt = clip.entries(column);
      return (row, to, slot) => {
        const read = entryAt(row, to, slot);
        const [exact, format] = [values?.at(row)?.at(column), formats?.at(row)?.at(column)?.numberFormat];
        if (read === undefined || typeof exact === 'string' || !format) return read;
        if (showsDay(format)) {
          const date = showsDate(to, slot) ? dateOf(rows[row].at(column) ?? '', format, exact) : undefined;
          return date === undefined ? read : date - daysBefore(entryNotation(to, slot, workbook));
        }
        // A format can show a number as `00420` or `5 kg`, which is no way to read it.
        return typeof read === 'string' && !isBound(to) && takesFormats(to) ? (exact ?? read) : read;
      };
    },
    styles: (column) => (row, to, slot) => {
      const [own, given] = [to.column.styles.get(slot), formats?.at(row)?.at(column)];
      if (!given || !takesFormats(to)) return own;
      const { numberFormat, ...looks } = given;
      const kept = isBound(to) ? own?.numberFormat : numberFormat;
      return kept ? { ...looks, numberFormat: kept } : Object.keys(looks).length > 0 ? looks : undefined;
    },
  };
}

/** What cells hold or work out, without their formats. A date or a time takes its own along where it would show as a number. */
export function valuesClip(context: WriteContext, source: Source): Clip {
  const { styles, ...clip } = cellClip(context, source, 'value');
  return {
    height: clip.height,
    width: clip.width,
    entries(column) {
      const [valueAt, styleAt] = [clip.entries(column), styles?.(column)];
      return (row, to, slot) => {
        const value = valueAt(row, to, slot);
        if (typeof value !== 'number' || isBound(to) || numberFormatAt(to.column, slot)) return value;
        const format = styleAt?.(row, to, slot)?.numberFormat;
        const isDate =
          format && isDateFormat(format) && mayFormat(context, to.table?.sheet ?? context.sheet, to.column, 1);
        return isDate ? new Formatted(value, format) : value;
      };
    },
  };
}

/** As in Excel, a reference that moves with its formula turns with it, and one with a `$` stays as it is. */
function turned(formula: CellFormula): CellFormula {
  const template = rewriteTokens(tokenize(formula.template), (token) => {
    if (token.kind !== 'area') return undefined;
    const { top, left, bottom, right } = token.reference;
    const isRelative = [top, left, bottom, right].every((end) => end?.isAbsolute === false);
    return isRelative
      ? writeArea({ ...token.reference, top: left, left: top, bottom: right, right: bottom })
      : undefined;
  });
  return { ...formula, template };
}

/** A clip with its rows as columns. */
export function transposed(clip: Clip): Clip {
  const columns = Array.from({ length: clip.width }, (_, column) => ({
    entryAt: clip.entries(column),
    styleAt: clip.styles?.(column),
  }));
  const formulas = new Map<CellFormula, CellFormula>();
  return {
    height: clip.width,
    width: clip.height,
    merges: clip.merges?.map(({ top, left, bottom, right }) => ({
      top: left,
      left: top,
      bottom: right,
      right: bottom,
    })),
    entries: (column) => (row, to, slot) => {
      const entry = columns[row].entryAt(column, to, slot);
      if (entry === undefined || !isFormula(entry)) return entry;
      if (!formulas.has(entry)) formulas.set(entry, turned(entry));
      return formulas.get(entry);
    },
    styles: clip.styles && ((column) => (row, to, slot) => columns[row].styleAt?.(column, to, slot)),
  };
}
