// Instruments and loggers write their settings over the header, in lines that can be as wide as the table.

import { isTyped } from '../../values/reading/spelling.js';
import type { TextShape } from './text-rows.js';

/** What such lines start with, and a header hardly does. */
const SETTING =
  /:\s*$|^\s*#|^\s*(?:units?|source|model|channel|probe|device|instrument|(?:vertical|horizontal|sample|sampling|record) .+)\s*$/i;
/** `V`, `(mm)`, `°C`, `m/s` or `seconds`. */
const UNIT =
  /^\s*(?:\S{0,3}|[([].*|.*[/°%].*|(?:milli|micro|kilo)?(?:second|minute|hour|volt|amp|ampere|watt|met(?:er|re)|gram|degree|count)s?|celsius|kelvin|percent)\s*$/i;

const hasKey = ({ kinds }: TextShape): boolean => kinds[0] === 'label';
const isSetting = ({ cells, kinds }: TextShape): boolean => SETTING.test(cells[0]) || kinds.some(isTyped);
const isUnits = (cells: readonly string[]): boolean => cells.every((cell) => UNIT.test(cell));

/** Where the header is, if the rows from `first` on are settings, then names, and then nothing but figures. */
export function headerUnderSettings(rows: readonly TextShape[], first: number): number | undefined {
  const isFigures = ({ kinds }: TextShape): boolean => isTyped(kinds[0]) && !kinds.includes('label');
  const start = rows.findIndex((row, at) => at >= first && !hasKey(row));
  const body = rows.slice(start);
  if (start < first + 2 || body.length < 2 || body.filter(isFigures).length < body.length * 0.8) return undefined;
  const at = isUnits(rows[start - 1].cells) && !isSetting(rows[start - 2]) ? start - 2 : start - 1;
  const isHeader = !rows[at].kinds.some(isTyped) && rows[at].filled >= body[0].filled;
  if (!isHeader || !rows.slice(first, at).some(isSetting)) return undefined;
  // One line of names over a line of units is the header itself.
  return at === first + 1 && isUnits(rows[at].cells) && !isUnits(rows[first].cells.slice(1)) ? undefined : at;
}
