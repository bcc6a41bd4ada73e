import { fail } from '../../base/failure.js';
import { cellFormulaMaker, formulaText } from '../../formula/cell-formula.js';
import { numberFormatAt } from '../../store/cell-style.js';
import { setFormulas } from '../../store/edits.js';
import { SlotList, SlotSet, indexesWhere, pickSlots, type Slot, type Slots } from '../../store/rows/slots.js';
import type { Column } from '../../store/tables/table.js';
import { CellsBuilder, pickCells } from '../../store/vectors/cells.js';
import type { CellFormula, CellStyle, Sheet } from '../../store/workbook.js';
import { toScalar, toValue } from '../../values/convert.js';
import { ERRORS, type Scalar } from '../../values/scalar.js';
import type { WriteContext } from '../define.js';
import type { TargetArea } from './targets.js';
import { writeValues } from './write-values.js';

/** What goes into a cell. */
export type Entry = Scalar | CellFormula;

export function isFormula(entry: Entry): entry is CellFormula {
  return typeof entry === 'object' && entry !== null && 'template' in entry;
}

/** Checks a formula as the caller's, written in a given cell of the call's sheet. */
export function formulaIn(context: WriteContext, text: string, slot: Slot, { id }: Column): CellFormula {
  const { edit, byAgent } = context;
  const sheet = edit.sheet(context.sheet.id);
  const column = sheet.columns.findIndex((other) => other.id === id);
  return cellFormulaMaker({ workbook: edit.workbook, sheet, byAgent })(text, sheet.order.rowOf(slot), column);
}

/** Enters `entryAt(i)` in `slots[i]`, leaving out the cells that hold it already. */
export function writeEntries(
  context: WriteContext,
  column: Column,
  slots: Slots,
  entryAt: (index: number) => Entry,
): void {
  const { edit, sheet } = context;
  const cells = new CellsBuilder(slots.length);
  const [valueIndexes, formulaSlots] = [new SlotList(), new SlotList()];
  const formulas: CellFormula[] = [];
  for (let i = 0; i < slots.length; i++) {
    const entry = entryAt(i);
    if (!isFormula(entry)) {
      cells.set(i, entry);
      valueIndexes.push(i);
    } else if (entry.template !== column.formulas.get(slots[i])?.template) {
      formulas.push(entry);
      formulaSlots.push(slots[i]);
    }
  }
  const indexes = valueIndexes.finish();
  writeValues(edit, sheet.id, column, pickSlots(slots, indexes), pickCells(cells, indexes));
  if (formulas.length > 0)
    setFormulas(edit, { sheetId: sheet.id, columnId: column.id, slots: formulaSlots.finish() }, formulas);
}

/** Gives `slots[i]` the style `styleOf(i)` for its own. */
export function writeStyles(
  context: Pick<WriteContext, 'edit' | 'sheet'>,
  column: Column,
  slots: Slots,
  styleOf: (index: number) => CellStyle | undefined,
): void {
  const changed = indexesWhere(slots, (slot, i) => column.styles.get(slot) !== styleOf(i));
  if (changed.length === 0) return;
  const styles = Array.from(changed, (i) => styleOf(i));
  context.edit.apply({
    kind: 'styles',
    sheetId: context.sheet.id,
    columnId: column.id,
    slots: pickSlots(slots, changed),
    styles,
  });
}

/** By column id, the cells that the formulas among some cells spill into. */
function spilledBy({ spills, columns, order }: Sheet, source: TargetArea): Map<string, SlotSet> {
  const spilled = new Map(columns.map(({ id }) => [id, new SlotSet()]));
  const [rows, ids] = [SlotSet.of(source.slots), new Set(source.columns.map(({ id }) => id))];
  for (const { columnId, slot, height, width, isBlocked } of spills) {
    if (isBlocked || !ids.has(columnId) || !rows.has(slot)) continue;
    const [top, left] = [order.rowOf(slot), columns.findIndex(({ id }) => id === columnId)];
    for (const { id } of columns.slice(left, left + width))
      spilled.get(id)?.addAll(order.slots.subarray(top, top + height));
  }
  return spilled;
}

/** Reads cells of a sheet as they would be if copied to another column. References shift by themselves. */
export class Copier {
  readonly #context: WriteContext;
  readonly #sheet: Sheet;
  readonly #formulas = new Map<CellFormula, CellFormula>();
  readonly #styles = new Map<Column, Map<CellStyle | undefined, CellStyle>>();
  readonly #spilled: Map<string, SlotSet>;

  constructor(context: WriteContext, sheet: Sheet, source: TargetArea) {
    this.#context = context;
    this.#sheet = sheet;
    this.#spilled = spilledBy(sheet, source);
  }

  entry(from: Column, slot: Slot, to: Column): Entry {
    const value = from.values.get(slot);
    if (value === ERRORS.denied)
      fail('denied', 'The range holds private cells, which agents can’t copy. Leave them out.');
    const formula = from.formulas.get(slot);
    if (formula && !formula.saved) return this.#context.byAgent ? this.#asAgents(formula, from, slot) : formula;
    // The formula's copy spills again, and a copy of what it showed would block it.
    if (!formula && this.#spilled.get(from.id)?.has(slot)) return null;
    return from.type === to.type ? value : toScalar(toValue(value, from.type), to.type);
  }

  /** The cell's own style. A number also takes its column's format to a column that has no type to give it one. */
  style(from: Column, slot: Slot, to: Column): CellStyle | undefined {
    const own = from.styles.get(slot);
    if (to.type !== 'any' || to.id === from.id || typeof from.values.get(slot) !== 'number') return own;
    const known = this.#styles.get(from) ?? new Map<CellStyle | undefined, CellStyle>();
    const numberFormat = numberFormatAt(from, slot);
    if (!numberFormat) return own;
    this.#styles.set(from, known.has(own) ? known : known.set(own, { ...own, numberFormat }));
    return known.get(own);
  }

  /** The A1 text of a cell's formula. */
  textOf(formula: CellFormula, column: Column, slot: Slot): string {
    return formulaText(
      formula,
      this.#sheet.order.rowOf(slot),
      this.#sheet.columns.findIndex(({ id }) => id === column.id),
    );
  }

  /** A person's formula may read private cells, so an agent's copy of it has to be the agent's own. */
  #asAgents(formula: CellFormula, column: Column, slot: Slot): CellFormula {
    const sheet = this.#sheet;
    const make = (): CellFormula =>
      cellFormulaMaker({ workbook: this.#context.workbook, sheet, byAgent: true })(
        this.textOf(formula, column, slot),
        sheet.order.rowOf(slot),
        sheet.columns.findIndex(({ id }) => id === column.id),
      );
    const copy = this.#formulas.get(formula) ?? make();
    this.#formulas.set(formula, copy);
    return copy;
  }
}
