import { expect } from '@open-wc/testing';
import { unwrap } from '../../../../src/base/failure.js';
import { random as seeded } from '../../../bench/lib/data.js';
import { press, type } from '../../../support/input.js';
import { expectFocusOnCells, partOf, textOf, visible } from '../panels/support.js';
import { field, inside, mount, mountReport, settled } from '../support.js';
import { STEPS } from './steps.js';

const STARTS = [() => mount(), () => mountReport(), () => mount({ columns: undefined, rows: undefined })];

async function entriesOf({ controller }, text) {
  const { matches } = unwrap(await controller.execute('grid_find', { text, wholeCell: true }));
  return matches.map(({ cell }) => cell);
}

/** Types a word, which must land in the cell that the name box names, under the editor, or else be refused with a reason. */
async function checkTyping(grid, word, isKept) {
  expectFocusOnCells(grid);
  const named = inside(grid, '[part~=name-box]').value;
  await type(word);
  await settled(grid);
  if (!inside(grid, '.sg-editor.sg-open')) {
    const isOnGroup = !/\d/.test(named);
    expect(isOnGroup || !!partOf(grid, 'toast'), `a reason why ${named} takes no entry`).to.equal(true);
    return;
  }
  const [address] = /[A-Z]+\d+$/.exec(field(grid).ariaLabel);
  if (/^[A-Z]+\d+$/.test(named)) expect(address, 'the edited cell').to.equal(named);
  expect(field(grid).value).to.equal(word);
  await press('Enter');
  await settled(grid);
  if (inside(grid, '.sg-refusal')) return press('Escape');
  expect(await entriesOf(grid, word), 'the cells that hold the word').to.include(address);
  if (isKept) return;
  await press('Control+z');
  await settled(grid);
  expect(await entriesOf(grid, word), 'what undo has left').to.eql([]);
}

/** Takes so many random steps through the interface. A failure lists them. */
export async function walk(seed, length) {
  const random = seeded(seed);
  const trail = [];
  const pick = (items) => items[Math.floor(random() * items.length)];
  const note = (detail) => ((trail[trail.length - 1] += ` ${JSON.stringify(detail)}`), detail);
  const grid = await STARTS[seed % STARTS.length]();
  const thrown = [];
  const listening = new AbortController();
  addEventListener('unhandledrejection', ({ reason }) => thrown.push(reason.stack), listening);
  addEventListener('error', ({ error }) => thrown.push(error?.stack), listening);
  grid.focus();
  try {
    for (let count = 0; count < length; count++) {
      const name = pick(Object.keys(STEPS));
      trail.push(name);
      await STEPS[name]({ grid, random, pick, note });
      await settled(grid);
      // The find bar and a drawing keep the keyboard until Escape.
      if (partOf(grid, 'find') || inside(grid, '[part~=drawing]:focus-within')) await press('Escape');
      await checkTyping(grid, `q${count}z`, random() < 0.2);
      expect(thrown).to.eql([]);
      expect(visible(grid.shadowRoot, '[part~=toast]').map(textOf).join()).not.to.match(
        /undefined|TypeError|internal/i,
      );
    }
  } catch (error) {
    const focused = grid.shadowRoot.activeElement?.cloneNode().outerHTML;
    error.message += `\nFocus: ${focused}\nSeed ${seed}, step ${trail.length}, after:\n${trail.slice(-8).join('\n')}`;
    throw error;
  } finally {
    listening.abort();
  }
}
