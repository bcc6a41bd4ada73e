import { expect, waitUntil } from '@open-wc/testing';
import { press, type } from '../../../support/input.js';
import {
  activePlace,
  clickAt,
  clickCell,
  field,
  inside,
  mount,
  pasteElsewhere,
  pixelAt,
  pointIn,
  rectOf,
  shownColumn,
  stored,
} from '../support.js';

const CITIES = [
  { value: 1, label: 'Oslo', color: '#ff0000' },
  { value: 2, label: 'Lima' },
  { value: 3, label: 'Linz' },
];
const withColumn = (column, values = [1, 2]) =>
  mount({ columns: [{ id: 'x', width: 160, ...column }], rows: values.map((x, id) => ({ id, x })) });
const choices = (grid) => [...grid.shadowRoot.querySelectorAll('[role=option]')].map((one) => one.textContent.trim());

describe('options', () => {
  it('shows, offers and copies labels in their colours, and stores values', async () => {
    const grid = await withColumn({ options: CITIES });
    const [red, green] = pixelAt(grid, await pointIn(grid, 0, 0, 9));
    expect(red - green).to.be.above(40);
    await clickCell(grid, 0, 0);
    await type('lin');
    await press('Enter', 'Control+c');
    expect(stored(grid, 'x')).to.eql([3, 2]);
    expect((await pasteElsewhere(grid)).text.trim()).to.equal('Lima');
  });

  it('offers what a server finds, and never an answer to earlier text', async () => {
    const answers = new Map();
    const options = (search, { values }) =>
      values ? Promise.resolve(CITIES.slice(0, 2)) : new Promise((resolve) => answers.set(search, resolve));
    const grid = await withColumn({ options });
    await waitUntil(async () => (await shownColumn(grid, 0))[0] === 'Oslo');
    await clickCell(grid, 0, 0);
    await type('a');
    await waitUntil(() => answers.has('a'));
    await type('ustria');
    await waitUntil(() => answers.has('austria'));
    answers.get('austria')([CITIES[2]]);
    answers.get('a')([CITIES[1]]);
    await waitUntil(() => choices(grid).length > 0);
    expect(choices(grid)).to.eql(['Linz']);
    await press('Enter');
    expect(stored(grid, 'x')).to.eql([3, 2]);
  });

  it('enters a label in its own cell once the server knows it, while the person types on', async () => {
    const waiting = [];
    const grid = await withColumn({ options: () => new Promise((resolve) => waiting.push(resolve)) }, [null, null]);
    await clickCell(grid, 0, 0);
    await type('Linz');
    await press('Enter');
    await type('O');
    for (const answer of waiting) answer(CITIES);
    await waitUntil(() => stored(grid, 'x').some(Boolean));
    expect([stored(grid, 'x'), field(grid).value]).to.eql([[3, null], 'O']);
  });
});

describe('cell types', () => {
  it('draws, measures, reads as text and answers clicks where it says', async () => {
    const cell = {
      text: (value) => `${value} stars`,
      measure: () => 240,
      draw: ({ context, x, y, height }) =>
        void Object.assign(context, { fillStyle: '#00f' }).fillRect(x, y, 99, height),
      hit: (_, { x }) => x < 100,
      click: ({ setValue, value }, point) => setValue(point ? Math.ceil(point.x / 20) : value + 1),
    };
    const grid = await withColumn({ cell, width: undefined });
    expect(await shownColumn(grid, 0)).to.eql(['1 stars', '2 stars']);
    expect((await rectOf(grid, 0, 0)).width).to.be.within(240, 250);
    expect(pixelAt(grid, await pointIn(grid, 1, 0, 50))).to.eql([0, 0, 255]);
    await clickAt(await pointIn(grid, 0, 0, 70));
    await clickAt(await pointIn(grid, 1, 0, 150));
    await press(' ');
    expect(stored(grid, 'x')).to.eql([4, 3]);
  });

  it('edits with the host’s element, under the column’s rules', async () => {
    const edit = ({ typed, text }) => Object.assign(document.createElement('input'), { value: typed ?? text });
    const grid = await withColumn({ cell: { edit }, type: 'number', validate: (n) => n < 100 || 'Too many.' });
    await clickCell(grid, 0, 0);
    await type('420');
    await press('Enter');
    expect(inside(grid, '[role=alert].sg-refusal').textContent).to.contain('Too many.');
    await press('Backspace', 'Enter');
    expect(await activePlace(grid)).to.eql([1, 0]);
    await type('7');
    await press('Escape');
    expect([stored(grid, 'x'), grid.querySelector('input')]).to.eql([[42, 2], null]);
    await type('8');
    await clickCell(grid, 0, 0);
    expect(stored(grid, 'x')).to.eql([42, 8]);
  });

  it('opens only safe links, unless the host cancels the click', async () => {
    const grid = await withColumn({ cell: 'link' }, ['mailto:a@example.com', 'javascript:alert(1)']);
    const [opened, clicked, { open }] = [[], [], window];
    window.open = (url) => void opened.push(url);
    try {
      for (const row of [0, 1]) await clickAt(await pointIn(grid, row, 0, 20));
      grid.addEventListener('grid-cell-click', (event) => clicked.push(event.detail.row) && event.preventDefault());
      await clickAt(await pointIn(grid, 0, 0, 20));
    } finally {
      window.open = open;
    }
    expect(opened).to.eql(['mailto:a@example.com']);
    expect(clicked).to.eql([{ id: 0, x: 'mailto:a@example.com' }]);
  });
});
