// The page of the `formats` suite. Both sheets have the same cells and sizes.
import 'agent-sheet/sheet-grid';
import { COLUMNS, makeRows } from '../lib/data.js';
import { median } from '../lib/stats.js';

const FRAMES = 240;
const PIXELS_PER_FRAME = 96;
const ROWS_IN_PATTERN = 10;

const grid = document.querySelector('sheet-grid');

async function call(tool, input) {
  const result = await grid.controller.execute(`grid_${tool}`, input);
  if (!result.ok) throw new Error(result.message);
}

/** Every cell gets a font, a fill and borders, and one row in ten is a merged heading. */
async function format(rows) {
  const last = String.fromCharCode(64 + COLUMNS.length);
  const pattern = `A2:${last}${1 + ROWS_IN_PATTERN}`;
  await call('unmake_table', {});
  await call('set_format', {
    range: pattern,
    font: 'Arial',
    background: '#fffbe6',
    border: { outline: 'medium', inside: 'thin' },
  });
  await call('set_format', {
    range: `A3:${last}3, A5:${last}5, A7:${last}7`,
    background: '#ddebf7',
    color: '#1f3864',
    italic: true,
  });
  await call('set_format', { range: 'B2:B11', wrap: true, bold: true, verticalAlign: 'top' });
  await call('clear_range', { range: `B2:${last}2` });
  await call('set_format', { range: `A2:${last}2`, merge: true, fontSize: 12, align: 'center' });
  for (let row = 2 + ROWS_IN_PATTERN; row < Math.min(rows, 1000); row += ROWS_IN_PATTERN)
    await call('clear_range', { range: `B${row}:${last}${row}` });
  await call('set_format', { range: `A2:${last}${rows + 1}`, from: pattern });
}

/** The median time of a frame's script and painting. */
export async function scroll({ rows, seed, isFormatted }) {
  const columns = COLUMNS.map(({ key, type }) => ({ id: key, type, width: 130 }));
  Object.assign(grid, { columns, rows: makeRows(rows, seed) });
  await grid.partsReady;
  if (isFormatted) await format(rows);
  await new Promise((resolve) => setTimeout(resolve, 2000));
  const canvas = grid.shadowRoot.querySelector('canvas');
  const [viewport, times] = [canvas.closest('.sg-viewport'), []];
  for (let frame = 0; frame < FRAMES; frame++) {
    // The grid asks for its frame when it hears of the scroll, which is after this request and before the next.
    const started = new Promise((resolve) => requestAnimationFrame(() => resolve(performance.now())));
    viewport.scrollTop += PIXELS_PER_FRAME;
    viewport.dispatchEvent(new Event('scroll'));
    const ended = new Promise((resolve) => {
      requestAnimationFrame(() => {
        // Reading a pixel makes the browser draw what the canvas has only recorded.
        canvas.getContext('2d').getImageData(0, 0, 1, 1);
        resolve(performance.now());
      });
    });
    times.push((await ended) - (await started));
    await new Promise((resolve) => setTimeout(resolve));
  }
  if (viewport.scrollTop === 0) throw new Error('The grid did not scroll.');
  return median(times);
}
