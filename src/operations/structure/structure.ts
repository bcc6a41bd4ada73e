import * as v from 'valibot';
import { defineWrite } from '../define.js';
import { describedAs, position } from '../input/fields.js';
import { lazyBodies } from '../load-bodies.js';
import { checkPosition } from '../rows/rows.js';

export const insertCells = defineWrite({
  name: 'insertCells',
  kind: 'write',
  effects: ['grid.add_row', 'grid.add_column'],
  description: 'Insert blank rows ("3:4"), columns ("B:B"), or cells with a shift.',
  guide:
    'With no range it takes the selection. References follow their cells. New cells take the formats of those above or to the left, and rows among a table’s ' +
    'records become records. A shift that would move only part of a table, a merge or an array formula is refused.',
  input: v.strictObject({ range: v.optional(v.string()), shift: v.optional(v.picklist(['down', 'right'])) }),
  run: (input, context) => lazyBodies.get().runInsertCells(input, context),
});

export const deleteCells = defineWrite({
  name: 'deleteCells',
  kind: 'destructive',
  effects: ['grid.delete_row', 'grid.delete_column'],
  description: 'Delete rows ("3:4" or "3:4,9:9"), columns ("B:B"), or cells with a shift.',
  guide:
    'With no range it takes the selection. References follow their cells, and those to deleted cells become #REF!. A shift that would move only part of a ' +
    'table, a merge or an array formula is refused. To empty cells and move nothing, use clear_range.',
  input: v.strictObject({ range: v.optional(v.string()), shift: v.optional(v.picklist(['up', 'left'])) }),
  run: (input, context) => lazyBodies.get().runDeleteCells(input, context),
});

const sortKey = v.union([
  v.strictObject({ column: v.string(), direction: v.optional(v.picklist(['asc', 'desc']), 'asc') }),
  v.pipe(
    v.string(),
    v.transform((column) => ({ column, direction: 'asc' as const })),
  ),
]);

const sortKeys = describedAs(v.pipe(v.array(sortKey), v.minLength(1, 'Give at least one column.')), {
  type: 'array',
  items: { type: 'object', properties: { column: { type: 'string' }, direction: { enum: ['asc', 'desc'] } } },
});

export const sortRange = defineWrite({
  name: 'sortRange',
  kind: 'write',
  effects: ['grid.move_row'],
  description: 'Sort the rows of an A1 range, e.g. by:[{column:"B"}]. No cell outside it moves.',
  guide:
    'With no range it takes the selection. A column is named by its letter or its header. With hasHeader the first row stays; by default it does only if it is a ' +
    'table’s header. A totals row and hidden rows stay too. As in Excel, formulas move with their rows, and references ' +
    'to those rows are not rewritten.',
  input: v.strictObject({ range: v.optional(v.string()), by: sortKeys, hasHeader: v.optional(v.boolean()) }),
  run: (input, context) => lazyBodies.get().runSortRange(input, context),
});

export const copySheet = defineWrite({
  name: 'copySheet',
  kind: 'write',
  effects: ['grid.add_sheet'],
  description:
    'Copy a sheet with its tables, formats and charts. name is the copy’s, which goes right after the sheet.',
  guide: 'Formulas and names that pointed at the sheet point, in the copy, at the copy. Tables get new names.',
  input: v.strictObject({ name: v.optional(v.string()), activate: v.optional(v.boolean()) }),
  run: (input, context) => lazyBodies.get().runCopySheet(input, context),
});

export const moveSheet = defineWrite({
  name: 'moveSheet',
  kind: 'write',
  effects: ['grid.rename_sheet'],
  description: 'Move a sheet to a position among the sheets, from 0.',
  guide: 'As in Excel, a reference such as Jan:Dec!B2 takes in the sheets that then lie between its ends.',
  input: v.strictObject({ toIndex: position }),
  run({ toIndex }, { workbook, sheet, edit }) {
    edit.apply({
      kind: 'moveSheet',
      sheetId: sheet.id,
      index: checkPosition('toIndex', toIndex, workbook.sheets.length - 1),
    });
    return undefined;
  },
});
