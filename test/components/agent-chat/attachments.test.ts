import { expect, waitUntil } from '@open-wc/testing';
import { chatText } from '../../../components/agent-chat/text.js';
import { createGridController } from '../../../src/entries/core.js';
import { click, press } from '../../support/input.js';
import { doublePrices, makeController, say, setUp } from './set-up.js';

const csv = (name) => new File(['fruit,qty\nFig,3\nKiwi,4\n'], name);
const pdf = (bytes = 10) => new File(['%PDF-1.7', new Uint8Array(bytes)], 'bill.pdf');
const sheetsOf = (controller) => controller.getWorkbook().value.sheets.map(({ name }) => name);
const filesIn = ({ messages }) => messages.flatMap(({ files }) => files ?? []);

async function photo(width, height) {
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext('2d').fillRect(0, 0, 9, 9);
  return new File([await canvas.convertToBlob()], 'photo.dat');
}

function transferOf(files, texts = {}) {
  const data = new DataTransfer();
  for (const file of files) data.items.add(file);
  for (const [type, text] of Object.entries(texts)) data.setData(type, text);
  return data;
}

describe('<agent-chat> attachments', () => {
  it('add tables as sheets in one undo step, beside a waiting draft, and not again on "Ask again"', async () => {
    const { chat, controller, requests, texts, button } = await setUp([doublePrices(), say('Proposed.')]);
    await chat.ask('Double');
    await chat.ask('Compare', { files: [csv('may.csv'), csv('june.csv')] });
    expect(texts('[part~=request] [part~=attachment]')[0]).to.equal('may.csv Added as sheet may');
    expect(JSON.stringify(requests.at(-1).messages))
      .to.contain('Double')
      .and.contain('june.csv');
    await click(button('Ask again'));
    await waitUntil(() => requests.length === 4);
    expect(sheetsOf(controller)).to.eql(['Sheet1', 'may', 'june']);
    controller.undo();
    expect(sheetsOf(controller)).to.eql(['Sheet1']);
    expect(controller.draft.accept().ok).to.be.true;
    expect(controller.rows.map(({ price }) => price)).to.eql([20, 40, 60]);
  });

  it('keep every table that is given to an empty workbook', async () => {
    const { chat, controller } = await setUp([], { controller: createGridController() });
    await chat.ask('Compare', { files: [csv('may.csv'), csv('june.csv')] });
    expect(sheetsOf(controller)).to.eql(['may', 'june']);
    expect(chat.messages.map(({ role }) => role)).to.eql(['user', 'assistant']);
  });

  it('hand over a PDF as it is and a large picture scaled down, also after a reload', async () => {
    const first = await setUp([]);
    await first.chat.ask('', { files: [pdf(), await photo(4000, 100)] });
    const { chat, requests } = await setUp([], { storageKey: first.chat.storageKey });
    await chat.ask('And the total?');
    const [document, picture] = filesIn(requests[0]);
    expect(atob(document.data)).to.equal(await pdf().text());
    const bitmap = await createImageBitmap(new Blob([Uint8Array.from(atob(picture.data), (c) => c.charCodeAt(0))]));
    expect([picture.mediaType, bitmap.width, bitmap.height]).to.eql(['image/png', 2000, 50]);
  });

  for (const [what, files, cause, properties] of [
    ['a PDF that is too large', [pdf(10_000_000)], /^bill\.pdf.*10 MB/],
    ['too many files', Array.from({ length: 21 }, () => pdf()), /at most 20/],
    ['a damaged picture', [new File(['GIF89a'], 'a.gif')], /^a\.gif.*can't read this picture/],
    ['a file of another kind', [new File([new Uint8Array(99)], 'a.exe')], /^a\.exe.*binary data/],
    ['a PDF for the demo', [pdf()], /Choose a model/, { send: undefined }],
    ['a PDF for a model without vision', [pdf()], /Choose a model/, { vision: false }],
    ['a table for a read-only grid', [], /read-only/, { controller: makeController({ readOnly: true }) }],
  ]) {
    it(`refuse ${what}, and take none of the others`, async () => {
      const { chat, controller, texts } = await setUp([], properties);
      const error = await chat.ask('Read', { files: [csv('may.csv'), ...files] }).catch((thrown) => thrown);
      await chat.updateComplete;
      expect(error.message).to.match(cause);
      expect([texts('[part~=notice]'), chat.messages, sheetsOf(controller)]).to.eql([[error.message], [], ['Sheet1']]);
    });
  }

  it('come by drop and paste, return to the field when refused, and can be removed', async () => {
    const { chat, one, texts, button, requests } = await setUp([]);
    const paste = (data) => one('textarea').dispatchEvent(Object.assign(new Event('paste'), { clipboardData: data }));
    chat.dispatchEvent(Object.assign(new Event('drop'), { dataTransfer: transferOf([new File([], 'empty.csv')]) }));
    paste(transferOf([pdf()]));
    paste(transferOf([await photo(9, 9)], { 'text/plain': 'cells', 'text/html': '<table>' }));
    await press('a', 'Enter');
    await waitUntil(() => /is empty/.test(texts('[part~=notice]')[0]) && one('textarea').value === 'a');
    expect(texts('.tray [part~=attachment]')).to.eql(['empty.csv', 'bill.pdf']);
    await click(button(chatText.newConversation));
    await waitUntil(() => !one('[part~=notice]'));
    await click(button('Remove empty.csv'));
    await press('Enter');
    await waitUntil(() => requests.length === 1);
    expect(filesIn(requests[0]).map(({ name }) => name)).to.eql(['bill.pdf']);
  });
});
