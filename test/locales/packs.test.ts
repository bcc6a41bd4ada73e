import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { recipeText } from '../../components/agent-chat/recipes/text.js';
import { chatText } from '../../components/agent-chat/text.js';
import { actionNames } from '../../components/locales/actions.js';
import { DEFAULT_STRINGS } from '../../components/sheet-grid/strings.js';
import { ROOT } from '../support/paths.js';
import { PACKS } from './packs.js';

const entriesOf = (table, path = '') =>
  Object.entries(table).flatMap(([key, value]) =>
    typeof value === 'object' ? entriesOf(value, `${path}${key}.`) : [[path + key, value]],
  );

const ENGLISH = new Map(entriesOf({ strings: DEFAULT_STRINGS, text: { ...chatText, ...recipeText } }));

for (const [language, pack] of PACKS) {
  describe(`the pack ${language}`, () => {
    const own = new Map(entriesOf({ ...pack }));

    it('lacks no entry', () => {
      assert.deepEqual(
        [...ENGLISH.keys()].filter((key) => !own.has(key)),
        [],
      );
    });

    it('takes every argument that the English takes', () => {
      const short = [...own].filter(
        ([key, value]) => typeof value === 'function' && value.length < ENGLISH.get(key).length,
      );
      assert.deepEqual(
        short.map(([key]) => key),
        [],
      );
    });

    it("names steps and tools, and leaves a host's own names alone", () => {
      assert.equal(pack.strings.stepName('Paste range'), pack.strings.paste);
      assert.equal(pack.text.toolTitle('grid_goal_seek'), pack.strings.goalSeek);
      assert.equal(pack.strings.stepName('Ship order'), 'Ship order');
      assert.equal(pack.text.toolTitle('grid_ship_order'), chatText.toolTitle('grid_ship_order'));
    });
  });
}

it('is checked here for every pack that the package exports', () => {
  const { exports } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const exported = Object.keys(exports).flatMap((entry) => /^\.\/locales\/(.+)/.exec(entry)?.[1] ?? []);
  assert.deepEqual(exported, [...PACKS.keys()]);
});

it('counts as the language does', () => {
  const { rowCount, deleteRows } = PACKS.get('de').strings;
  assert.deepEqual([rowCount(1), rowCount(12_500), deleteRows(1)], ['1 Zeile', '12.500 Zeilen', 'Zeile löschen']);
});

it('has names only for tools that exist', () => {
  const reference = readFileSync(join(ROOT, 'docs/tools.md'), 'utf8');
  const unknown = [...actionNames({}, {}).keys()].filter((tool) => !new RegExp(`grid_${tool}\\b`).test(reference));
  assert.deepEqual(unknown, ['set_person_lock'], 'only a person locks a column, so that one is no tool');
});
