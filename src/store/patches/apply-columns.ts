import type { SheetColumn } from '../workbook.js';
import type { AddColumnsPatch, ColumnPatch, Patched } from './patch.js';

type Columns = readonly SheetColumn[];

/** The patch that puts the chosen columns into a version that lacks them; none if none is chosen. */
export function additionOf(
  sheetId: string,
  columns: Columns,
  isChosen: (column: SheetColumn) => boolean,
): AddColumnsPatch[] {
  const places = columns.flatMap((column, index) =>
    isChosen(column) ? { previous: index === 0 ? null : columns[index - 1].key, index } : [],
  );
  if (places.length === 0) return [];
  return [{ kind: 'addColumns', sheetId, columns: places.map(({ index }) => columns[index]), places }];
}

function removeColumns(columns: Columns, sheetId: string, keys: ReadonlySet<string>): Patched<SheetColumn[]> {
  const inverse = additionOf(sheetId, columns, ({ key }) => keys.has(key));
  return { result: columns.filter(({ key }) => !keys.has(key)), inverse };
}

function addColumns(columns: Columns, patch: AddColumnsPatch): Patched<Columns> {
  const { sheetId, isAppended } = patch;
  if (isAppended) {
    const present = new Set(columns.map(({ key }) => key));
    const added = patch.columns.filter(({ key }) => !present.has(key));
    const columnKeys = added.map(({ key }) => key);
    return {
      result: [...columns, ...added],
      inverse: added.length > 0 ? [{ kind: 'removeColumns', sheetId, columnKeys, isAppended }] : [],
    };
  }
  const columnKeys = patch.columns.map(({ key }) => key);
  // On another version the key may be taken. The patch is newer, so it replaces that column.
  const { result, inverse: restore } = removeColumns(columns, sheetId, new Set(columnKeys));
  patch.places.forEach(({ previous, index }, i) => {
    const at = previous === null ? 0 : result.findLastIndex(({ key }) => key === previous) + 1 || index;
    result.splice(at, 0, patch.columns[i]);
  });
  return { result, inverse: [{ kind: 'removeColumns', sheetId, columnKeys }, ...restore] };
}

export function applyColumnPatch(columns: Columns, patch: ColumnPatch): Patched<Columns> {
  switch (patch.kind) {
    case 'addColumns':
      return addColumns(columns, patch);
    case 'removeColumns':
      return removeColumns(columns, patch.sheetId, new Set(patch.columnKeys));
    case 'orderColumns': {
      const byKey = new Map(columns.map((column) => [column.key, column]));
      const sequence = patch.columnKeys.flatMap((key) => byKey.get(key) ?? []);
      const listed = new Set(sequence);
      let next = 0;
      return {
        result: columns.map((column) => (listed.has(column) ? sequence[next++] : column)),
        inverse: [{ ...patch, columnKeys: columns.filter((column) => listed.has(column)).map(({ key }) => key) }],
      };
    }
  }
}
