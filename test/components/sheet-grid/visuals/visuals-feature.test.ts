import { expect, oneEvent } from '@open-wc/testing';
import { connectPorts } from '../../../../src/controller/view/screen.js';
import { asAgent, clickCell, inside, mount, pixelAt, pointIn, settled, stored } from '../support.js';
import { choose, fill, partOf, pick, pressButton, submit, textOf, tool, waitFor } from '../panels/support.js';

async function openTask(grid, name, column) {
  await clickCell(grid, 0, column);
  await tool(grid, 'Data');
  await choose(grid, name);
}

const inChart = (grid, selector) => inside(grid, 'agent-sheet-chart')?.shadowRoot?.querySelector(selector);
const summary = (grid) => inChart(grid, 'canvas')?.getAttribute('aria-label') ?? '';
const backdrop = (grid) => inChart(grid, 'canvas').getContext('2d').getImageData(1, 1, 1, 1).data[0];

describe('a chart', () => {
  it('is made from the menu, tells its values in words, and follows the data and the theme', async () => {
    const grid = await mount({ theme: 'light' });
    await openTask(grid, 'Chart…', 3);
    await submit(grid, 'Create');
    await waitFor(() => /^Bar chart: .* by City\. Lowest 3 \(Lima\); highest 12 \(Oslo\)\.$/.test(summary(grid)));
    expect([...inChart(grid, 'tbody').querySelectorAll('th, td')].map(textOf)).to.deep.equal([
      'Oslo',
      '12',
      'Lima',
      '3',
    ]);
    await expect(grid).to.be.accessible();
    grid.controller.setCell('b', 'qty', 50);
    await waitFor(() => summary(grid).includes('highest 52 (Lima)'));
    expect(backdrop(grid)).to.equal(255);
    grid.setAttribute('theme', 'dark');
    await waitFor(() => backdrop(grid) < 50);
  });

  it('moves its axis to a column of numbers for a scatter chart', async () => {
    const grid = await mount();
    await openTask(grid, 'Chart…', 3);
    await pick(grid, 'Type', 'Scatter');
    await submit(grid, 'Create');
    await waitFor(() => /^Scatter chart: Qty by Price\./.test(summary(grid)));
  });

  it('hands its picture, at a size of its own, to a host that takes downloads', async () => {
    const grid = await mount();
    await grid.controller.execute('grid_add_chart', { type: 'bar', x: 'city', title: 'Cities' });
    await waitFor(() => summary(grid));
    grid.addEventListener('grid-download', (event) => event.preventDefault());
    inChart(grid, 'button').click();
    const { name, file } = (await oneEvent(grid, 'grid-download')).detail;
    const { width, height } = await createImageBitmap(file);
    expect([name, width, height]).to.eql(['Cities.png', 1600, 900]);
  });

  it('makes way for proposed cells on a narrow grid, until they are settled', async () => {
    const grid = await mount();
    grid.style.width = '360px';
    await grid.controller.execute('grid_add_chart', { type: 'bar', x: 'city' });
    await waitFor(() => partOf(grid, 'charts'));
    await asAgent(grid, 'grid_set_cell', { rowId: 'a', columnId: 'qty', value: 9 });
    await waitFor(() => !partOf(grid, 'charts'));
    await pressButton(grid, 'Accept all');
    await waitFor(() => partOf(grid, 'charts'));
  });

  it('saves as PNG, hides, and is removed', async () => {
    const grid = await mount();
    await grid.controller.execute('grid_add_chart', { type: 'pie', x: 'city', title: 'Cities' });
    await waitFor(() => summary(grid));
    const { click } = HTMLAnchorElement.prototype;
    const link = await new Promise((resolve) => {
      HTMLAnchorElement.prototype.click = function () {
        resolve(this);
      };
      inChart(grid, 'button').click();
    }).finally(() => (HTMLAnchorElement.prototype.click = click));
    expect([link.download, (await (await fetch(link.href)).text()).slice(1, 4)]).to.deep.equal(['Cities.png', 'PNG']);
    await pressButton(grid, 'Hide charts');
    await pressButton(grid, 'Charts (1)');
    await pressButton(grid, 'Remove chart');
    await waitFor(() => !partOf(grid, 'charts'));
  });
});

describe('a highlight', () => {
  const colorAt = async (grid, row, column, across = 6) => {
    await settled(grid);
    return [...pixelAt(grid, await pointIn(grid, row, column, across))].slice(0, 3).join();
  };

  it('colours the cells that meet a condition, and follows edits and undo', async () => {
    const grid = await mount({ theme: 'light' });
    await openTask(grid, 'Highlight…', 1);
    await fill(grid, 'Condition', '=[@Qty]>AVERAGE([Qty])');
    await submit(grid, 'Create');
    const [yellow, plain] = ['255,233,168', await colorAt(grid, 1, 1)];
    expect([await colorAt(grid, 2, 1), await colorAt(grid, 2, 2)]).to.deep.equal([yellow, plain]);
    grid.controller.setCell('b', 'qty', 100);
    expect([await colorAt(grid, 1, 1), await colorAt(grid, 2, 1)]).to.deep.equal([yellow, plain]);
    grid.controller.undo();
    expect([await colorAt(grid, 1, 1), await colorAt(grid, 2, 1)]).to.deep.equal([plain, yellow]);
  });

  it('is a deep shade of its colour in the dark theme', async () => {
    const grid = await mount({ theme: 'dark' });
    await grid.controller.execute('grid_add_highlight', { where: '=[@qty]=5', background: '#ffe9a8' });
    const [red, green, blue] = (await colorAt(grid, 2, 1)).split(',').map(Number);
    expect(red).to.be.within(70, 120);
    expect([red > green, green > blue]).to.eql([true, true]);
  });

  it('draws bars in proportion, and scales from lowest to highest', async () => {
    const grid = await mount({ theme: 'light' });
    const plain = await colorAt(grid, 1, 1);
    await asAgent(grid, 'grid_add_highlight', { columns: ['qty'], bar: 'blue' });
    await asAgent(grid, 'grid_add_highlight', { columns: ['price'], scale: ['red', 'lime'] });
    expect([await colorAt(grid, 1, 1, 40), await colorAt(grid, 2, 1, 40)]).to.deep.equal([plain, '0,0,255']);
    expect([await colorAt(grid, 4, 2), await colorAt(grid, 3, 2)]).to.deep.equal(['255,0,0', '0,255,0']);
  });
});

it('fills an AI column from the menu: it asks, shows progress, and lands as a draft', async () => {
  const grid = await mount();
  let answer;
  connectPorts(grid.controller, {
    model: ({ prompt }) =>
      new Promise((resolve) => {
        const answers = Object.entries(JSON.parse(prompt)).map(([key, { City }]) => [key, City.length]);
        answer = () => resolve(JSON.stringify(Object.fromEntries(answers)));
      }),
  });
  await openTask(grid, 'AI column…', 3);
  await fill(grid, 'What to do with each row', 'Count letters');
  await fill(grid, 'Column to fill', 'Letters');
  await pick(grid, 'Answers are', 'Numbers');
  await pressButton(grid, 'Continue');
  const question = await waitFor(() => partOf(grid, 'approval'));
  expect(textOf(question)).to.contain('2 distinct values to the model, in 1 request');
  [...question.querySelectorAll('button')].at(-1).click();
  await waitFor(() => partOf(grid, 'progress'));
  answer();
  await pressButton(grid, 'Accept all');
  expect(stored(grid, 'letters')).to.deep.equal([4, 4, 4, 4, 4]);
});
