import { fail } from '../../base/failure.js';
import { isSameData } from '../../base/same.js';
import { isStyleSet, styleAt } from '../../store/cell-style.js';
import { runsOf, type CellStyle, type FontStyle, type TextRun } from '../../store/looks/style.js';
import { quote } from '../../values/names.js';
import { targetBlocks } from '../cells/blocks.js';
import { writeStyles } from '../cells/entries.js';
import type { WriteContext } from '../define.js';
import { fontFields, type TextFormatInput } from './layout-input.js';

const FONT_FIELDS = [...Object.keys(fontFields), 'script'];

const fontOf = (style: CellStyle): FontStyle =>
  Object.fromEntries(
    Object.entries(style).filter(([field, value]) => FONT_FIELDS.includes(field) && isStyleSet(field, value)),
  );

/** Where a part starts in a text: each time, or only the given time. */
function startsOf(text: string, { text: part, occurrence }: TextFormatInput): number[] {
  const starts: number[] = [];
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + part.length)) starts.push(at);
  return occurrence === undefined ? starts : starts.slice(occurrence - 1, occurrence);
}

/** A cell's runs with other fields in the places that `isMeant`. None if all its text then has the cell's own font. */
function runsWith(
  look: CellStyle,
  text: string,
  fields: FontStyle,
  isMeant: (at: number) => boolean,
): TextRun[] | undefined {
  const [base, runs] = [fontOf(look), new Array<TextRun>()];
  let at = 0;
  for (const old of runsOf(look, text) ?? [{ length: text.length }]) {
    for (const end = at + old.length; at < end;) {
      const [from, isChanged] = [at, isMeant(at)];
      while (at < end && isMeant(at) === isChanged) at++;
      const run = isChanged
        ? { font: fontOf({ ...(old.font ?? base), ...fields }) }
        : { ...old, font: old.font ?? base };
      const joined = isSameData(runs.at(-1)?.font, run.font) ? runs.pop() : undefined;
      runs.push({ ...run, length: at - from + (joined?.length ?? 0) });
    }
  }
  return runs.every(({ font }) => isSameData(font, base)) ? undefined : runs;
}

export function runFormatText(input: TextFormatInput, context: WriteContext): { cellsAffected: number } {
  const { range, text: part, occurrence } = input;
  const fields = Object.fromEntries(
    Object.entries(input).filter(([field, value]) => FONT_FIELDS.includes(field) && value !== undefined),
  );
  if (Object.keys(fields).length === 0) fail('invalid_argument', `Give one of: ${FONT_FIELDS.join(', ')}.`);
  let cellsAffected = 0;
  for (const { sheet, slots, columns } of targetBlocks(context, range)) {
    for (const column of columns) {
      writeStyles(context.edit, { sheet, column, slots }, (i, { column: { input: entered } }) => {
        const [slot, own, text] = [slots[i], column.styles.get(slots[i]), entered.get(slots[i])];
        const starts = typeof text === 'string' ? startsOf(text, input) : [];
        if (typeof text !== 'string' || starts.length === 0) return own;
        cellsAffected++;
        const meant = new Uint8Array(text.length);
        for (const start of starts) meant.fill(1, start, start + part.length);
        const runs = runsWith(styleAt(column, slot, sheet.rowFormats.get(slot)), text, fields, (at) => meant[at] === 1);
        const { runs: _, ...rest } = own ?? {};
        return runs ? { ...rest, runs } : own && rest;
      });
    }
  }
  if (cellsAffected === 0)
    fail(
      'not_found',
      `No cell there holds ${quote(part)}${occurrence && occurrence > 1 ? ` ${occurrence} times` : ''}. Case counts, and numbers and the results of formulas have no parts.`,
    );
  return { cellsAffected };
}
