import { fail } from '../../base/failure.js';
import { isSameData } from '../../base/same.js';
import { areasOf } from '../../rules/anchors.js';
import { isAttachment } from '../../rules/attachment.js';
import { editableCellsOf, isCellLocked } from '../../rules/protection.js';
import { isFormatting } from '../../store/cell-style.js';
import type { ProtectedAction } from '../../store/looks/rules.js';
import { columnByKey, sheetById } from '../../store/lookup.js';
import { columnHasFormulas, type ObjectPatch, type Patch, type RowPatch } from '../../store/patches/patch.js';
import { SlotSet, type Slot, type Slots } from '../../store/rows/slots.js';
import { addressOfCell } from '../../store/tables/table.js';
import type { Sheet } from '../../store/workbook.js';
import { quote } from '../../values/names.js';
import type { ChangeSet } from '../changes/change-set.js';
import type { SheetChanges } from '../changes/sheet-changes.js';

const advice = (byAgent: boolean): string =>
  byAgent ? 'Ask the person to lift the protection.' : "Lift the protection in the menu of the sheet's tab.";

/** What protection must allow for an object of each kind to change. Other kinds float over the cells. */
const OBJECT_ACTIONS: Readonly<Partial<Record<string, ProtectedAction | 'never'>>> = {
  conditionalFormat: 'formatCells',
  highlight: 'formatCells',
  link: 'insertHyperlinks',
  validation: 'never',
  merge: 'never',
  editableRange: 'never',
};

/** Judges what one edit does to one protected sheet, by Excel's rules. */
class ProtectionCheck {
  readonly #sheet: Sheet;
  /** What the edit inserts, as opposed to the blank rows and columns that it reaches past the sheet's edge. */
  readonly #insertedRows = new SlotSet();
  readonly #insertedColumns = new Set<string>();

  constructor(
    readonly changes: SheetChanges,
    readonly byAgent: boolean,
  ) {
    this.#sheet = changes.before;
    for (const patch of changes.patches) {
      if (patch.kind === 'insertRows' && !patch.isAppended) this.#insertedRows.addAll(patch.slots);
      if (patch.kind === 'addColumns' && !patch.isAppended)
        for (const { key } of patch.columns) this.#insertedColumns.add(key);
    }
  }

  run(): void {
    for (const patch of this.changes.patches) {
      const isIncidental =
        ('isFollowing' in patch && patch.isFollowing) ||
        ('isAppended' in patch && patch.isAppended && patch.kind !== 'addColumns');
      if (!isIncidental) this.#checkPatch(patch);
    }
  }

