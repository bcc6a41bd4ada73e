// The values that a pivot cache lists for a field.

import type { PivotItem } from '../../../store/looks/file-pivot.js';
import { isoFromSerial, serialFromIso } from '../../../values/dates.js';
import { ERRORS, isError, type Scalar } from '../../../values/scalar.js';
import { EXCEL_ERRORS } from '../../../formula/excel/refusals.js';
import { fromFileText, toFileAttribute } from '../package/text.js';
import { element, flagOf, type Attributes, type XmlNode } from '../package/xml.js';

const LONGEST_SHORT_TEXT = 255;

/** `epoch` is the workbook's, as `epochOf` gives it. */
export function valueOfItem(item: XmlNode | undefined, epoch: number): PivotItem['value'] {
  const text = item?.attributes.v;
  if (!item || text === undefined) return null;
  if (item.name === 'n') return Number(text);
  if (item.name === 'd') return (serialFromIso(text) ?? 0) - epoch;
  return item.name === 'b' ? Boolean(flagOf(item, 'v')) : fromFileText(text);
}

export const timeText = (serial: number): string => isoFromSerial(serial, true).slice(0, 19);

/** Numbers are dates if an `epoch` is given. What the reader may not see is blank, as its cell is. */
export function itemXml(value: Scalar, epoch?: number): XmlNode {
  if (value === null || value === ERRORS.denied) return element('m');
  if (isError(value)) return element('e', { v: EXCEL_ERRORS.has(value.code) ? value.code : ERRORS.value.code });
  if (typeof value === 'string') return element('s', { v: toFileAttribute(value) });
  if (typeof value === 'boolean') return element('b', { v: value });
  return epoch === undefined ? element('n', { v: value }) : element('d', { v: timeText(value + epoch) });
}

/** The attributes that say which kinds of item a field has. Excel repairs a file in which they are wrong. */
export function contentsOf(items: Iterable<XmlNode>): Attributes {
  const kinds = new Set<string>();
  let [least, most, isWhole, isLong] = [Infinity, -Infinity, true, false];
  let [first, last] = ['9999', ''];
  for (const { name, attributes } of items) {
    const { v = '' } = attributes;
    kinds.add(name);
    isLong ||= v.length > LONGEST_SHORT_TEXT;
    if (name === 'n')
      [least, most, isWhole] = [Math.min(least, +v), Math.max(most, +v), isWhole && Number.isInteger(+v)];
    if (name === 'd') [first, last] = [v < first ? v : first, v > last ? v : last];
  }
  const [hasText, hasBlank, hasDates] = [
    ['s', 'b', 'e'].some((kind) => kinds.has(kind)),
    kinds.has('m'),
    kinds.has('d'),
  ];
  // Among dates, Excel counts numbers as dates too.
  const hasNumbers = kinds.has('n') && !hasDates;
  return {
    containsSemiMixedTypes: hasText || hasBlank ? undefined : false,
    containsNonDate: hasText || kinds.has('n') ? undefined : false,
    containsDate: hasDates || undefined,
    containsString: hasText ? undefined : false,
    containsBlank: hasBlank || undefined,
    containsMixedTypes: kinds.size - Number(hasBlank) > 1 || undefined,
    containsNumber: hasNumbers || undefined,
    containsInteger: (hasNumbers && isWhole && Math.max(most, -least) < 2 ** 31) || undefined,
    minValue: hasNumbers ? least : undefined,
    maxValue: hasNumbers ? most : undefined,
    minDate: hasDates ? first : undefined,
    maxDate: hasDates ? last : undefined,
    longText: isLong || undefined,
  };
}
