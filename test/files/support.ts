import assert from 'node:assert/strict';
import { createGridController, type GridController } from '../../src/entries/core.js';
import { exportFile, importFile, type ExportOptions, type ImportOptions, type Note } from '../../src/entries/files.js';
import type { OpResult } from '../../src/base/failure.js';

export function ok<T>(result: OpResult<T>): T {
  assert.ok(result.ok, result.ok ? '' : `${result.code}: ${result.message}`);
  return result.value;
}

export const fileOf = (content: string | Uint8Array | Blob, name = 'data.csv') => new File([content as BlobPart], name);

/** A sheet as its headers, ids, types and rows of values. */
export function tableOf(controller: GridController, sheet?: string) {
  const { columns } = controller.getSchema({ sheet });
  const { rows } = ok(controller.getData({ sheet }));
  return {
    headers: columns.map(({ header }) => header),
    ids: columns.map(({ id }) => id),
    types: columns.map(({ type }) => type),
    rows: rows.map((row) => columns.map(({ id }) => row[id])),
  };
}

export async function open(
  content: string | Uint8Array | Blob,
  { name, ...options }: ImportOptions & { name?: string } = {},
) {
  const controller = createGridController();
  const { notes } = ok(await importFile(controller, fileOf(content, name), options));
  const table = tableOf(controller);
  return { controller, notes, ...table, column: table.rows.map(([first]) => first) };
}

export async function refusalOf(content: string | Uint8Array | Blob, name?: string, options?: ImportOptions) {
  const controller = createGridController({ rows: [{ id: 1, kept: 'yes' }] });
  const result = await importFile(controller, fileOf(content, name), options);
  assert.ok(!result.ok, 'The file was opened.');
  assert.deepEqual(tableOf(controller).rows, [[1, 'yes']]);
  assert.equal(controller.revision, 0);
  return result;
}

export async function exported(controller: GridController, options: ExportOptions) {
  const result = await exportFile(controller, options);
  assert.ok(result.ok, result.ok ? '' : result.message);
  return { file: result.value, notes: result.notes };
}

export function assertNote(notes: readonly Note[], kind: Note['kind'], message: RegExp): Note {
  const note = notes.find((other) => other.kind === kind && message.test(other.message));
  assert.ok(note, `No ${kind} note matches ${message}: ${JSON.stringify(notes)}`);
  return note;
}
