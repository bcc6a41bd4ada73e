import { fail } from '../../../base/failure.js';
import type { Plan } from '../../../controller/pipeline/guard.js';
import { LOCK_FIELDS } from '../../../controller/policy/locks.js';
import { holdsFormulas, type Patch, type ValuesPatch } from '../../../store/patches/patch.js';
import type { Column, Table } from '../../../store/tables/table.js';
import { findCoded } from '../../../store/vectors/cells.js';
import { quote } from '../../../values/names.js';
import { fitsType } from '../../../values/scalar.js';
import type { TableInfo } from '../../source.js';
import { HEADER_SLOT } from '../cached-row-ids.js';

const PAGE_ONLY_FIELDS = new Set<string>(['description', 'width', 'format', 'style', ...LOCK_FIELDS]);

function checkValues({ columnKey, slots, cells }: ValuesPatch, table: Table, { writable }: TableInfo): void {
  if (slots.includes(HEADER_SLOT)) fail('unsupported', "The columns of a database's table can't be renamed here.");
  const { id, type } = table.columns.find(({ key }) => key === columnKey) as Column;
  if (!writable.includes(id)) fail('read_only', `Column ${quote(id)} is read-only in the database.`);
  if (findCoded(cells, (value) => !fitsType(value, type) && (type !== 'text' || typeof value === 'object')) >= 0)
    fail(
      'validation_failed',
      `In the database, column ${quote(id)} holds only ${type} values. Enter one, or leave it blank.`,
    );
}

function isAllowed(patch: Patch, { origin }: Plan, { writableRows }: TableInfo): boolean {
  switch (patch.kind) {
    case 'object':
    case 'styles':
    case 'values':
      return true;
    case 'updateField':
    case 'formatColumn':
      return Object.keys(patch.changes).every((field) => PAGE_ONLY_FIELDS.has(field));
    case 'insertRows':
    case 'removeRows':
      return writableRows !== undefined && !patch.within && !patch.slots.includes(HEADER_SLOT);
    case 'orderRows':
      // Fetched rows are kept in no particular order, so a draft's may differ from the committed one.
      return origin === 'replayed';
    default:
      return false;
  }
}

/** Refuses a plan that the database can't hold. */
export function checkPatches(plan: Plan, table: Table, info: TableInfo): void {
  for (const patch of plan.edit.patches) {
    // On any sheet, a formula could read the table and would see only the rows that happen to be here.
    if ([patch].some(holdsFormulas))
      fail('unsupported', "Formulas can't be stored beside a database's table. Enter a value.");
    if (!('sheetId' in patch) || patch.sheetId !== table.sheet.id) continue;
    if (!isAllowed(patch, plan, info))
      fail(
        'unsupported',
        `Of a database's table, only ${info.writableRows ? 'rows and ' : ''}the values of cells can be changed.`,
      );
    // Undo may bring back what nobody could type, such as an endless date.
    if (patch.kind === 'values' && plan.origin !== 'replayed') checkValues(patch, table, info);
  }
}
