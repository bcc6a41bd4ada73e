import { expect, waitUntil } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { writeXlsx } from 'hucre/xlsx';
import { MAIN_COPY, WorkbookStore } from '../../../../components/sheet-grid/files/workbook-store.js';
import { exportFile } from '../../../../src/entries/files.js';
import { createGridController } from '../../../../src/controller/controller.js';
import { dialog, pressButton } from '../panels/support.js';
import { inside, mount } from '../support.js';

const PATIENCE = { timeout: 15_000 };
const valuesOf = (grid) => grid.rows.map(({ id: _, ...cells }) => Object.values(cells));

// These rest on each browser's own decoders, compression streams and IndexedDB.
describe('files', function () {
  this.timeout(30_000);

  it('opens legacy text, and the same again from its XLSX export', async () => {
    const grid = await mount();
    const bytes = Uint8Array.from('Stück;Preis;Tag\nKäse;3,5;14. März 2025\n', (letter) => letter.charCodeAt(0));
    expect((await grid.openFile(new File([bytes], 'prices.csv'))).ok).to.equal(true);
    expect(valuesOf(grid)).to.eql([['Käse', 3.5, '2025-03-14']]);
    const { value: file } = await exportFile(grid.controller, { format: 'xlsx' });
    grid.controller.undo();
    expect((await grid.openFile(file)).ok).to.equal(true);
    expect(valuesOf(grid)).to.eql([['Käse', 3.5, '2025-03-14']]);
  });

  it('asks for a password until it is right', async () => {
    const grid = await mount();
    const sheets = [
      {
        name: 'Pay',
        rows: [
          ['name', 'pay'],
          ['Bo', 1200],
        ],
      },
    ];
    const file = new File([await writeXlsx({ sheets, encryption: { password: 'pear', spinCount: 1 } })], 'pay.xlsx');
    const field = () => inside(grid, 'input[type=password]');
    const enter = async (password) => {
      await waitUntil(() => field()?.value === '' && field().matches(':focus'), 'Nothing asked', PATIENCE);
      await sendKeys({ type: password });
      await sendKeys({ press: 'Enter' });
    };
    const opened = grid.openFile(file);
    await enter('plum');
    await waitUntil(() => inside(grid, 'dialog [role=alert]'), 'Not asked again', PATIENCE);
    await enter('pear');
    expect([(await opened).ok, valuesOf(grid), grid.controller.canUndo()]).to.eql([true, [['Bo', 1200]], true]);
    const declined = grid.openFile(file);
    await waitUntil(field, 'Nothing asked', PATIENCE);
    await pressButton(grid, 'Cancel', 'dialog button');
    expect((await declined).details).to.eql({ password: 'missing' });
  });

  it("paints a long file's first rows before it is data", async () => {
    const grid = await mount();
    const { readable, writable } = new TransformStream();
    const writer = writable.getWriter();
    void writer.write(new TextEncoder().encode(`fruit,qty\n${'early plum,3\n'.repeat(25_000)}`));
    const opened = grid.openFile({ name: 'long.csv', stream: () => readable });
    await waitUntil(() => inside(grid, '[role=grid]').textContent.includes('early plum'), 'No preview', PATIENCE);
    expect([inside(grid, '[role=grid]').ariaReadOnly, grid.rows.length]).to.eql(['true', 5]);
    await writer.close();
    expect((await opened).value.sheets[0].rowCount).to.equal(25_000);
  });

  it('keeps an edit for the next grid of the same name', async () => {
    const persist = `orchard ${crypto.randomUUID()}`;
    const first = await mount({ persist });
    first.controller.setCell('a', 'qty', 77);
    const store = new WorkbookStore(persist);
    const isSaved = async () => [...((await store.read(MAIN_COPY))?.pieces.values() ?? [])].join().includes('77');
    await waitUntil(isSaved, 'The edit was not saved', PATIENCE);
    const second = await mount({ persist, rows: [] });
    await waitUntil(() => second.rows[0]?.qty === 77, 'The edit was not restored', PATIENCE);
  });

  describe('that are dropped', () => {
    const sheetNames = (grid) => grid.controller.getWorkbook().value.sheets.map(({ name }) => name);

    function drop(grid) {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(['city,tax\nOslo,25\n'], 'rates.csv'));
      grid.dispatchEvent(new DragEvent('drop', { dataTransfer, cancelable: true }));
    }

    for (const [choice, expected] of [
      ['Add as sheets', 'Sheet1,rates'],
      ['Open', 'rates'],
    ]) {
      it(`ask first, and do "${choice}"`, async () => {
        const grid = await mount();
        drop(grid);
        await pressButton(grid, choice);
        await waitUntil(() => sheetNames(grid).includes('rates'), 'The file never came', PATIENCE);
        expect(sheetNames(grid).join()).to.equal(expected);
      });
    }

    it('just open in a blank workbook', async () => {
      const grid = await mount({ controller: createGridController() });
      drop(grid);
      await waitUntil(() => grid.rows.length > 0, 'The file never came', PATIENCE);
      expect([sheetNames(grid), valuesOf(grid)]).to.eql([['rates'], [['Oslo', 25]]]);
    });
  });

  it('opens work that was saved in format 1, names the cells to check, and saves it anew', async () => {
    const persist = `orders ${crypto.randomUUID()}`;
    const fixture = await fetch(new URL('/test/files/fixtures/persisted-v1.json', location.href));
    const { outline, pieces } = await fixture.json();
    const store = new WorkbookStore(persist);
    const changed = new Map(Object.entries(pieces));
    await store.write(MAIN_COPY, { outline, keys: [...changed.keys()], changed }, 'old', undefined);
    const sumIn = ({ controller }) => controller.readRange({ sheet: 'Sums', range: 'A2' }).value?.values[0][0];
    const first = await mount({ persist, rows: [] });
    await waitUntil(() => first.shadowRoot.textContent.includes('check A25:A26'), 'No note', PATIENCE);
    expect(sumIn(first)).to.equal(18);
    first.controller.setCell('a', 'qty', 103, { sheet: 'Orders' });
    await waitUntil(async () => (await store.read(MAIN_COPY)).manifest.stamp !== 'old', 'Not saved', PATIENCE);
    const second = await mount({ persist, rows: [] });
    await waitUntil(() => sumIn(second) === 118, 'The edit was not restored', PATIENCE);
  });

  it('asks before it reads a file again over later work', async () => {
    const grid = await mount();
    await grid.openFile(new File(['1,2\n3,4'], 'more.csv'));
    grid.controller.writeCells([{ cell: 'B2', value: 'mine' }]);
    await pressButton(grid, 'Use row 1 as the header');
    await waitUntil(() => dialog(grid), 'Not asked', PATIENCE);
    expect(valuesOf(grid).flat()).to.include('mine');
    await pressButton(grid, 'Continue');
    await waitUntil(() => grid.controller.getSchema().columns[0]?.header === '1', 'Not read again', PATIENCE);
  });

  it('drops an old notice once the person is back at work, and keeps a new one', async () => {
    const grid = await mount();
    const { now } = Date;
    const hasNoticeAfterEdit = async (value) => {
      grid.controller.as({ kind: 'user' }).writeCells([{ cell: 'B2', value }]);
      await grid.updateComplete;
      return grid.shadowRoot.querySelector('.file-notice') !== null;
    };
    await grid.openFile(new File([Uint8Array.of(80, 75, 3, 4)], 'cut.xlsx'));
    expect(await hasNoticeAfterEdit(1)).to.equal(true);
    Date.now = () => now() + 60_000;
    expect(await hasNoticeAfterEdit(2).finally(() => (Date.now = now))).to.equal(false);
  });

  it('reads an added file in another way in place of its first reading', async () => {
    const grid = await mount();
    await grid.openFile(new File(['1,2\n3,4'], 'more.csv'), { add: true });
    await pressButton(grid, 'Use row 1 as the header');
    await waitUntil(() => grid.controller.getSchema().columns[0]?.header === '1', 'Not read again', PATIENCE);
    expect(grid.controller.getWorkbook().value.sheets).to.have.length(2);
  });
});
