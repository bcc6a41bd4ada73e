import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { test } from 'node:test';
import fc from 'fast-check';
import { Screen } from '../../../src/controller/view/screen.js';
import type { GridController } from '../../../src/entries/core.js';
import { formulaText } from '../../../src/formula/cell-formula.js';
import { isStyleSet, styleAt } from '../../../src/store/cell-style.js';
import { filledSlots } from '../../../src/store/filled-cells.js';
import { tablesOf } from '../../../src/store/tables/table.js';
import type { Sheet } from '../../../src/store/workbook.js';
import { areaAddress, cellAddress, columnLetters } from '../../../src/values/address.js';
import { dataFiles, needsData } from '../../support/data.js';
import { formulaWorkbook, FORMULAS } from '../formula-workbook.js';
import { open } from '../support.js';
import { madeWorkbook } from './made-workbook.js';
import { partsOf, saved } from './packages.js';
import { complaintsAbout } from './schemas.js';

/** `XLSX_EVERY=1` tries all the files, and `XLSX_FOLDER` those of another folder of the data. */
const EVERY = Number(process.env.XLSX_EVERY ?? 6);
const FOLDER = process.env.XLSX_FOLDER ?? 'workbooks';
const place = fc.record({ row: fc.nat(11), column: fc.nat(5) });
const cell = place.map(({ row, column }) => cellAddress(row, column));
const line = fc.oneof(
  place.map(({ row }) => `${row + 1}:${row + 2}`),
  place.map(({ column }) => `${columnLetters(column)}:${columnLetters(column)}`),
);
const call = (tool: string, input: Record<string, fc.Arbitrary<unknown>>) =>
  fc.tuple(fc.constant(`grid_${tool}`), fc.record(input));
const edit = fc.oneof(
  call('write_cells', { cells: fc.tuple(fc.record({ cell, value: fc.constantFrom('new', 'a <b>', 'x\ny') })) }),
  call('write_cells', {
    cells: fc.tuple(fc.record({ cell: fc.constant('Z40'), formula: fc.constant('=COUNT(A1:C9)') })),
  }),
  call('set_format', { range: cell, bold: fc.boolean(), background: fc.constant('#102030') }),
  call('clear_range', { range: cell }),
  call('insert_cells', { range: line }),
  call('delete_cells', { range: line }),
  call('insert_cells', { range: cell, shift: fc.constantFrom('down', 'right') }),
  call('delete_cells', { range: cell, shift: fc.constantFrom('up', 'left') }),
  call('rename_sheet', { name: fc.constant("It's new") }),
  call('copy_sheet', { name: fc.constant('Twin') }),
  call('move_sheet', { toIndex: fc.constant(0) }),
);

function cellFacts(sheet: Sheet) {
  // Excel's tables must have text in their headers, and a row under them.
  const headers = tablesOf(sheet).flatMap(({ def, area }) => (def.origin === 'excel' && def.hasHeader ? area : []));
  return sheet.columns.flatMap((column, at) =>
    Array.from(sheet.order.present(filledSlots(column, 'content or style'))).flatMap((slot) => {
      const [row, formula] = [sheet.order.rowOf(slot), column.formulas.get(slot)];
      if (headers.some(({ top, left, right }) => row === top && at >= left && at < right)) return [];
      const { source, runs, richValue, ...style } = styleAt(column, slot, sheet.rowFormats.get(slot));
      const look = Object.entries(style).filter(([field, value]) => isStyleSet(field, value));
      const content = formula ? formulaText(formula, row, at) : column.input.get(slot);
      return content === null && look.length === 0
        ? []
        : `${cellAddress(row, at)} ${JSON.stringify([content, look.sort()])}`;
    }),
  );
}

/** All that a save has to keep, as lines of text. */
function factsOf(controller: GridController) {
  const { sheets, names } = new Screen(controller).committed;
  const ofSheet = (sheet: Sheet) => [
    ...cellFacts(sheet),
    ...sheet.objects
      .filter(({ kind, ranges = [] }) => kind !== 'kept' && (kind !== 'merge' || ranges[0].includes(':')))
      .flatMap(({ kind, ranges = [], formulas = [], ...rest }) =>
        kind === 'link'
          ? ranges.map((range) => `link ${range}`)
          : `${kind} ${'size' in rest ? '' : ranges.join()} ${formulas.join()}`,
      ),
    ...tablesOf(sheet).flatMap(({ def, area, order }) =>
      def.origin === 'excel' && order.count > 0 ? areaAddress(area) : [],
    ),
  ];
  return [
    sheets.map(({ name }) => name).join(),
    ...sheets.flatMap((sheet) => ofSheet(sheet).map((fact) => `${sheet.name}!${fact}`)),
    ...names.map(({ name, formula }) => `${name} ${formula}`),
  ];
}

test('real workbooks are the same after random edits, a save and opening again', needsData, async (t) => {
  const [originals, written] = [[], []] as Record<string, string>[][];
  for (const [seed, path] of dataFiles(FOLDER, '.xlsx').entries()) {
    if (seed % EVERY !== 0) continue;
    await t.test(basename(path), async () => {
      const bytes = readFileSync(path);
      const { controller } = await open(bytes, { name: basename(path) });
      const calls = fc.sample(edit, { seed, numRuns: 8 });
      const results = [];
      for (const [tool, input] of calls) results.push(await controller.execute(tool, input));
      assert.ok(results.some(({ ok }) => ok));
      // Saving would do this, but not to the workbook that it is compared with.
      await controller.execute('grid_refresh_pivots', { allSheets: true });
      const { file, parts } = await saved(controller);
      originals.push(await partsOf(new Blob([bytes])));
      written.push(parts);
      const [before, after] = [controller, (await open(file)).controller].map((each) => new Set(factsOf(each)));
      const lacking = (a: Set<string>, b: Set<string>) => [...a].filter((fact) => !b.has(fact)).slice(0, 3);
      assert.deepEqual({ lost: lacking(before, after), added: lacking(after, before) }, { lost: [], added: [] });
    });
  }
  const skip = spawnSync('xmllint', ['--version']).error ? 'xmllint is not installed' : false;
  await t.test('and saving adds nothing that the schemas refuse', { skip }, async () => {
    const known = complaintsAbout(originals);
    assert.deepEqual(
      [...complaintsAbout(written)].filter((text) => !known.has(text)),
      [],
    );
    const made = formulaWorkbook([...FORMULAS, '=SEQUENCE(2)']);
    await made.execute('grid_set_filter', { where: { column: 'qty', op: 'gt', value: 1 } });
    assert.deepEqual([...complaintsAbout([(await saved(made)).parts, (await saved(await madeWorkbook())).parts])], []);
  });
});
