import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import * as v from 'valibot';
import { jsonSchemaOf } from '../../src/agent/json-schema.js';
import { toPortableSchema } from '../../src/agent/portable-schema.js';
import {
  buildAgentContext,
  createAgentSession,
  createGridController,
  describeGridTools,
  executeEnvelope,
  parseEnvelope,
} from '../../src/entries/core.js';
import { agentOn, column, grid, ok, refused } from '../controller/support.js';

const bytes = (value) => Buffer.byteLength(JSON.stringify(value));
const listed = (tools) => tools.map(({ name, description, input_schema }) => ({ name, description, input_schema }));
const wide = () =>
  createGridController({
    columns: Array.from({ length: 200 }, (_, i) => ({ id: `measurement_${i}`, header: `Measurement number ${i}` })),
    rows: [Array.from({ length: 200 }, () => 'long text '.repeat(50))],
  });

describe('tool profiles', () => {
  it('has every name that SheetGrid has', () => {
    const names = describeGridTools(grid()).map(({ name }) => name);
    const theirs =
      'get_schema get_data get_cell query_rows get_selection describe set_cell set_cells add_row update_row delete_row move_row add_column update_column delete_column move_column set_sort clear_sort set_filter select set_formula clear_formula undo redo snapshot restore';
    for (const name of theirs.split(' ')) assert.ok(names.includes(`grid_${name}`), name);
  });

  it('keeps compact and deferred within their budgets, however wide the sheet', () => {
    const compact = describeGridTools(wide(), { profile: 'compact' });
    const required =
      'describe get_workbook query profile read_range evaluate write_range fill_range paste_range sort_range insert_cells delete_cells pivot add_chart write_cells add_rows update_rows delete_rows add_column set_view set_format undo catalog describe_tool execute';
    for (const name of required.split(' '))
      assert.ok(
        compact.some((tool) => tool.name === `grid_${name}`),
        name,
      );
    assert.ok(bytes(listed(compact)) <= 11_600, `${bytes(listed(compact))} bytes`);
    assert.ok(bytes(listed(describeGridTools(wide(), { profile: 'deferred' }))) <= 1500);
  });

  it('gives schemas that every provider takes', () => {
    for (const { name, input_schema } of describeGridTools(grid())) {
      assert.match(name, /^grid_[a-z_]{1,59}$/);
      assert.equal(input_schema.type, 'object');
      assert.ok(!('anyOf' in input_schema));
      assert.doesNotMatch(JSON.stringify(input_schema), /\$ref|nullable|agentWritable/, name);
    }
  });

  it('gives every field one type and no union, as Gemma and Gemini need, also in the tools of the host', () => {
    const controller = grid();
    const shape = v.variant('kind', [
      v.object({ kind: v.literal('circle'), radius: v.number() }),
      v.object({ kind: v.literal('square'), side: v.nullable(v.picklist([1, 2])) }),
    ]);
    const input = v.strictObject({ shape, at: v.tuple([v.number(), v.number()]), tags: v.array(v.any()) });
    const check = (node, path) => {
      assert.match(node.type, /^(object|array|string|number|integer|boolean)$/, path);
      for (const keyword of ['anyOf', 'oneOf', 'allOf', 'const']) assert.ok(!(keyword in node), `${path} ${keyword}`);
      assert.ok(node.enum?.every((option) => typeof option === 'string') ?? true, path);
      assert.ok(node.required?.every((name) => name in node.properties) ?? true, path);
      if (node.type === 'array') check(node.items, `${path}[]`);
      for (const [name, field] of Object.entries(node.properties ?? {})) check(field, `${path}.${name}`);
    };
    for (const profile of ['full', 'compact', 'small', 'deferred'])
      for (const { name, input_schema } of describeGridTools(controller, { profile })) check(input_schema, name);
    const hosts = toPortableSchema(jsonSchemaOf(input));
    check(hosts, 'host');
    assert.deepEqual(hosts.properties.shape.properties.kind, { type: 'string', enum: ['circle', 'square'] });
    assert.deepEqual(hosts.properties.shape.required, ['kind']);
  });

  it('lets a model that keeps to those types write numbers and booleans, and filter by a formula', async () => {
    const rows = ['a', 'b', 'c'].map((id) => ({ id, x: null }));
    const controller = createGridController({ columns: [{ id: 'x', type: 'any' }], rows, approval: 'never' });
    const tools = Object.fromEntries(describeGridTools(controller).map((tool) => [tool.name, tool]));
    const { properties } = tools.grid_write_cells.input_schema.properties.cells.items;
    assert.deepEqual([properties.numberValue, properties.boolValue], [{ type: 'number' }, { type: 'boolean' }]);
    ok(
      await tools.grid_write_cells.execute({
        cells: [
          { cell: 'A2', numberValue: 5 },
          { cell: 'A3', value: '5' },
        ],
      }),
    );
    ok(await tools.grid_set_cell.execute({ rowId: 'c', columnId: 'x', boolValue: false }));
    assert.deepEqual(column(controller, 'x'), [5, '5', false]);
    const where = { formula: '=ISNUMBER([@x])' };
    ok(await tools.grid_update_rows.execute({ where, set: [{ column: 'x', numberValue: 0 }] }));
    ok(await tools.grid_set_cells.execute({ patches: [{ rowId: 'b', columnId: 'x', numberValue: 7 }] }));
    assert.deepEqual(ok(await tools.grid_query.execute({ select: [{ column: 'x' }] })).rows, [[0], [7], [false]]);
  });

  it('says that a tool only adds where it can overwrite nothing', () => {
    const hint = (name, options) =>
      describeGridTools(grid(), options).find((tool) => tool.name === `grid_${name}`).annotations.destructiveHint;
    for (const name of 'write_cells update_rows set_format replace_text pivot save_view batch undo delete_rows'.split(
      ' ',
    ))
      assert.equal(hint(name), true, name);
    for (const name of ['add_rows', 'add_column', 'query', 'set_view']) assert.equal(hint(name), false, name);
    assert.equal(hint('execute', { profile: 'deferred', include: ['query', 'update_rows'] }), true);
    assert.equal(hint('execute', { profile: 'deferred', include: ['query', 'add_rows'] }), false);
  });

  it('reaches the rest through the catalog, but never what was excluded', async () => {
    const [catalog, guide, execute] = describeGridTools(grid({ approval: 'never' }), {
      profile: 'deferred',
      exclude: ['grid_delete_row'],
    });
    const names = ok(await catalog.execute()).tools.map(({ name }) => name);
    assert.deepEqual([names.includes('grid_move_row'), names.includes('grid_delete_row')], [true, false]);
    assert.deepEqual(
      ok(await catalog.execute()).tools.find(({ name }) => name === 'grid_update_row'),
      {
        name: 'grid_update_row',
        description: 'Set several cells of one row, given as {column: value}',
        fields: 'rowId patch',
      },
    );
    assert.deepEqual(ok(await guide.execute({ name: 'grid_move_row' })).input_schema.required, ['rowId', 'toIndex']);
    const step = { tool: 'grid_delete_row', input: { rowId: 'a' } };
    refused(await execute.execute({ name: step.tool, input: step.input }), 'denied');
    refused(await execute.execute({ name: 'grid_batch', input: { steps: [step] } }), 'denied');
    refused(await execute.execute({ name: 'grid_mvoe_row' }), 'not_found', /grid_move_row/);
  });
});

