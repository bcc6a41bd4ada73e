// Gives what a file brings names and ids that the workbook doesn't have yet.

import { randomId } from '../../base/random-id.js';
import { isFunctionName } from '../../formula/functions/loading.js';
import { FIRST_CELL, writeArea, writeSheetName, type Anchor } from '../../formula/syntax/area-reference.js';
import { writeColumns } from '../../formula/syntax/column-reference.js';
import { rewriteTokens, tokenize, type Token } from '../../formula/syntax/tokenize.js';
import type { Sparse } from '../../store/vectors/sparse.js';
import type { CellFormula, Sheet, SheetColumn, SheetObject, Workbook } from '../../store/workbook.js';
import { foldCase } from '../../values/compare.js';
import { quote, unusedName } from '../../values/names.js';
import { listOf } from '../notes.js';
import { withRecordFormulas } from '../record-formulas.js';
import { sheetNameFrom } from '../sheet-name.js';
import type { Contents, Note } from '../types.js';

/** New names by the folded old ones. Tables and defined names are one kind of word to a formula. */
interface Renaming {
  readonly sheets: ReadonlyMap<string, string>;
  readonly words: ReadonlyMap<string, string>;
  /** The file's own tables, which come before its sheets in `Sales[price]`. */
  readonly tables: ReadonlySet<string>;
  readonly pairs: readonly string[];
}

const tableNamesOf = (sheets: readonly Sheet[]): string[] =>
  sheets.flatMap(({ tables }) => tables.flatMap(({ name }) => name ?? []));

function renamingFor({ sheets, names = [] }: Contents, present: Workbook): Renaming {
  const pairs: string[] = [];
  const renamed = (
    own: string[],
    taken: string[],
    fresh: (name: string, used: string[]) => string,
  ): Map<string, string> => {
    const [clashing, used, map] = [new Set(taken.map(foldCase)), [...taken, ...own], new Map<string, string>()];
    for (const name of own) {
      if (!clashing.has(foldCase(name)) || map.has(foldCase(name))) continue;
      const next = fresh(name, used);
      map.set(foldCase(name), next);
      used.push(next);
      pairs.push(`${quote(name)} to ${quote(next)}`);
    }
    return map;
  };
  const presentTables = tableNamesOf(present.sheets);
  const [tables, globals] = [tableNamesOf(sheets), names.filter(({ scope }) => scope === undefined)];
  // A table that has no name of its own goes by its sheet's.
  const hasUnnamedTable = (sheet: Sheet): boolean => sheet.tables.some(({ name }) => name === undefined);
  const presentWords = [...present.sheets.filter(hasUnnamedTable), ...present.names].map(({ name }) => name);
  const sheetNames = sheets.map(({ name }) => name);
  return {
    sheets: renamed(sheetNames, [...present.sheets.map(({ name }) => name), ...presentTables], sheetNameFrom),
    words: renamed(
      [...tables, ...globals.map(({ name }) => name)],
      [...presentTables, ...presentWords],
      (name, used) => {
        const taken = new Set([...used, ...names.map((other) => other.name)].map(foldCase));
        return unusedName(name, (other) => taken.has(foldCase(other)));
      },
    ),
    tables: new Set(tables.map(foldCase)),
    pairs,
  };
}

const newName = (map: ReadonlyMap<string, string>, name: string): string => map.get(foldCase(name)) ?? name;

/** A formula with the new names. Without an anchor it is a template. */
function renameIn(formula: string, { sheets, words, tables }: Renaming, anchor: Anchor | undefined): string {
  const tokens = tokenize(formula, anchor);
  const spellsReferences = tokens.some((token) => token.kind === 'function' && /^indirect$/i.test(token.name));
  const prefixOf = (prefix: string): string =>
    prefix
      .split(':')
      .map((name) => newName(sheets, name))
      .join(':');
  return rewriteTokens(tokens, (token: Token) => {
    if (token.kind === 'area') {
      const { sheet } = token.reference;
      return sheet && prefixOf(sheet) !== sheet
        ? writeArea({ ...token.reference, sheet: prefixOf(sheet) }, anchor)
        : undefined;
    }
    if (token.kind === 'columns') {
      const { sheet = '' } = token.reference;
      const next = (tables.has(foldCase(sheet)) ? words : sheets).get(foldCase(sheet));
      return next && writeColumns({ ...token.reference, sheet: next });
    }
    if (token.kind === 'text' && spellsReferences) {
      return token.text.replace(/(?<=^")(?:'((?:[^']|'')+)'|([^'"!]+))(?=!)/, (old, quoted?: string, plain = '') => {
        const next = sheets.get(foldCase(quoted?.replaceAll("''", "'") ?? (plain as string)));
        return next ? writeSheetName(next).replaceAll('"', '""') : old;
      });
    }
    if (token.kind !== 'name' && (token.kind !== 'function' || isFunctionName(token.name.toUpperCase())))
      return undefined;
    const [name, sheet] = [newName(words, token.name), token.sheet && prefixOf(token.sheet)];
    if (name === token.name && sheet === token.sheet) return undefined;
    return sheet ? `${writeSheetName(sheet)}!${name}` : name;
  });
}

