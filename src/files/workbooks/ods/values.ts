import { checkLimit } from '../../../base/limits.js';
import { serialFromIso } from '../../../values/dates.js';
import { CellError, type Scalar } from '../../../values/scalar.js';
import { EXCEL_ERRORS } from '../../../formula/excel/refusals.js';
import { children, flagOf, numberOf, type XmlNode } from '../../xlsx/package/xml.js';

const DURATION = /^(-?)P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?$/;

function textIn(node: XmlNode | string): string {
  if (typeof node === 'string') return node;
  if (node.name === 'text:tab') return '\t';
  if (node.name === 'text:line-break') return '\n';
  if (node.name !== 'text:s') return node.children.map(textIn).join('');
  const spaces = numberOf(node, 'text:c') ?? 1;
  checkLimit('charactersInCell', spaces);
  return ' '.repeat(spaces);
}

function daysOf(duration: string): number | undefined {
  const [isDuration, sign, ...parts] = DURATION.exec(duration) ?? [];
  const [days, hours, minutes, seconds] = parts.map((part) => Number(part || 0));
  return isDuration ? (sign ? -1 : 1) * (days + (hours * 3600 + minutes * 60 + seconds) / 86_400) : undefined;
}

/** A cell's value. One that can't be read as its type is the text that it shows. */
export function valueOf(cell: XmlNode): Scalar {
  const { attributes } = cell;
  const type = attributes['office:value-type'];
  const shown = (): string | null => children(cell, 'p').map(textIn).join('\n') || null;
  if (attributes['calcext:value-type'] === 'error' || type === 'error') {
    const code = shown() ?? '';
    return CellError.of(EXCEL_ERRORS.has(code) ? code : '#VALUE!');
  }
  if (type === 'date') return serialFromIso(attributes['office:date-value'] ?? '') ?? shown();
  if (type === 'time') return daysOf(attributes['office:time-value'] ?? '') ?? shown();
  if (type === 'boolean') return flagOf(cell, 'office:boolean-value') ?? shown();
  if (type === 'string') return attributes['office:string-value'] || shown();
  return numberOf(cell, 'office:value') ?? shown();
}
