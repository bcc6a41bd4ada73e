import { unwrap } from '../../base/failure.js';
import {
  createGridController,
  internalsOf,
  runOperation,
  type GridControllerOptions,
} from '../../controller/controller.js';
import { operationsOf } from '../../controller/listing.js';
import { toolNameOf } from '../../controller/tool-names.js';
import type { GridController } from '../../controller/types.js';
import { getSchema } from '../../operations/sheets/schema.js';
import { mainTableOf } from '../../store/tables/range-table.js';
import { withSheet } from '../../store/workbook.js';
import { quote } from '../../values/names.js';
import type { TableSource } from '../source.js';
import { CachedRowIds } from './cached-row-ids.js';
import type { FetchActivity } from './fetch-activity.js';
import { tableOperations } from './operations.js';
import { DATABASE, RowCache } from './row-cache.js';
import { TableLink } from './table-link.js';
import { RowAdder } from './write/add-rows.js';
import { TableWriter } from './write/table-writer.js';

export type SourceControllerOptions = Omit<GridControllerOptions, 'columns' | 'rows' | 'sheets'> & {
  /** Cancels connecting. */
  readonly signal?: AbortSignal;
};

/** How the fetching is going, if the controller's rows come from a source. */
export function activityOf(controller: GridController): FetchActivity | undefined {
  const { sheets } = internalsOf(controller).state.committed.workbook;
  return sheets.map(({ remote }) => remote).find((remote) => remote instanceof TableLink)?.activity;
}

/** A controller whose sheet is a source's table. It rejects if the source can't be reached. */
export async function createSourceController(
  source: TableSource,
  { signal, operations = [], ...options }: SourceControllerOptions = {},
): Promise<GridController> {
  const info = await source.describe(signal);
  const { name, columns, writable, writableRows } = info;
  const locked = columns.map((column) => (writable.includes(column.id) ? column : { ...column, agentWritable: false }));
  const controller = createGridController({ title: name, ...options, sheets: [{ name, columns: locked }] });
  const { state } = internalsOf(controller);
  const [{ id: sheetId }] = state.committed.workbook.sheets;
  const { id: tableId } = mainTableOf(state.committed.workbook.sheets[0]);
  const rowIds = new CachedRowIds();
  const link = new TableLink(state, source, info, new RowCache(state, sheetId, rowIds));
  state.committed.recompute((workbook) => withSheet(workbook, { ...workbook.sheets[0], rowIds, remote: link }));
  const writer = (state.remoteWriter = new TableWriter(state, link));
  // Its queue shows what the database is taking, as it does for `save`.
  await state.outbox.open();
  const adder = writableRows && new RowAdder(link, writer);
  // Any other operation would take the rows that happen to be here for the whole table.
  for (const [tool, operation] of operationsOf(state)) {
    const kind = writable.length > 0 || adder ? 'table' : 'read-only table';
    state.operations.set(tool, {
      ...operation,
      unavailable: `${quote(tool)} doesn't work on a ${kind} in a database.`,
    });
  }
  for (const operation of tableOperations(link, writable.length > 0, adder))
    state.operations.set(toolNameOf(operation.name), operation);
  for (const operation of operations) controller.addOperation(operation);

  link.follow(state.display.viewOf(tableId));
  controller.on('view.changed', () => {
    link.follow(state.display.viewOf(tableId));
    // Without private columns the view may have other rows. Counting them now has the figure ready for a prompt.
    controller.as({ kind: 'agent' }).getSchema();
  });
  state.watch(() => link.pivots.follow());
  controller.on('transaction.committed', ({ source: author }) => author === DATABASE && link.answers.expire());
  unwrap(await runOperation(controller, getSchema, {}, { signal, isHostUpdate: true }));
  return controller;
}
