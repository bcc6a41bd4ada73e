import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { createGridController, describeGridTools } from '../../src/entries/core.js';
import { read, start, startWithTables, undoOrRedo, write } from './calls.js';
import { dump, ok, refused } from './support.js';

const SCALE = Number(process.env.PROPERTY_SCALE ?? 1);
const holds = (runs, ...args) => fc.assert(fc.asyncProperty(...args), { seed: 20 * SCALE, numRuns: runs * SCALE });
const runOf = (...calls) => fc.array(fc.oneof(...calls), { minLength: 1, maxLength: 14, size: 'max' });
const AGENT = { kind: 'agent' };

async function run(controller, { tool, input }) {
  const result = await controller.execute(tool, input);
  assert.notEqual(result.code, 'internal', result.message);
  return result;
}

const PERSONS_FORMULAS = [
  '=FILTER(Sheet1[t],Sheet1[secret]>=H14,"")',
  '=FILTER(Sheet1[[n]:[t]],Sheet1[secret]>=H14)',
  '=TRANSPOSE(FILTER(Sheet1[t],Sheet1[secret]>=H14,""))',
  '=SEQUENCE(1+COUNTIF(Sheet1[secret],">="&H14)*9)',
  '=IF(Sheet1!E2>=H14,"text",1)',
  '=IF(Sheet1!E2>=H14,{1,2;3,4},1/0)',
  '=SUBTOTAL(9,Sheet1[secret])>H14',
];

/** Sets the input of those formulas, and then looks at what may have followed. */
const probe = fc
  .tuple(
    fc.constantFrom(5, 100, 702, 705, 999),
    fc.constantFrom(
      ['read_range', {}],
      ['read_range', { range: 'G13:K22' }],
      ['get_workbook', {}],
      ['describe', {}],
      ['audit', {}],
      ['trace', { cell: 'H14', direction: 'dependents', depth: 3 }],
      ['what_if', { set: { H14: 703 }, read: ['G13:K22'] }],
      ['query', { table: 'H14:I19' }],
      ['add_row', { values: {} }],
      ['insert_cells', { range: '2:2' }],
      ['delete_cells', { range: '17:18' }],
      ['make_table', { range: 'H14:H18' }],
      ['write_cells', { cells: [{ cell: 'H17', value: 'x' }] }],
      ['write_cells', { cells: [{ cell: 'A30', formula: '=COUNTA(H16:J25)' }] }],
      ['write_cells', { cells: [{ cell: 'G16', formula: '=SEQUENCE(2,2)' }] }],
      [
        'write_cells',
        {
          cells: [
            { cell: 'G14', value: 'key' },
            { cell: 'H14', value: 'found' },
            { cell: 'G15', value: 1 },
            { cell: 'G16', value: 2 },
          ],
        },
      ],
    ),
  )
  .map(([value, [tool, input]]) => ({
    tool: 'grid_batch',
    input: {
      steps: [
        { tool: 'grid_write_cells', input: { cells: [{ cell: 'H14', value }] } },
        { tool: `grid_${tool}`, input },
        { tool: 'grid_get_schema' },
      ],
    },
  }));

function hideByAuthorize(controller) {
  ok(controller.updateColumn('secret', { agentReadable: true }));
  const authorize = ({ source, columnIds }) => source.kind !== 'agent' || !columnIds?.includes('secret') || 'Private.';
  ok(controller.setPolicy({ authorize }));
}

const STARTS = {
  'one table': async (options, secrets) => createGridController({ ...start(secrets), ...options }),
  'several tables and loose cells': startWithTables,
};

