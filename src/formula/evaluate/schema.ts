import { isSameList } from '../../base/same.js';
import { findColumn, findSheet } from '../../store/lookup.js';
import { isSameShape, isSameTable, layoutOf, type SheetLayout, type TableLayout } from '../../store/patches/layout.js';
import type { NamedFormula, Workbook } from '../../store/workbook.js';
import { foldCase } from '../../values/compare.js';
import { loadedFunctionCount } from '../functions/loading.js';
import type { ColumnReference, Section } from '../syntax/column-reference.js';

export type SheetSchema = Omit<SheetLayout, 'order'>;

/** All that compiling a formula depends on. Versions of a workbook that differ only in rows and cells share one. */
export interface WorkbookSchema {
  readonly sheets: readonly SheetSchema[];
  readonly names: readonly NamedFormula[];
  readonly functionCount: number;
  /** Shared by schemas that differ only in `columnKeys`, in which every formula compiles the same. */
  readonly family: object;
}

/** Several are kept, since calls alternate between the committed workbook, a draft and their redacted versions. */
const SCHEMAS_KEPT = 4;
const recentSchemas = new WeakMap<object, WorkbookSchema[]>();

const compilesAlike = (a: SheetSchema, b: SheetSchema): boolean =>
  a.id === b.id && a.name === b.name && isSameList(a.tables, b.tables, isSameTable);

/** Whether a schema is an earlier one with, at most, more columns at the ends of sheets. */
export function extendsSchema(schema: WorkbookSchema, earlier: WorkbookSchema): boolean {
  const keepsColumns = ({ columnKeys }: SheetSchema, at: number): boolean =>
    columnKeys.every((key, i) => key === schema.sheets[at].columnKeys[i]);
  return schema === earlier || (schema.family === earlier.family && earlier.sheets.every(keepsColumns));
}

export function schemaOf(workbook: Workbook): WorkbookSchema {
  // Every version of a sheet shares its row ids, so they stand for the document.
  const document = workbook.sheets[0]?.rowIds ?? workbook;
  const recent = recentSchemas.get(document) ?? [];
  const [layout, { names }, functionCount] = [layoutOf(workbook), workbook, loadedFunctionCount()];
  const kin = recent.filter(
    (schema) =>
      schema.functionCount === functionCount &&
      isSameList(schema.names, names) &&
      isSameList(schema.sheets, layout, compilesAlike),
  );
  const known = kin.find((schema) => isSameList(schema.sheets, layout, isSameShape));
  if (known) return known;
  const sheets = layout.map(({ id, name, columnKeys, tables }, at) => ({
    id,
    name,
    columnKeys,
    tables: kin.at(0)?.sheets[at].tables ?? tables,
  }));
  const schema = { sheets, names, functionCount, family: kin.at(0)?.family ?? {} };
  recentSchemas.set(document, [schema, ...recent].slice(0, SCHEMAS_KEPT));
  return schema;
}

/** The sheets that the prefix of a reference means: one, all from the first to the last of `Jan:Dec`, or none. */
export function sheetsNamed<S extends Pick<SheetSchema, 'id' | 'name'>>(sheets: readonly S[], prefix: string): S[] {
  const single = findSheet(sheets, prefix);
  if (single) return [single];
  const ends = prefix.split(':').map((name) => sheets.indexOf(findSheet(sheets, name) as S));
  return ends.length !== 2 || ends.includes(-1) ? [] : sheets.slice(Math.min(...ends), Math.max(...ends) + 1);
}

/** A sheet by position, and perhaps a table on it. */
export interface Home {
  readonly sheet: number;
  readonly table?: TableLayout;
}

/**
 * Where a reference by column name points, from a formula at `home`. With no prefix it means the formula's own table if
 * that has the columns, and else the first of its sheet that does. Nothing if the prefix is unknown.
 */
export function tableMeant(
  sheets: readonly SheetSchema[],
  { sheet: prefix, columns }: Pick<ColumnReference, 'sheet' | 'columns'>,
  home: Home,
): Home | undefined {
  if (prefix === undefined) {
    const tables = [...(home.table ? [home.table] : []), ...sheets[home.sheet].tables];
    const table = tables.find((other) => columns.every((name) => findColumn(other.columns, name)));
    return { sheet: home.sheet, table: table ?? tables.at(0) };
  }
  const isNamed = ({ name }: TableLayout): boolean => foldCase(name.trim()) === foldCase(prefix.trim());
  const owner = sheets.findIndex(({ tables }) => tables.some(isNamed));
  if (owner >= 0) return { sheet: owner, table: sheets[owner].tables.find(isNamed) };
  const sheet = sheets.indexOf(findSheet(sheets, prefix) as SheetSchema);
  if (sheet < 0) return undefined;
  return { sheet, table: sheets[sheet].tables.at(0) ?? (sheet === home.sheet ? home.table : undefined) };
}

/** The rows, end left out, of a table's sections. Nothing if it has none of them. */
export function rowsOfSections(
  { top, bottom, hasHeader, hasTotals }: TableLayout,
  sections: readonly Section[],
): number[] | undefined {
  const wants = (section: Section): boolean => sections.includes(section) || sections.includes('All');
  const [headers, totals] = [hasHeader && wants('Headers'), hasTotals && wants('Totals')];
  if (wants('Data')) return [headers ? top - 1 : top, totals ? bottom + 1 : bottom];
  if (headers === totals) return undefined;
  return headers ? [top - 1, top] : [bottom, bottom + 1];
}

const nameIndexes = new WeakMap<readonly NamedFormula[], Map<string, NamedFormula>>();

const keyOf = (name: string, scope = ''): string => `${scope}!${foldCase(name)}`;

/** What a name means on the sheet with the id `scope`: that sheet's own, else the workbook's. */
export function definitionOf(names: readonly NamedFormula[], name: string, scope?: string): NamedFormula | undefined {
  let index = nameIndexes.get(names);
  if (!index) nameIndexes.set(names, (index = new Map(names.map((other) => [keyOf(other.name, other.scope), other]))));
  return index.get(keyOf(name, scope)) ?? index.get(keyOf(name));
}
