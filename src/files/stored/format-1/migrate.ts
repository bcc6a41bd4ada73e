// From stored format 1 to format 2. A sheet's header becomes its first row, and all that points at rows follows.

import { FIRST_CELL } from '../../../formula/syntax/area-reference.js';
import { withAreasWritten } from '../../../formula/syntax/template.js';
import { tokenize, type Token } from '../../../formula/syntax/tokenize.js';
import { columnFormatting, resolveStyle } from '../../../store/cell-style.js';
import { RowOrder } from '../../../store/rows/row-order.js';
import { joinSlots } from '../../../store/rows/slots.js';
import { areaAddress, type Area } from '../../../values/address.js';
import { quote } from '../../../values/names.js';
import { withRecordFormulas } from '../../record-formulas.js';
import type { Note } from '../../types.js';
import {
  BLOCK_SLOTS,
  FORMAT,
  checkStored,
  type Run,
  type StoredBlock,
  type StoredColumn,
  type StoredSheet,
  type StoredValue,
  type StoredView,
  type StoredWorkbook,
} from '../format.js';
import { StyleList, denseValueAt, itemsInBlock, packRuns, packSlots, packValues, unpackSlots } from '../packing.js';
import { headedSheets } from './headed-sheets.js';
import { moveFormula, steadyFromRow, type MovedFormula, type Site } from './move-formula.js';
import { OldBook } from './old-book.js';
import { hasTotalRow, oldWorkbook, type OldColumn, type OldSheet } from './schema.js';

type StoredFormula = NonNullable<StoredBlock['formulas']>[number][2];

const PLACES_NAMED = 200;

/** Tabs that open the same saved workbook must agree on it. */
const tableIdOf = (sheetId: unknown): string => `table-of-${String(sheetId)}`;

function bySlot<Item>(blocks: readonly (readonly Run<Item>[] | undefined)[]): Item[] {
  const items: Item[] = [];
  blocks.forEach((runs = [], block) => {
    for (const [offset, length, item] of runs) {
      for (let i = 0; i < length; i++) items[block * BLOCK_SLOTS + offset + i] = item;
    }
  });
  return items;
}

/** Migrates one sheet. The header takes slot 0 and every other row the next slot, so that made-up row ids stay. */
class SheetMigration {
  /** Where results may differ: cells by their new addresses, and other things by name. */
  readonly #unsureAreas: Area[] = [];
  readonly #unsureThings = new Set<string>();
  readonly #shift: number;
  readonly #order: RowOrder;

  constructor(
    readonly site: Site,
    readonly styles: StyleList<object>,
  ) {
    const { home, headed } = site;
    this.#shift = Number(headed.has(home));
    this.#order = RowOrder.of(unpackSlots(home.order, home.slots, `the order of the rows in ${home.name}`));
  }