for (const [name, create] of Object.entries(STARTS))
  describe(`on a sheet with ${name}`, () => {
    it('undoes any run of operations exactly, step by step, and redoes it; a failed call changes nothing', () =>
      holds(150, runOf(write), async (calls) => {
        const controller = await create();
        const [versions, stepsBefore] = [[dump(controller)], controller.history.length];
        for (const call of calls) {
          const { revision } = controller;
          const result = await run(controller, call);
          if (controller.revision === revision) assert.deepEqual(dump(controller), versions.at(-1));
          else
            assert.deepEqual(
              [result.ok, controller.revision, versions.push(dump(controller))],
              [true, revision + 1, controller.history.length - stepsBefore + 1],
            );
        }
        for (const version of versions.toReversed().slice(1))
          assert.deepEqual(ok(controller.undo()) && dump(controller), version);
        for (const version of versions.slice(1)) assert.deepEqual(ok(controller.redo()) && dump(controller), version);
      }));

    it('restores a snapshot exactly after any run', () =>
      holds(100, runOf(write), runOf(write), async (first, second) => {
        const controller = await create();
        for (const call of first) await run(controller, call);
        const [snapshot, expected] = [controller.snapshot(), dump(controller)];
        for (const call of second) await run(controller, call);
        ok(controller.restore(snapshot));
        assert.deepEqual(dump(controller), expected);
      }));

    it('gives an accepted draft the same result as the same calls applied at once', () =>
      holds(100, runOf(write), async (calls) => {
        const [staged, direct] = await Promise.all(['writes', 'never'].map((approval) => create({ approval })));
        const before = dump(staged);
        for (const call of calls)
          assert.equal((await run(staged.as(AGENT), call)).ok, (await run(direct.as(AGENT), call)).ok);
        assert.deepEqual(dump(staged), before);
        if (staged.draft) ok(staged.draft.accept());
        assert.deepEqual(dump(staged), dump(direct));
      }));

    it('keeps what a person does beside a draft apart from it, and commits just what the agent saw', () =>
      holds(100, fc.array(fc.tuple(fc.boolean(), write), { maxLength: 14, size: 'max' }), async (calls) => {
        const controller = await create();
        const agent = controller.as(AGENT);
        for (const [byAgent, call] of calls) {
          const before = dump(controller);
          await run(byAgent ? agent : controller, call);
          if (byAgent) assert.deepEqual(dump(controller), before);
        }
        const [seen, before] = [dump(agent), dump(controller)];
        if (!controller.draft) return assert.deepEqual(seen, dump(controller.as({ kind: 'agent', name: 'other' })));
        const accepted = controller.draft.accept();
        const sheetNames = seen.sheets.map(({ sheet }) => sheet);
        if (new Set(sheetNames).size < sheetNames.length) {
          // A reason to refuse: each side has given the same name to a different sheet.
          refused(accepted, 'conflict', /already a sheet called/);
          return assert.deepEqual(dump(controller), before);
        }
        if (!accepted.ok) {
          // Or to a different column, or the person has edited cells that a shift of the draft deletes.
          const hasTwins = (names) => new Set(names).size < names.length;
          const isTwinned = seen.sheets
            .flatMap(({ records }) => records)
            .some(({ columns }) => ['id', 'header'].some((name) => hasTwins(columns.map((column) => column[name]))));
          refused(accepted, 'conflict', isTwinned ? /already a column called/ : /edited since/);
          return assert.deepEqual(dump(controller), before);
        }
        assert.deepEqual(dump(agent), seen);
        ok(controller.undo());
        assert.deepEqual(dump(controller), before);
      }));

    it('lets no run of tool calls change a locked column', () =>
      holds(150, runOf(write, write, write, read, undoOrRedo), async (calls) => {
        const controller = await create({ approval: 'never' });
        const original = new Map(start().rows.map((row) => [row.id, row]));
        for (const call of calls) {
          await run(controller.as(AGENT), call);
          for (const { id, locked, secret } of controller.rows) {
            assert.deepEqual([locked, secret], [original.get(id)?.locked ?? null, original.get(id)?.secret ?? null]);
          }
        }
      }));

    it('answers an agent the same whatever a private column holds', () =>
      holds(150, runOf(write, read, read, undoOrRedo), fc.constantFrom('never', 'writes'), async (calls, approval) => {
        const worlds = await Promise.all(
          [
            [701, 702, 703, 704],
            [9, null, 'text', 9],
          ].map(async (secrets) => {
            const controller = await create({ approval }, secrets);
            ok(controller.setFormula('b', 'm', '=E3*2'));
            ok(
              controller.setView({
                sort: [{ columnId: 'secret', direction: 'desc' }],
                filter: { column: 'secret', op: 'gt', value: 500 },
              }),
            );
            return controller.as(AGENT);
          }),
        );
        for (const call of calls) assert.deepEqual(await run(worlds[0], call), await run(worlds[1], call));
      }));

    it('answers the same beside a person’s formulas that mix private cells with an input, in dry runs too', () =>
      holds(
        40,
        fc.constantFrom(...PERSONS_FORMULAS),
        fc.constantFrom('Sheet1', 'Asked'),
        fc.boolean(),
        fc.array(fc.tuple(fc.oneof(probe, probe, write, read), fc.boolean()), { minLength: 4, maxLength: 8 }),
        async (formula, sheet, isByAuthorize, calls) => {
          const worlds = [];
          for (const secrets of [
            [701, 702, 703, 704],
            [9, null, 705, 9],
          ]) {
            const controller = await create({ approval: 'never' }, secrets);
            if (isByAuthorize) hideByAuthorize(controller);
            if (sheet !== 'Sheet1') ok(controller.addSheet({ name: sheet, activate: true }));
            ok(
              controller.writeCells({
                sheet,
                cells: [
                  // Under authorize the person's own entries grow a sheet as they need, so these start with equal results.
                  { cell: 'H14', value: isByAuthorize ? 9999 : 0 },
                  { cell: 'H15', formula },
                ],
              }),
            );
            worlds.push(controller.as(AGENT));
          }
          for (const [{ tool, input }, isDry] of calls) {
            const call = { tool, input: isDry ? { ...input, dryRun: true } : input };
            assert.deepEqual(await run(worlds[0], call), await run(worlds[1], call));
          }
        },
      ));
  });