describe('a model’s slips', () => {
  it('are accepted where their meaning is plain', async () => {
    const controller = grid({ approval: 'never' });
    const agent = agentOn(controller);
    const average = {
      group_by: 'Team',
      aggregate: '[{"fn":"Average","column":"AGE","as":"mean"}]',
      limit: '1',
      where: null,
      orderBy: { column: 'mean', direction: 'descending' },
    };
    assert.deepEqual(ok(await agent('query', average)).rows, [['core', 38.5]]);
    ok(await agent('update_rows', { set: { Age: '100' }, rowIds: 'a', dry_run: 'false', scope: null }));
    ok(await agent('add_column', { header: 'Twice', formula: '[@Age]*2' }));
    assert.deepEqual(column(controller, 'twice'), [200, 50, 82]);
  });

  it('are otherwise answered with the valid choices', async () => {
    const agent = agentOn(grid());
    refused(await agent('delete_rows', { condition: '=TRUE' }), 'invalid_argument', /where, |, where/);
    refused(await agent('get_data', { scope: 'visible' }), 'invalid_argument', /"all" \| "view" \| "selection"/);
    refused(await agent('move_row', { rowId: 'a' }), 'invalid_argument', /toIndex is required/);
    refused(await agent('describe', { sheet: 'Shet1' }), 'not_found', /"Sheet1"/);
  });
});

