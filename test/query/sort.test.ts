import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { runToEnd } from '../../src/base/slices.js';
import { rankTexts } from '../../src/query/sort/collate.js';
import { sortedIndexes } from '../../src/query/sort/sort.js';
import { compareScalars, kindRank } from '../../src/values/compare.js';
import { check, columnsOf, table, textOf } from './arbitraries.js';

test('sorting agrees with a plain stable sort, with errors and blanks last either way', () => {
  const collator = new Intl.Collator('en');
  const compare = (a, b, isDescending) =>
    Math.max(kindRank(a), 2) - Math.max(kindRank(b), 2) || compareScalars(a, b, collator) * (isDescending ? -1 : 1);
  check(60, table, fc.array(fc.boolean(), { minLength: 3 }), (data, descending) => {
    const { rows } = data;
    const keys = columnsOf(data).map((cells, c) => ({ cells, type: 'any', isDescending: descending[c] }));
    const plain = [...rows.keys()].sort((a, b) =>
      keys.reduce((order, key, c) => order || compare(rows[a][c], rows[b][c], key.isDescending), 0),
    );
    assert.deepEqual([...sortedIndexes(rows.length, keys, 'en')], plain);
  });
});

for (const [locale, letters] of [
  ['en', 'abAB éÉ-1 2_'],
  ['en', ['ß', 's', 'ss', 'æ', 'a', 'e', 'e\u0301', 'é', '\u00ad', '\0']],
  ['cs', 'chCHid'],
  ['da', 'aåAzøæ'],
  ['sv', 'azåäöoü'],
  ['tr', 'iıİIj'],
  ['ru', 'аеёЁяйи z'],
  ['ja', 'かがカーあ亜ｶ'],
  ['th', 'เกขาแ'],
  ['zh', ['中', '文', '啊', '😀', '𠀀', 'a']],
]) {
  test(`texts of ${[...letters].join('').replace('\0', '')} rank as the collator has them in ${locale}`, () => {
    const { compare } = new Intl.Collator(locale);
    const prefix = fc.constantFrom('', 'x'.repeat(300));
    check(3, fc.array(textOf(letters, 9), { minLength: 400, maxLength: 800 }), prefix, (endings, start) => {
      const texts = endings.map((ending) => start + ending);
      const ranks = runToEnd(rankTexts(texts, locale));
      const order = [...texts.keys()].sort((a, b) => compare(texts[a], texts[b]));
      order
        .slice(1)
        .forEach((b, i) => assert.equal(ranks[order[i]] - ranks[b], Math.sign(compare(texts[order[i]], texts[b]))));
    });
  });
}
