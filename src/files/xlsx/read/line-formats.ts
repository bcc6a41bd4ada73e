// The formats of whole rows and columns.

import { columnFormatting } from '../../../store/cell-style.js';
import type { ColumnFormat, LineFormat, RowFormat } from '../../../store/looks/settings.js';
import { COLUMN_COUNT, PIXELS_PER_DIGIT, PIXELS_PER_POINT } from '../excel.js';
import { child, children, flagOf, numberOf, type XmlNode } from '../package/xml.js';
import { defined, ifSet } from '../plain.js';
import type { StyleReader } from '../styles/style-reader.js';

type Line = Pick<XmlNode, 'attributes'>;

function lineFormatOf(line: Line): LineFormat {
  return {
    isHidden: ifSet(flagOf(line, 'hidden')),
    outlineLevel: numberOf(line, 'outlineLevel') || undefined,
    isCollapsed: ifSet(flagOf(line, 'collapsed')),
  };
}

export function pixelsOf(node: Line | undefined, key: string, pixelsPerUnit: number): number | undefined {
  const measure = numberOf(node, key);
  return measure === undefined ? undefined : measure * pixelsPerUnit;
}

/** The cell format of a row's blank cells. 0 is none. */
export const xfOfRow = (row: Line): number => (flagOf(row, 'customFormat') ? (numberOf(row, 's') ?? 0) : 0);

/** The format that a row's attributes give it, unless they say nothing. */
export function rowFormatOf(attributes: Line['attributes'], styles: StyleReader): RowFormat | undefined {
  const row = { attributes };
  const [height, xf] = [pixelsOf(row, 'ht', PIXELS_PER_POINT), xfOfRow(row)];
  const format = defined({
    ...lineFormatOf(row),
    [flagOf(row, 'customHeight') ? 'height' : 'fittedHeight']: height,
    style: xf === 0 ? undefined : styles.style(xf),
  });
  const saysMore = ['customHeight', 'thickTop', 'thickBot', 'ph'].some((key) => flagOf(row, key));
  return saysMore || Object.keys(format).length > 0 ? { ...format, source: attributes } : undefined;
}

/** Neighbouring columns of one format. `right` is left out. */
export interface ColumnSpan {
  readonly left: number;
  readonly right: number;
  readonly xf: number;
  readonly format: ColumnFormat;
}

/** If a workbook's first cell format says anything, it is the style of every column that has no other. */
export function columnStyleOf(xf: number, styles: StyleReader): ColumnFormat | undefined {
  return xf === 0 && styles.isPlain ? undefined : defined(columnFormatting(styles.style(xf)));
}

export function columnSpansOf(worksheet: XmlNode, styles: StyleReader): ColumnSpan[] {
  const spans = children(child(worksheet, 'cols'), 'col').map((column) => {
    const [xf, left] = [numberOf(column, 'style') ?? 0, Math.max(0, (numberOf(column, 'min') ?? 1) - 1)];
    const format = defined({
      ...lineFormatOf(column),
      width: pixelsOf(column, 'width', PIXELS_PER_DIGIT),
      ...columnStyleOf(xf, styles),
    });
    return { left, right: Math.min(COLUMN_COUNT, numberOf(column, 'max') ?? left + 1), xf, format };
  });
  return spans.filter(({ left, right }) => left < right).sort((a, b) => a.left - b.left);
}
