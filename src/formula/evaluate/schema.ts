import type { NamedFormula, Workbook } from '../../store/workbook.js';
import { findSheet } from '../../store/lookup.js';
import { loadedFunctionCount } from '../functions/loading.js';

export interface SheetSchema {
  readonly id: string;
  readonly name: string;
  readonly columns: readonly { readonly id: string; readonly header: string }[];
}

/** All that compiling a formula depends on. Versions of a workbook that differ only in rows and cells share one. */
export interface WorkbookSchema {
  readonly sheets: readonly SheetSchema[];
  readonly names: readonly NamedFormula[];
  readonly functionCount: number;
}

/** Several are kept, since calls alternate between the committed workbook, a draft and their redacted versions. */
const SCHEMAS_KEPT = 4;
const recentSchemas = new WeakMap<object, WorkbookSchema[]>();

function describes(schema: WorkbookSchema, { sheets, names }: Workbook): boolean {
  return (
    schema.functionCount === loadedFunctionCount() &&
    schema.names.length === names.length &&
    schema.names.every((name, i) => name === names[i]) &&
    schema.sheets.length === sheets.length &&
    schema.sheets.every(({ id, name, columns }, i) => {
      const sheet = sheets[i];
      if (id !== sheet.id || name !== sheet.name || columns.length !== sheet.columns.length) return false;
      return columns.every(
        (column, at) => column.id === sheet.columns[at].id && column.header === sheet.columns[at].header,
      );
    })
  );
}

export function schemaOf(workbook: Workbook): WorkbookSchema {
  // Every version of a sheet shares its row ids, so they stand for the document.
  const document = workbook.sheets[0]?.rowIds ?? workbook;
  const recent = recentSchemas.get(document) ?? [];
  const known = recent.find((schema) => describes(schema, workbook));
  if (known) return known;
  const sheets = workbook.sheets.map(({ id, name, columns }) => ({
    id,
    name,
    columns: columns.map((column) => ({ id: column.id, header: column.header })),
  }));
  const schema = { sheets, names: workbook.names, functionCount: loadedFunctionCount() };
  recentSchemas.set(document, [schema, ...recent].slice(0, SCHEMAS_KEPT));
  return schema;
}

/** The sheets that the prefix of a reference means: one, all from the first to the last of `Jan:Dec`, or none. */
export function sheetsNamed<S extends SheetSchema>(sheets: readonly S[], prefix: string): S[] {
  const single = findSheet(sheets, prefix);
  if (single) return [single];
  const ends = prefix.split(':').map((name) => sheets.indexOf(findSheet(sheets, name) as S));
  return ends.length !== 2 || ends.includes(-1) ? [] : sheets.slice(Math.min(...ends), Math.max(...ends) + 1);
}
