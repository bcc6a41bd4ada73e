import { importBuilt } from '../../lib/built.js';
import { valueOf } from '../../lib/check.js';

const { createGridController } = await importBuilt('agent-sheet/core');
const { exportFile, importColumns, importFile } = await importBuilt('agent-sheet/files');

export async function read(bytes) {
  const controller = createGridController();
  valueOf(await importFile(controller, new Blob([bytes])));
  const { columns } = controller.getSchema();
  return () => valueOf(controller.getData()).rows.map((row) => columns.map(({ id }) => row[id]));
}

export async function prepare(header, rows) {
  const controller = createGridController();
  valueOf(
    await importColumns(controller, Object.fromEntries(header.map((key, at) => [key, rows.map((row) => row[at])]))),
  );
  return writerOf(controller);
}

const writerOf = (controller) => async () =>
  new Uint8Array(await valueOf(await exportFile(controller, { format: 'xlsx' })).arrayBuffer());
