import * as v from 'valibot';
import { position, rowId } from '../operations/input/fields.js';
import { sortKeyList } from '../operations/input/query-schema.js';
import { query } from '../operations/analysis/query.js';
import { whereSchema } from '../operations/input/where-schema.js';

const value = v.nullable(v.union([v.string(), v.number(), v.boolean(), v.strictObject({ error: v.string() })]));
const names = v.array(v.string());
const flag = v.optional(v.boolean());
const rowIds = v.array(rowId);
const row = { id: rowId, values: v.array(value), texts: v.optional(v.array(v.nullable(v.string()))) };
const rows = v.array(v.strictObject(row));
const cellEdits = v.array(v.tuple([v.string(), value, v.optional(v.string())]));

const subset = {
  filter: v.optional(whereSchema),
  search: v.optional(v.strictObject({ text: v.string(), columnIds: names })),
  where: v.optional(whereSchema),
  rowIds: v.optional(rowIds),
  staged: v.optional(v.strictObject({ columnIds: names, rows, added: v.optional(rows), deleted: v.optional(rowIds) })),
};

const rowsRequest = v.strictObject({
  ...subset,
  groupBy: v.optional(sortKeyList),
  sort: v.optional(sortKeyList),
  offset: v.optional(position),
  limit: position,
  isFromEnd: flag,
});

const scanRequest = v.pick(rowsRequest, ['filter', 'search', 'groupBy', 'sort']);

const queryRequest = v.strictObject({ ...v.omit(query.input, ['scope']).entries, ...subset, matchCase: flag });

const writeRequest = v.strictObject({
  edits: v.array(v.strictObject({ ...row, set: v.pipe(cellEdits, v.minLength(1)) })),
  inserts: v.optional(v.array(v.strictObject({ id: rowId, set: cellEdits, copy: v.optional(v.string()) }))),
  deletes: v.optional(v.array(v.strictObject({ ...row, copy: v.string() }))),
  isRetry: flag,
});

const table = v.string();

/** All that a page can ask of the server: descriptions of rows, never SQL. */
export const callSchema = v.variant('method', [
  v.strictObject({ table, method: v.literal('describe') }),
  v.strictObject({ table, method: v.literal('rows'), request: rowsRequest }),
  v.strictObject({ table, method: v.literal('query'), request: queryRequest }),
  v.strictObject({ table, method: v.literal('write'), request: writeRequest }),
  v.strictObject({ table, method: v.literal('scan'), request: scanRequest }),
  v.strictObject({ table, method: v.literal('reserve'), request: v.strictObject({ keys: v.array(v.array(value)) }) }),
  v.strictObject({ table, method: v.literal('copy'), request: v.strictObject({ rowIds }) }),
]);

export type SourceCall = v.InferOutput<typeof callSchema>;