  sheet(): StoredSheet {
    const { id, name, slots, rowIds, columns, objects } = this.site.home;
    const [shift, tableId] = [this.#shift, tableIdOf(id)];
    const rows = this.#order.slots.map((slot) => slot + shift);
    const totals = hasTotalRow(this.site.home) && rows.length > 0 && { below: rows.at(-1), hasTotals: true };
    return {
      id,
      name,
      slots: slots + shift,
      firstRecord: shift,
      order: packSlots(joinSlots(new Uint32Array(shift), rows)),
      rowIds: this.#blocks((slot) => rowIds[Math.floor(slot / BLOCK_SLOTS)]?.[slot % BLOCK_SLOTS]),
      rowFormats: {},
      columns: columns.map((column, index) => this.#column(column, index)),
      tables: shift > 0 ? [{ id: tableId, origin: 'declared', hasHeader: true, above: 0, ...totals }] : [],
      objects: objects.map((object) => this.#object(object)),
      settings: {},
    };
  }

  views(): StoredWorkbook['views'][number] {
    const { id, view, savedViews } = this.site.home;
    const moved = (old: StoredView, what: string): StoredView => this.#withMovedFormulas(old, this.site, what);
    // The widths of plain columns have gone to the columns.
    const { widths: _, ...withoutWidths } = view;
    return {
      table: this.#shift > 0 ? tableIdOf(id) : id,
      view: moved(this.#shift > 0 ? view : withoutWidths, 'the filter'),
      savedViews: savedViews.map(([name, saved]) => [name, moved(saved, `the saved view ${quote(name)}`)]),
    };
  }

  notes(): Note[] {
    const places = [...this.#unsureThings, ...this.#unsureAreas.map(areaAddress)];
    if (places.length === 0) return [];
    const { name } = this.site.home;
    const rest = places.length > PLACES_NAMED ? ` and ${places.length - PLACES_NAMED} more` : '';
    const message = `Headers now take row 1, so records have moved down a row. References were moved with them, but what a formula works out as it runs, as with INDIRECT or OFFSET, may now be a row off. On ${quote(name)}, check ${places.slice(0, PLACES_NAMED).join(', ')}${rest}.`;
    return [{ kind: 'ambiguous', sheet: name, message }];
  }

  /** Block by block, what `read` gives for each old slot, under what the header has. */
  #blocks<Item>(read: (oldSlot: number) => Item | undefined, header?: Item): (Item | null)[][] {
    const count = this.site.home.slots + this.#shift;
    return Array.from({ length: Math.ceil(count / BLOCK_SLOTS) }, (_, block) =>
      itemsInBlock(block, count, (slot) => (slot < this.#shift ? header : read(slot - this.#shift))),
    );
  }

  #column(old: OldColumn, index: number): StoredColumn {
    const { blocks, width, style: _, format: __, ...field } = old;
    const { home } = this.site;
    // A column's number format may be in its style, where it overrides `format`.
    const { format, style } = columnFormatting(resolveStyle(old));
    const values = this.#blocks<StoredValue>(
      (slot) => denseValueAt(blocks[Math.floor(slot / BLOCK_SLOTS)], slot % BLOCK_SLOTS),
      old.header,
    );
    const runsOf = <Item, Stored>(items: Item[], store: (item: Item) => Stored): Run<Stored>[][] =>
      items.length === 0 ? [] : this.#blocks((slot) => items[slot]).map((block) => packRuns(block, store));
    const formulas = runsOf(this.#formulas(old, index), (formula) => formula);
    const styles = runsOf(bySlot(blocks.map((block) => block.styles)), this.styles.indexOf);
    const column = {
      key: old.id,
      ...(style && { style: this.styles.indexOf(style) }),
      blocks: Object.fromEntries(
        values.map((block, at) => [at, { ...packValues(block), formulas: formulas[at], styles: styles[at] }]),
      ),
    };
    if (this.#shift === 0) return { ...column, format, width: home.view.widths?.[old.id] ?? width };
    const moved = field.formula === undefined ? undefined : moveFormula(tokenize(field.formula, FIRST_CELL), this.site);
    if (moved?.isUnsure) this.#doubt(0, Math.max(1, this.#order.count), index);
    return { ...column, width, fields: { [tableIdOf(home.id)]: { ...field, format, formula: moved?.text } } };
  }

  /** A column's formulas by their old slots. */
  #formulas({ blocks }: OldColumn, column: number): StoredFormula[] {
    const formulas = bySlot(blocks.map((block) => block.formulas));
    const known = new Map<string, { tokens: Token[]; steadyRow: number; steady?: MovedFormula }>();
    const move = (template: string, row: number): MovedFormula => {
      let entry = known.get(template);
      if (!entry) {
        const tokens = tokenize(template);
        known.set(template, (entry = { tokens, steadyRow: steadyFromRow(tokens) }));
      }
      const afresh = (): MovedFormula => moveFormula(entry.tokens, { ...this.site, holder: 'cell', row });
      return row < entry.steadyRow ? afresh() : (entry.steady ??= afresh());
    };
    const moved: StoredFormula[] = [];
    for (let row = 0; row < this.#order.count && formulas.length > 0; row++) {
      const slot = this.#order.slotAt(row);
      const formula = formulas[slot];
      if (formula?.saved) {
        // Its text has its file's addresses and is never computed, so it goes on reading the same.
        const template = withAreasWritten(tokenize(formula.template, { row: row + this.#shift, column }));
        moved[slot] = { ...formula, template };
      } else if (formula) {
        const { text, isUnsure } = move(formula.template, row);
        moved[slot] = text === formula.template ? formula : { ...formula, template: text };
        if (isUnsure) this.#doubt(row, row + 1, column);
      }
    }
    return moved;
  }

  #doubt(oldTop: number, oldBottom: number, left: number): void {
    const [top, bottom, last] = [oldTop + this.#shift, oldBottom + this.#shift, this.#unsureAreas.at(-1)];
    const continues = last?.left === left && last.bottom === top;
    if (continues) this.#unsureAreas.pop();
    this.#unsureAreas.push({ top: continues ? last.top : top, bottom, left, right: left + 1 });
  }

  #object({ sourceId, ...object }: OldSheet['objects'][number]): StoredSheet['objects'][number] {
    const { book, home } = this.site;
    const source = book.workbook.sheets.find(({ id }) => id === sourceId) ?? home;
    const moved = this.#withMovedFormulas(object, { ...this.site, home: source }, `a ${object.kind}`);
    return { ...moved, tableId: tableIdOf(sourceId ?? home.id) };
  }

  #withMovedFormulas<Holder extends object>(holder: Holder, site: Site, what: string): Holder {
    return withRecordFormulas(holder, (formula) => {
      const { text, isUnsure } = moveFormula(tokenize(formula, FIRST_CELL), site);
      if (isUnsure) this.#unsureThings.add(what);
      return text;
    });
  }
}

/** The same workbook in format 2, and notes on the cells whose results may differ. */
export function migrate(json: unknown): { stored: StoredWorkbook; notes: Note[] } {
  const book = new OldBook(checkStored(oldWorkbook, json));
  const { title, activeSheet, names, sheets } = book.workbook;
  const [headed, styles] = [headedSheets(book), new StyleList<object>()];
  const migrations = sheets.map(
    (home) => new SheetMigration({ book, headed, home, holder: 'records', row: 0 }, styles),
  );
  const nameSite: Site = { book, headed, home: book.homeOfNames, holder: 'name', row: 0 };
  const stored: StoredWorkbook = {
    format: FORMAT,
    version: 2,
    title,
    activeSheet,
    names: names.map((name) => ({ ...name, formula: moveFormula(tokenize(name.formula, FIRST_CELL), nameSite).text })),
    settings: {},
    sheets: migrations.map((migration) => migration.sheet()),
    views: migrations.map((migration) => migration.views()),
    styles: styles.styles as StoredWorkbook['styles'],
  };
  return { stored, notes: migrations.flatMap((migration) => migration.notes()) };
}