function mapFormulas(formulas: Sparse<CellFormula>, change: (template: string) => string): Sparse<CellFormula> {
  const slots = formulas.slots();
  const changed = new Map<CellFormula | undefined, CellFormula>();
  formulas.forEach((formula) => {
    if (!changed.has(formula)) changed.set(formula, { ...formula, template: change(formula.template) });
  });
  return formulas.with(
    slots,
    formulas.gather(slots).map((formula) => changed.get(formula)),
  );
}

/** The contents with names and ids that the workbook doesn't have, and formulas that mean what they meant in their file. */
export function withUnusedNames(contents: Contents, present: Workbook): Contents {
  const renaming = renamingFor(contents, present);
  const isRenamed = renaming.pairs.length > 0;
  const inText = (formula: string): string => (isRenamed ? renameIn(formula, renaming, FIRST_CELL) : formula);
  // A stored workbook brings its ids, and may be added to itself.
  const ids = new Map<string, string>();
  for (const { id, tables } of contents.sheets) {
    ids.set(id, `sheet-${randomId()}`);
    for (const table of tables) ids.set(table.id, `table-${randomId()}`);
  }
  const idOf = (id: string): string => ids.get(id) ?? id;
  const byNewId = <T>(entries: Iterable<[string, T]>, change: (item: T) => T): [string, T][] =>
    Array.from(entries, ([id, item]) => [idOf(id), change(item)]);

  const renameColumn = (column: SheetColumn): SheetColumn => ({
    ...column,
    fields: Object.fromEntries(
      byNewId(Object.entries(column.fields), (field) =>
        field.formula ? { ...field, formula: inText(field.formula) } : field,
      ),
    ),
    formulas: isRenamed ? mapFormulas(column.formulas, (text) => renameIn(text, renaming, undefined)) : column.formulas,
  });
  const renameObject = (object: SheetObject): SheetObject => ({
    ...withRecordFormulas(object, inText),
    ...(object.formulas && { formulas: object.formulas.map(inText) }),
    ...(object.tableId && { tableId: idOf(object.tableId) }),
  });
  const renameSheet = (sheet: Sheet): Sheet => ({
    ...sheet,
    id: idOf(sheet.id),
    name: newName(renaming.sheets, sheet.name),
    tables: sheet.tables.map((def) => ({
      ...def,
      id: idOf(def.id),
      ...(def.name && { name: newName(renaming.words, def.name) }),
    })),
    columns: sheet.columns.map(renameColumn),
    objects: sheet.objects.map(renameObject),
  });
  const notes = contents.notes.map((note): Note =>
    note.sheet ? { ...note, sheet: newName(renaming.sheets, note.sheet) } : note,
  );
  if (isRenamed) {
    notes.push({
      kind: 'changed',
      message: `Renamed what had a name that is in use: ${listOf(renaming.pairs, String)}.`,
    });
  }
  return {
    ...contents,
    sheets: contents.sheets.map(renameSheet),
    names: contents.names?.map((named) => ({
      ...named,
      name: newName(renaming.words, named.name),
      formula: inText(named.formula),
      ...(named.scope && { scope: idOf(named.scope) }),
    })),
    views: new Map(byNewId(contents.views ?? [], (view) => withRecordFormulas(view, inText))),
    savedViews: new Map(
      byNewId(
        contents.savedViews ?? [],
        (saved) => new Map(Array.from(saved, ([name, view]) => [name, withRecordFormulas(view, inText)])),
      ),
    ),
    activeSheetId: contents.activeSheetId && idOf(contents.activeSheetId),
    notes,
  };
}