describe('a session', () => {
  it('lists what is allowed now, and runs versioned envelopes', async () => {
    const controller = grid({ approval: 'never' });
    const session = createAgentSession(controller, { tableId: 'people' });
    const envelope = {
      schemaVersion: 1,
      tableId: 'people',
      key: 'grid_delete_row',
      args: { rowId: 'a' },
      expectedRevision: session.manifest().revision,
      idempotencyKey: 'k',
    };
    assert.equal(ok(session.describe(envelope.key)).kind, 'destructive');
    refused(parseEnvelope({ ...envelope, schemaVersion: 2 }), 'unsupported');
    refused(parseEnvelope('{'), 'invalid_argument');
    refused(await executeEnvelope(session, { ...envelope, tableId: 'other' }), 'not_found');
    refused(await executeEnvelope(session, { ...envelope, expectedRevision: 5 }), 'revision_mismatch');
    refused(await session.execute(envelope.key, envelope.args, 0, 'other', AbortSignal.abort()), 'cancelled');
    assert.deepEqual(
      await executeEnvelope(session, JSON.stringify(envelope)),
      await executeEnvelope(session, envelope),
    );
    assert.deepEqual(column(controller, 'id'), ['b', 'c']);
    ok(controller.setPolicy({ readOnly: true }));
    assert.deepEqual(new Set(session.catalog().map(({ kind }) => kind)), new Set(['read', 'view']));
  });
});

describe('the context', () => {
  it('stays within about 1,000 tokens for 200 columns, and says what it left out', () => {
    const context = buildAgentContext(wide(), { samples: 5 });
    assert.ok(bytes(context) <= 3500, `${bytes(context)} bytes`);
    assert.match(context.note, /more columns/);
    assert.equal(buildAgentContext(wide(), { profile: 'full' }).contract.columns.length, 200);
  });

  it('keeps the contract apart from the view, and marks samples untrusted', () => {
    const controller = grid();
    const before = buildAgentContext(controller, { profile: 'full' });
    ok(controller.setFilter({ column: 'team', op: 'eq', value: 'core' }));
    ok(controller.select({ range: 'C2' }));
    const { contract, view, samples } = buildAgentContext(controller, { profile: 'full' });
    assert.deepEqual(contract, before.contract);
    assert.deepEqual([view.viewRowCount, view.selection], [2, '1 row of "age" (C2)']);
    assert.deepEqual([samples.untrusted, samples.values.team], [true, ['core', 'web']]);
  });
});

it('executes what parseEnvelope gave, or passes on its refusal', async () => {
  const session = createAgentSession(grid());
  const envelope = { schemaVersion: 1, tableId: session.tableId, key: 'grid_query', args: {} };
  assert.equal(ok(await executeEnvelope(session, parseEnvelope(envelope))).total, 3);
  refused(await executeEnvelope(session, parseEnvelope({ ...envelope, schemaVersion: 9 })), 'unsupported');
});
