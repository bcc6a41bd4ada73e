import { Failure } from '../../base/failure.js';
import { LIMITS, checkLimit } from '../../base/limits.js';
import type { Source } from '../../operations/define.js';
import type { Edit } from '../../store/edit.js';
import { columnById, columnIn, tableById } from '../../store/lookup.js';
import type { FormulasPatch, ValuesPatch } from '../../store/patches/patch.js';
import { filterSlots, type Slots } from '../../store/rows/slots.js';
import { ID_COLUMN, type Column, type Table } from '../../store/tables/table.js';
import { cellAt, findCoded, oncePerCode, type Cells } from '../../store/vectors/cells.js';
import { isStrict, type Field, type Workbook } from '../../store/workbook.js';
import { valueIn } from '../../values/convert.js';
import { nearestNames, quote } from '../../values/names.js';
import type { Scalar } from '../../values/scalar.js';
import type { ChangeSet } from '../changes/change-set.js';
import type { TableChanges } from '../changes/table-changes.js';
import { awaitSearch } from './await-search.js';
import { checkTypeOfCells, typeReason } from './declared-types.js';
import { askValidator } from './valid-rows.js';

export function hasValidator(column: Field): boolean {
  return column.validate !== undefined || (column.options ?? column.searchOptions) !== undefined;
}

function optionsReason(column: Column, text: string): string | undefined {
  const { labels, searchOptions } = column;
  let { options } = column;
  if (labels && searchOptions) {
    if (labels.optionOf(text) || labels.unlabelled.has(text)) return undefined;
    awaitSearch(column, labels, text);
    options = labels.toJSON().map(({ label }) => label);
  }
  if (!options || options.includes(text)) return undefined;
  return `${quote(text)} isn't one of its options. Nearest: ${nearestNames(text, options, 12).map(quote).join(', ') || 'none'}.`;
}

function validatorsReason(column: Column, value: Scalar): string | undefined {
  const reason = value === null ? undefined : optionsReason(column, String(value));
  if (reason !== undefined) return reason;
  const answer = askValidator(() => (column.validate ? column.validate(valueIn(column, value)) : true));
  return answer === true ? undefined : (typeof answer === 'string' && answer) || "The value isn't valid.";
}

/** Why nobody may enter anything in this column's cells, if that is so. */
function columnRefusal({ id, formula }: Column): Failure | undefined {
  if (id === ID_COLUMN) return new Failure('read_only', 'The column "id" shows row ids, which never change.');
  if (formula === undefined) return undefined;
  const advice = "Change the cells that it uses, or the column's formula.";
  return new Failure('invalid_argument', `Column ${quote(id)} is computed by its formula. ${advice}`);
}

/** Why a value can't go in a column, whoever enters it. */
export function valueRefusal(column: Column, value: Scalar): Failure | undefined {
  const reason =
    (isStrict(column) ? typeReason(column, value) : undefined) ??
    (hasValidator(column) ? validatorsReason(column, value) : undefined);
  if (reason === undefined) return columnRefusal(column);
  return new Failure('validation_failed', `Column ${quote(column.id)}: ${reason}`, { columnId: column.id, reason });
}

function checkAgainstValidators(table: Table, column: Column, slots: Slots): void {
  const cells = column.values.gather(slots);
  const isCodeRefused = oncePerCode(cells, (value) => validatorsReason(column, value) !== undefined);
  const index = slots.findIndex((_, i) => {
    const value = cellAt(cells, i);
    return typeof value === 'number'
      ? validatorsReason(column, value) !== undefined
      : isCodeRefused(cells.codes?.[i] ?? 0);
  });
  const refusal = index < 0 ? undefined : valueRefusal(column, cellAt(cells, index));
  if (!refusal) return;
  const rowId = table.rowIds.idOf(slots[index]);
  throw new Failure(refusal.code, refusal.message, { ...(refusal.details as object), rowId });
}

