import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { test } from 'node:test';
import { OPERATIONS } from '../../src/operations/catalog.js';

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
