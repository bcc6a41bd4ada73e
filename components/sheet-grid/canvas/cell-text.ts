import type { Screen } from '../../../src/controller/view/screen.js';
import { viewAggregate } from '../../../src/query/view/view-aggregate.js';
import type { GroupEntry, SummarizedRows } from '../../../src/query/view/view-types.js';
import { columnById } from '../../../src/store/lookup.js';
import type { CellStyle, Column } from '../../../src/store/workbook.js';
import { isDateType, type Scalar } from '../../../src/values/scalar.js';
import { displayText, type Notation } from '../../../src/values/text.js';
import type { CellStrings } from '../cell-strings.js';
import type { Face } from './theme.js';

export function faceOf({ bold, italic }: CellStyle): Face {
  if (bold) return italic ? 'boldItalic' : 'bold';
  return italic ? 'italic' : 'regular';
}

function notationOf({ locale }: Screen, { type, format }: Column): Notation {
  return { type, format, locale };
}

/** A value in its column's own format, whichever cell it is in. */
function columnText(screen: Screen, column: Column, value: Scalar): string {
  return displayText(value, notationOf(screen, column));
}

export function groupTitle(screen: Screen, strings: CellStrings, { columnId, key }: GroupEntry): string {
  const column = columnById(screen.sheet, columnId);
  return column ? strings.groupTitle(column.header, columnText(screen, column, key)) : '';
}

/** What a group row or the totals row shows in a column, if the view asks for anything there. */
export function aggregateOf(
  screen: Screen,
  strings: CellStrings,
  column: Column,
  rows: SummarizedRows,
): { label: string; value: Scalar; text: string } | undefined {
  if (!Object.hasOwn(screen.spec.aggregations, column.id)) return undefined;
  const aggregate = screen.spec.aggregations[column.id];
  const value = viewAggregate(column, aggregate, rows, screen.locale);
  const notation = notationOf(screen, column);
  const isCount = aggregate.startsWith('count');
  if (isCount || !(notation.format || isDateType(column.type))) {
    const isSmall = typeof value === 'number' && Math.abs(value) < 1;
    notation.format = Number.isInteger(value) ? '#,##0' : isSmall ? '0.00####' : '#,##0.00';
  }
  return { label: strings.aggregates[aggregate], value, text: displayText(value, notation) };
}