function checkTextLength(cells: Cells): void {
  if (cells.dictionary.longest <= LIMITS.charactersInCell) return;
  const index = findCoded(cells, (value) => typeof value === 'string' && value.length > LIMITS.charactersInCell);
  if (index >= 0) checkLimit('charactersInCell', String(cellAt(cells, index)).length);
}

/** Cells that a patch enters in a table's records, with that table and column as they are in the end. */
interface Entered {
  readonly patch: ValuesPatch | FormulasPatch;
  readonly table: Table;
  readonly column: Column;
  readonly slots: Slots;
}

function* enteredIn({ patches, shapes, workbook }: Edit): Generator<Entered> {
  const deletions = new Map(
    patches.flatMap((patch, at) =>
      patch.kind === 'shiftColumns' ? (patch.deleted ?? []).map((key) => [key, at] as const) : [],
    ),
  );
  for (const [index, patch] of patches.entries()) {
    if (patch.kind !== 'values' && patch.kind !== 'formulas') continue;
    // Columns may shift after the patch, and rows may join their table after it.
    const fields = { ...columnIn(workbook, patch)?.fields, ...columnIn(shapes[index], patch)?.fields };
    const isEmptied = index < (deletions.get(patch.columnKey) ?? -1);
    for (const [tableId, { id }] of isEmptied ? [] : Object.entries(fields)) {
      const table = tableById(workbook, tableId);
      const [column, slots] = [table && columnById(table, id), table?.order.present(patch.slots)];
      if (table && column && slots?.length) yield { patch, table, column, slots };
    }
  }
}

/** The tables that an edit has defined anew in another place. What they hold there was in them before. */
function carriedTableIds({ base, patches }: Edit): Set<string> {
  return new Set(
    patches.flatMap((patch) =>
      patch.kind === 'table' && patch.table && tableById(base, patch.tableId) ? patch.tableId : [],
    ),
  );
}

/** Refuses a settled edit if anything that it enters may not be entered. */
export function checkEnteredValues(edit: Edit, { tables }: ChangeSet, source: Source): void {
  for (const patch of edit.patches) if (patch.kind === 'values') checkTextLength(patch.cells);
  const carried = carriedTableIds(edit);
  for (const { patch, table, column, slots } of enteredIn(edit)) {
    if (carried.has(table.id)) continue;
    const changes = tables.find(({ id }) => id === table.id);
    const entersOnlyNewRows = changes?.cells.has(column.id) !== true;
    const isBlanking = patch.kind === 'values' && patch.cells.numbers === null && patch.cells.codes === null;
    const isRedefined = changes?.updatedColumns.get(column.id)?.includes('formula') === true;
    if (entersOnlyNewRows && (isBlanking || column.id === ID_COLUMN)) continue;

    const refusal = isRedefined ? undefined : columnRefusal(column);
    if (refusal) throw refusal;
    if (isStrict(column))
      checkTypeOfCells(changes, column, slots, source.kind === 'user' ? edit.workbook.locale : undefined);
    // The results are judged, so that a formula is no way round a validator.
    if (hasValidator(column)) checkAgainstValidators(table, column, slots);
  }
  for (const changes of tables) if (!carried.has(changes.id)) checkJoinedRows(changes);
}

/** Cells that a table grows over become its records without being entered. */
function checkJoinedRows({ before, after, addedRows }: TableChanges): void {
  if (!before || !after || addedRows.size === 0) return;
  const joined = before.sheet.order.present(addedRows.toSlots());
  for (const column of after.columns.filter(hasValidator)) {
    checkAgainstValidators(
      after,
      column,
      filterSlots(joined, (slot) => column.values.get(slot) !== null),
    );
  }
}

/** Refuses an edit that was planned on `earlier` if it enters what a validator set since then doesn't allow. */
export function checkNewValidators(edit: Edit, earlier: Workbook): void {
  for (const { table, column, slots } of enteredIn(edit)) {
    const old = tableById(earlier, table.id);
    if (column.validate && column.validate !== (old && columnById(old, column.id))?.validate)
      checkAgainstValidators(table, column, slots);
  }
}
