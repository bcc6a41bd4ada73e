// Ranges and formulas as text, with their references fitted.

import { FIRST_CELL, areaAt, writeArea, writeSheetName } from '../../formula/syntax/area-reference.js';
import type { AreaReference, Coordinate } from '../../formula/syntax/area-reference.js';
import { tokenize, type Token } from '../../formula/syntax/tokenize.js';
import { isSameData } from '../../base/same.js';
import { areaAddress, parseArea, type Area } from '../../values/address.js';
import type { Fitting, Meaning } from './fitting.js';

/** Where a formula is entered. */
export interface Home {
  readonly sheet: string;
  /** How many rows it is filled over. */
  readonly height: number;
  /** It is, or will be, filled down a table, so its relative references go along with it. */
  readonly isAlongTable: boolean;
  /** Hears by how many rows a table has grown whose records the filled formula reads one by one. */
  readonly onGrowth?: (rows: number) => void;
}

const sheetName = (fitting: Fitting, name: string): string => (fitting.known(name) ? fitting.sheet(name).name : name);

/** One range, or several with commas between. Anything else, such as a column's name, stays as it is. */
export function fitRanges(fitting: Fitting, text: string, home: string, meaning: Meaning): string {
  const parts = text.match(/(?:'[^']*'|[^,])+/g) ?? [];
  const areas = parts.flatMap((part) => parseArea(part.trim().replace(/^=/, '')) ?? []);
  if (areas.length < parts.length) return text;
  return areas
    .map(({ sheet, ...area }) => {
      const prefix = sheet === undefined ? '' : `${writeSheetName(sheetName(fitting, sheet))}!`;
      return prefix + areaAddress(fitting.area(sheet ?? home, area, meaning));
    })
    .join(',');
}

/** The first cell is the anchor throughout, so a coordinate's index is its position. */
function referenceTo(area: Area, { top, left, bottom, right, isCell }: AreaReference): AreaReference {
  const at = (old: Coordinate | undefined, index: number): Coordinate | undefined => old && { ...old, index };
  return {
    top: at(top, area.top),
    left: at(left, area.left),
    bottom: at(bottom, area.bottom - 1),
    right: at(right, area.right - 1),
    isCell,
  };
}

function fitReference(fitting: Fitting, reference: AreaReference, area: Area, home: Home): Area {
  const sheet = reference.sheet ?? home.sheet;
  const slides = [reference.top, reference.bottom].some((row) => row && !row.isAbsolute);
  if (slides && home.isAlongTable) return fitting.area(sheet, area, { rows: 'placed' });
  if (!reference.isCell || !slides || home.height === 1) return fitting.area(sheet, area, { rows: 'labelled' });
  const swept = fitting.area(sheet, { ...area, bottom: area.top + home.height }, { rows: 'labelled' });
  home.onGrowth?.(swept.bottom - swept.top - home.height);
  return { ...swept, bottom: swept.top + 1 };
}

function fitToken(fitting: Fitting, token: Token, home: Home): string {
  if (token.kind !== 'area' && token.kind !== 'columns') return token.text;
  const given = token.reference.sheet;
  const sheet = given === undefined ? given : sheetName(fitting, given);
  if (token.kind === 'columns')
    return sheet && sheet !== given
      ? token.text.replace(/^(?:'(?:[^']|'')+'|[^[]+)/, () => writeSheetName(sheet))
      : token.text;
  const area = areaAt(token.reference, FIRST_CELL);
  const fitted = area && fitReference(fitting, token.reference, area, home);
  if (!fitted || (sheet === given && isSameData(area, fitted))) return token.text;
  return writeArea({ ...referenceTo(fitted, token.reference), sheet }, FIRST_CELL);
}

export function fitFormula(fitting: Fitting, text: string, home: Home): string {
  return tokenize(text, FIRST_CELL)
    .map((token) => fitToken(fitting, token, home))
    .join('');
}
