import { importBuilt } from '../../lib/built.js';
import { valueOf } from '../../lib/check.js';

const { createGridController } = await importBuilt('agent-sheet/core');
const { importFile } = await importBuilt('agent-sheet/files');

export default async function open(bytes) {
  const controller = createGridController();
  valueOf(await importFile(controller, new File([bytes], 'book.xlsx')));
  let calculations = 0;
  return {
    // A change of locale computes every formula again.
    calculate: () => valueOf(controller.setLocale(calculations++ % 2 === 0 ? 'en' : 'en-US')),
    set: ({ sheet, address }, value) => valueOf(controller.writeCells({ sheet, cells: [{ cell: address, value }] })),
    get: ({ sheet, address }) => valueOf(controller.readRange({ sheet, range: address })).values[0][0],
  };
}