it('makes no tool throw, or fail from inside, on any input', async () => {
  const fieldValue = fc.oneof(
    fc.anything({ maxDepth: 2, withDate: true, withBigInt: true }),
    fc.constantFrom('a', 'n', 'A1', '=1', 0, -1, 1e9, [], ['n'], [{}], {}),
  );
  for (const { name, input_schema } of describeGridTools(createGridController(start()))) {
    const fields = Object.keys(input_schema.properties).filter((field) => !/sheet|expectedRevision/.test(field));
    const shaped = fc.record(Object.fromEntries(fields.map((field) => [field, fieldValue])), {
      requiredKeys: input_schema.required ?? [],
    });
    await holds(30, fc.oneof(fc.anything(), shaped, shaped, shaped), async (input) => {
      const [tool] = describeGridTools(createGridController(start()), { include: [name] });
      const result = await tool.execute(input);
      assert.notEqual(result.code, 'internal', `${name}: ${result.message}`);
    });
  }
});

it('agrees with an array of objects, across chunks', () => {
  const value = fc.oneof(fc.integer(), fc.string({ maxLength: 3 }), fc.boolean(), fc.constant(null));
  const step = fc.tuple(fc.constantFrom('set', 'add', 'delete', 'move', 'fill', 'thin'), fc.nat(), fc.nat(), value);
  return holds(
    25,
    fc.constantFrom(3, 4096, 9000),
    fc.array(step, { maxLength: 20, size: 'max' }),
    async (size, steps) => {
      let model = Array.from({ length: size }, (_, n) => ({ id: `k${n}`, n, v: n % 3 ? `text ${n % 300}` : n }));
      const controller = createGridController({
        columns: [
          { id: 'n', type: 'number' },
          { id: 'v', type: 'any' },
        ],
        rows: structuredClone(model),
      });
      for (const [made, [kind, first, second, v]] of steps.entries()) {
        if (model.length === 0) break;
        const [at, to] = [first % model.length, second % model.length];
        const { id } = model[at];
        const where = `=MOD([@n],${2 + (to % 5)})=1`;
        const matches = ({ n }) => n % (2 + (to % 5)) === 1;
        const actions = {
          set: () => [controller.setCell(id, 'v', v), model.with(at, { ...model[at], v })],
          add: () => [
            controller.addRow({ n: to, v }, { at, id: `new${made}` }),
            model.toSpliced(at, 0, { id: `new${made}`, n: to, v }),
          ],
          delete: () => [controller.deleteRow(id), model.toSpliced(at, 1)],
          move: () => [controller.moveRow(id, to), model.toSpliced(at, 1).toSpliced(to, 0, model[at])],
          fill: () => [
            controller.updateRows({ where, set: [{ column: 'v', value: v }] }),
            model.map((row) => (matches(row) ? { ...row, v } : row)),
          ],
          thin: () => [controller.deleteRows({ where }), model.filter((row) => !matches(row))],
        };
        const [result, next] = actions[kind]();
        ok(result);
        model = next;
      }
      assert.equal(JSON.stringify(controller.rows), JSON.stringify(model));
    },
  );
});
