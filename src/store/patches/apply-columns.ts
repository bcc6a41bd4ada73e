import type { AddColumnsPatch, ColumnPatch, Patch, Patched } from './patch.js';
import type { Column } from '../workbook.js';

type Columns = readonly Column[];

/** The patch that puts the chosen columns into a version that lacks them; none if none is chosen. */
export function additionOf(
  sheetId: string,
  columns: Columns,
  isChosen: (column: Column) => boolean,
): AddColumnsPatch[] {
  const places = columns.flatMap((column, index) =>
    isChosen(column) ? { previous: index === 0 ? null : columns[index - 1].id, index } : [],
  );
  if (places.length === 0) return [];
  return [{ kind: 'addColumns', sheetId, columns: places.map(({ index }) => columns[index]), places }];
}

function removeColumns(columns: Columns, sheetId: string, ids: ReadonlySet<string>): Patched<Column[]> {
  const inverse = additionOf(sheetId, columns, ({ id }) => ids.has(id));
  return { result: columns.filter(({ id }) => !ids.has(id)), inverse };
}

function addColumns(columns: Columns, patch: AddColumnsPatch): Patched<Columns> {
  const { sheetId } = patch;
  const columnIds = patch.columns.map(({ id }) => id);
  // On another version the id may be taken. The patch is newer, so it replaces that column.
  const { result, inverse: restore } = removeColumns(columns, sheetId, new Set(columnIds));
  patch.places.forEach(({ previous, index }, i) => {
    const at = previous === null ? 0 : result.findLastIndex(({ id }) => id === previous) + 1 || index;
    result.splice(at, 0, patch.columns[i]);
  });
  return { result, inverse: [{ kind: 'removeColumns', sheetId, columnIds }, ...restore] };
}

export function applyColumnPatch(columns: Columns, patch: ColumnPatch): Patched<Columns> {
  switch (patch.kind) {
    case 'addColumns':
      return addColumns(columns, patch);
    case 'removeColumns':
      return removeColumns(columns, patch.sheetId, new Set(patch.columnIds));
    case 'orderColumns': {
      const byId = new Map(columns.map((column) => [column.id, column]));
      const sequence = patch.columnIds.flatMap((id) => byId.get(id) ?? []);
      const listed = new Set(sequence);
      let next = 0;
      return {
        result: columns.map((column) => (listed.has(column) ? sequence[next++] : column)),
        inverse: [{ ...patch, columnIds: columns.filter((column) => listed.has(column)).map(({ id }) => id) }],
      };
    }
    case 'updateColumn': {
      const inverse: Patch[] = [];
      const result = columns.map((column) => {
        if (column.id !== patch.columnId) return column;
        const before = Object.keys(patch.changes).map((field) => [field, column[field as keyof Column]] as const);
        inverse.push({ ...patch, changes: Object.fromEntries(before), layout: undefined });
        return { ...column, ...patch.changes };
      });
      return { result, inverse };
    }
  }
}