  #refuse(what: string): never {
    const { name } = this.#sheet;
    return fail('read_only', `Sheet ${quote(name)} is protected, and ${what}. ${advice(this.byAgent)}`, {
      protectedSheet: name,
    });
  }

  #allows(action: ProtectedAction | 'never'): boolean {
    return this.#sheet.settings.protection?.allows.includes(action) === true;
  }

  #require(action: ProtectedAction | 'never', what: string): void {
    if (!this.#allows(action)) this.#refuse(`doesn't allow ${what}`);
  }

  /** Rows and columns that the edit was allowed to insert are its own to fill. */
  #checkUnlocked(columnKeys: readonly string[], slots: Slots): void {
    const { after } = this.changes;
    const sheet = this.#sheet;
    for (const key of columnKeys.filter((other) => !this.#insertedColumns.has(other))) {
      const column = columnByKey(sheet, key);
      const isLocked = (slot: Slot): boolean =>
        sheet.order.has(slot)
          ? isCellLocked(sheet, column, slot)
          : !this.#insertedRows.has(slot) && isCellLocked(sheet, column, undefined);
      const isEditable = editableCellsOf(this.changes.addressed, key);
      const locked = slots.find((slot) => isLocked(slot) && !isEditable(slot));
      if (locked === undefined) continue;
      const [version, place] = column && sheet.order.has(locked) ? [sheet, column] : [after, columnByKey(after, key)];
      this.#refuse(`${place ? addressOfCell(version, place, locked) : 'the cell'} is locked`);
    }
  }

  #checkPatch(patch: Patch): void {
    const sheet = this.#sheet;
    switch (patch.kind) {
      case 'values':
      case 'formulas':
        return this.#checkUnlocked([patch.columnKey], patch.slots);
      case 'styles':
        this.#checkStaysLocked([patch.columnKey], patch.slots);
        // An entry or a paste brings formats with it.
        if (this.changes.written.get(patch.columnKey)?.content.length && !this.#allows('formatCells'))
          return this.#checkUnlocked([patch.columnKey], patch.slots);
        return this.#insertedRows.size + this.#insertedColumns.size > 0
          ? undefined
          : this.#require('formatCells', 'formatting cells');
      case 'rowFormats': {
        this.#checkStaysLocked(
          sheet.columns.map(({ key }) => key),
          patch.slots,
        );
        const old = [...patch.slots.entries()].filter(([, slot]) => sheet.order.has(slot));
        const isStyled = old.some(([at, slot]) => patch.formats[at]?.style !== sheet.rowFormats.get(slot)?.style);
        return old.length > 0 ? this.#require(isStyled ? 'formatCells' : 'formatRows', 'formatting rows') : undefined;
      }
      case 'formatColumn': {
        const old = columnByKey(sheet, patch.columnKey);
        if (patch.changes.style?.locked === false && old?.style?.locked !== false)
          this.#require('never', 'unlocking cells');
        return (
          old &&
          this.#require(
            isFormatting(Object.keys(patch.changes)) ? 'formatCells' : 'formatColumns',
            'formatting columns',
          )
        );
      }
      case 'insertRows':
      case 'removeRows':
      case 'orderRows':
        return this.#checkRows(patch);
      case 'addColumns':
        if (patch.isAppended && !patch.columns.some(columnHasFormulas)) return;
        return this.#require('insertColumns', 'inserting columns');
      case 'removeColumns':
        this.#require('deleteColumns', 'deleting columns');
        return this.#checkUnlocked(patch.columnKeys, sheet.order.slots);
      case 'orderColumns':
      case 'shiftColumns':
        return this.#require('never', 'moving cells');
      case 'field':
      case 'updateField': {
        const old = columnByKey(sheet, patch.columnKey)?.fields[patch.tableId];
        const field = patch.kind === 'field' ? patch.field : { ...old, ...patch.changes };
        if (field?.format !== old?.format && old && field) this.#require('formatCells', 'formatting cells');
        const isSame = field?.formula === old?.formula && isSameData(field?.options, old?.options);
        return isSame || this.#insertedColumns.has(patch.columnKey)
          ? undefined
          : this.#require('never', 'changing its columns');
      }
      case 'object':
        return this.#checkObject(patch);
    }
  }

  #checkStaysLocked(columnKeys: readonly string[], slots: Slots): void {
    const { before, after } = this.changes;
    for (const key of columnKeys) {
      const [was, is] = [columnByKey(before, key), columnByKey(after, key)];
      const wasLocked = (slot: Slot): boolean => isCellLocked(before, was, before.order.has(slot) ? slot : undefined);
      if (slots.some((slot) => !this.#insertedRows.has(slot) && wasLocked(slot) && !isCellLocked(after, is, slot)))
        this.#require('never', 'unlocking cells');
    }
  }

  #checkRows(patch: RowPatch): void {
    const sheet = this.#sheet;
    if (patch.kind === 'orderRows')
      this.#require(patch.isMove ? 'never' : 'sort', patch.isMove ? 'moving rows' : 'sorting');
    else if (patch.kind === 'removeRows') this.#require('deleteRows', 'deleting rows');
    else return this.#require('insertRows', 'inserting rows');
    this.#checkUnlocked(patch.within?.columnKeys ?? sheet.columns.map(({ key }) => key), patch.slots);
  }

  #checkObject({ id, object = this.#sheet.objects.find((other) => other.id === id) }: ObjectPatch): void {
    if (!object) return;
    this.#require(OBJECT_ACTIONS[object.kind] ?? 'objects', 'that change');
    const { columns, order } = this.#sheet;
    for (const { top, left, bottom, right } of isAttachment(object) && object.kind === 'link' ? areasOf(object) : [])
      this.#checkUnlocked(
        columns.slice(left, right).map(({ key }) => key),
        order.slotsBetween(Math.min(top, order.count), bottom),
      );
  }
}

/** Refuses a fresh edit that changes what a sheet's protection keeps as it is. */
export function checkProtection({ sheets }: ChangeSet, byAgent: boolean): void {
  for (const changes of sheets.values())
    if (changes.before.settings.protection) new ProtectionCheck(changes, byAgent).run();
}

/** Refuses an agent every way of lifting protection, undoing it among them. It may take back a sheet that it added. */
export function checkProtectionKept({ before, after }: ChangeSet, isFresh: boolean): void {
  for (const { id, name, settings } of before.sheets.filter((sheet) => sheet.settings.protection)) {
    const now = sheetById(after, id);
    if (now ? !isSameData(now.settings.protection, settings.protection) : isFresh)
      fail('denied', `Sheet ${quote(name)} is protected, and agents can't lift that or delete it. Ask the person.`);
  }
}
