import { isTyped } from '../../values/reading/spelling.js';
import { columnKinds, shapeOf, standsOut, usualWidth, type TextShape, type TextRow } from './text-rows.js';

/**
 * How many of the last rows are notes under the table. `body` is some of its first data rows, and `tail` starts with a
 * row that is taken to be data. In doubt a row is data.
 */
export function countFootnotes(body: readonly TextRow[], tail: readonly TextRow[]): number {
  const rows = tail.map(shapeOf);
  const isSparse = ({ filled, kinds }: TextShape, width: number): boolean =>
    filled <= width / 2 && kinds.includes('label') && !kinds.some(isTyped);
  const shapes = body.map(shapeOf);
  const width = usualWidth(shapes);
  const lastData = rows.findLastIndex((row, index) => index === 0 || !isSparse(row, width));
  const data = shapes.filter(({ number }) => number <= rows[lastData]?.number);
  if (data.length < 2 || data.some((row) => isSparse(row, width))) return tail.at(-1)?.cells.join() === '```' ? 1 : 0;
  const columns = columnKinds(data);
  const notes = rows.slice(lastData + 1);
  if (notes.length > 1 && notes.some((row) => standsOut(row, columns))) return notes.length;
  const apart = notes.findIndex(
    ({ number, cells }, index) =>
      number > rows[lastData + index].number + 1 || /^(?:```|#\s|(?:source|notes?):|\(\d+ rows?\b)/i.test(cells[0]),
  );
  return apart < 0 ? 0 : notes.length - apart;
}
