import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { it } from 'node:test';
import { referencePages } from '../../scripts/reference-pages.js';

it('has reference pages that match the source', async () => {
  for (const [path, text] of await referencePages()) {
    assert.ok((await readFile(path, 'utf8')) === text, `${path} is out of date. Run "npm run docs".`);
  }
});
