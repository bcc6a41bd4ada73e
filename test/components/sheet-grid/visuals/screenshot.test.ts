import { expect } from '@open-wc/testing';
import { unwrap } from '../../../../src/base/failure.js';
import { createGridController } from '../../../../src/controller/controller.js';
import { manyRows, mount, settled } from '../support.js';

const take = async ({ controller }, input = {}) =>
  unwrap(await controller.as({ kind: 'agent' }).execute('grid_screenshot', input));

/** How many pixels have a colour. */
async function countOf([red, green, blue], { image }) {
  const bitmap = await createImageBitmap(new Blob([Uint8Array.from(atob(image.data), (c) => c.charCodeAt(0))]));
  const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
  context.drawImage(bitmap, 0, 0);
  const pixels = new Uint32Array(context.getImageData(0, 0, bitmap.width, bitmap.height).data.buffer);
  const [wanted] = new Uint32Array(Uint8Array.of(red, green, blue, 255).buffer);
  return pixels.filter((pixel) => pixel === wanted).length;
}

/** Each shows the pay in a way of its own. */
const READERS = [
  ['grid_add_column', { def: { id: 'twice', formula: '=[@pay]*2' } }],
  [
    'grid_write_cells',
    {
      cells: [
        { cell: 'F2', formula: '=FILTER(A2:A4,C2:C4>15,"")' },
        { cell: 'G2', formula: '=MAX(C2:C4)' },
      ],
    },
  ],
  ['grid_add_highlight', { columns: ['name'], where: '=[@pay]>15', background: '#ff0000' }],
  ['grid_add_highlight', { columns: ['pay'], scale: ['#ffffff', '#00ff00'] }],
  ['grid_set_conditional_format', { range: 'B2:B4', type: 'formula', formula: '=$C2>15', background: '#0000ff' }],
  ['grid_add_chart', { type: 'bar', x: 'name', y: 'pay', at: 'A8:C16' }],
  ['grid_add_chart', { type: 'bar', x: 'name', y: 'age', where: '=[@pay]>15', at: 'E8:G16' }],
  ['grid_add_chart', { type: 'line', range: 'A1:D4', at: 'A18:D28' }],
  ['grid_set_view', { sort: [{ column: 'pay', direction: 'desc' }], filter: '=[@pay]>15' }],
];

async function staff(pays) {
  const rows = ['Ada', 'Bo', 'Cy'].map((name, at) => ({ name, age: 30 + at, pay: pays[at] }));
  const grid = await mount({ controller: createGridController({ rows }) });
  for (const [tool, input] of READERS) unwrap(await grid.controller.execute(tool, input));
  await settled(grid);
  return grid;
}

describe('grid_screenshot', () => {
  it("shows the agent's draft in its own colours, within the range, whatever the theme", async () => {
    const grid = await mount({ theme: 'dark' });
    const agent = grid.controller.as({ kind: 'agent' });
    unwrap(await agent.execute('grid_set_format', { range: 'B3', background: '#ffeecc' }));
    expect(await countOf([255, 238, 204], await take(grid, { range: 'B3:C4' }))).to.be.within(1800, 2400);
    expect(await countOf([255, 238, 204], await take(grid, { range: 'C1:D6' }))).to.equal(0);
  });

  it('says how much of a long sheet it shows', async () => {
    const grid = await mount({ rows: manyRows(5000) });
    const { range, note } = await take(grid, { range: 'B4000:C5000' });
    expect([range, typeof note]).to.eql(['B4000:C4063', 'string']);
  });

  it('is the same for two workbooks that differ only in a private column', async () => {
    const twins = [await staff([10, 20, 30]), await staff([987654321012345, 2, 1])];
    const pictures = () =>
      Promise.all(
        twins.map(async (grid) => {
          const charts = unwrap(await grid.controller.execute('grid_list_visuals')).visuals.filter(({ id }) =>
            id.startsWith('chart'),
          );
          const inputs = [
            {},
            { range: 'A1:A4' },
            { range: 'B2:B4' },
            { range: 'F2:G4' },
            ...charts.map(({ id }) => ({ chart: id })),
          ];
          const agent = grid.controller.as({ kind: 'agent' });
          const results = await Promise.all(inputs.map((input) => agent.execute('grid_screenshot', input)));
          return results.map((result) => (result.ok ? result.value.range + result.value.image.data : result.message));
        }),
      );
    const open = await pictures();
    expect(open[0].map((picture, at) => picture === open[1][at])).to.eql(Array(7).fill(false));
    for (const { controller } of twins) controller.updateColumn('pay', { agentReadable: false });
    const closed = await pictures();
    expect(closed[0][0]).to.match(/^A1:/);
    expect(closed[0].map((picture, at) => picture === closed[1][at])).to.eql(Array(7).fill(true));
  });
});
