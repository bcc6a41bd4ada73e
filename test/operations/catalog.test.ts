import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { test } from 'node:test';
import { createGridController, describeGridTools } from '../../src/entries/core.js';
import { OPERATIONS } from '../../src/operations/catalog.js';
import { ESSENTIALS } from '../../src/operations/essentials.js';

test('each operation has a description', () => {
  assert.deepEqual(
    OPERATIONS.filter(({ description }) => !description).map(({ name }) => name),
    [],
  );
});

test('the methods that the types declare are those that the definitions make', () => {
  const folder = new URL('../../src/operations/', import.meta.url);
  const read = (file) => readFileSync(new URL(file, folder), 'utf8');
  const source = readdirSync(folder, { recursive: true })
    .filter((file) => file.endsWith('.ts'))
    .map(read)
    .join('\n');
  const [, extended] = /interface OperationMethods\s+extends([^{]+)/.exec(source);
  const declared = extended.match(/\w+/g).flatMap((name) => {
    const [body] = new RegExp(`interface ${name} \\{.*?\\n\\}`, 's').exec(source);
    return body.match(/(?<=^ {2})\w+(?=\()/gm);
  });
  assert.deepEqual(new Set(declared), new Set(OPERATIONS.filter(({ method }) => method).map(({ name }) => name)));
});

test('each method loads with the grid, and is in the catalog', () => {
  assert.deepEqual(
    OPERATIONS.filter((operation) => operation.method && !ESSENTIALS.includes(operation)),
    [],
  );
  assert.ok(ESSENTIALS.every((operation) => OPERATIONS.includes(operation)));
});

test("a host's operation takes the place of a tool of its name, but not of a method", async () => {
  const own = (name) => ({ name, description: 'Ours.', kind: 'read', run: () => 'ours' });
  const controller = createGridController();
  const listed = () =>
    describeGridTools(controller, { profile: 'full' }).filter(({ name }) => name === 'grid_get_layout');
  const remove = controller.addOperation(own('getLayout'));
  assert.equal((await controller.execute('grid_get_layout')).value.result, 'ours');
  assert.equal(listed().length, 1);
  assert.match(listed()[0].description, /Ours/);
  remove();
  assert.doesNotMatch(listed()[0].description, /Ours/);
  assert.throws(() => controller.addOperation(own('setCell')), /already an operation/);
});
