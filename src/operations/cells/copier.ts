import { fail } from '../../base/failure.js';
import { cellFormulaMaker } from '../../formula/cell-formula.js';
import { formulaText } from '../../formula/syntax/template.js';
import { numberFormatAt } from '../../store/cell-style.js';
import type { CellStyle } from '../../store/looks/style.js';
import { SlotSet, type Slot } from '../../store/rows/slots.js';
import { sheetIndexOfColumn } from '../../store/tables/table.js';
import type { CellFormula, Sheet, SheetColumn } from '../../store/workbook.js';
import { toScalar, toValue } from '../../values/convert.js';
import { ERRORS, isDateType, type Scalar } from '../../values/scalar.js';
import type { Context } from '../define.js';
import { plainDateFormat, type CellRules } from './cell-rules.js';
import type { SheetCells } from './targets.js';

/** By column key, the cells that the formulas among some cells spill into. */
function spilledBy({ sheet, slots, columns }: SheetCells): Map<string, SlotSet> {
  const spilled = new Map(columns.map(({ key }) => [key, new SlotSet()]));
  const rows = SlotSet.of(slots);
  for (const { columnKey, slot, height, width, isBlocked } of sheet.spills) {
    if (isBlocked || !spilled.has(columnKey) || !rows.has(slot)) continue;
    const [top, left] = [sheet.order.rowOf(slot), sheetIndexOfColumn(sheet, { key: columnKey })];
    for (const { key } of sheet.columns.slice(left, left + width))
      spilled.get(key)?.addAll(sheet.order.slotsBetween(top, top + height));
  }
  return spilled;
}

/** A value of one cell as another holds it. */
export function converted(value: Scalar, { column: from }: CellRules, { column: to, isTyped }: CellRules): Scalar {
  const isAlike = from.type === to.type && from.zone === to.zone;
  return !isTyped || isAlike ? value : toScalar(toValue(value, from.type, from.zone), to.type, to.zone);
}

/** Reads cells of a sheet as they would be if copied to other cells. References shift by themselves. */
export class Copier {
  readonly #context: Context;
  readonly #sheet: Sheet;
  readonly #formulas = new Map<CellFormula, CellFormula>();
  readonly #styles = new Map<CellStyle | string, Map<CellStyle | undefined, CellStyle>>();
  readonly #spilled: Map<string, SlotSet>;

  constructor(context: Context, source: SheetCells) {
    this.#context = context;
    this.#sheet = source.sheet;
    this.#spilled = spilledBy(source);
  }

  entry(from: CellRules, slot: Slot, to: CellRules): Scalar | CellFormula {
    const value = this.value(from, slot, to);
    const formula = from.column.formulas.get(slot);
    if (formula && !formula.saved) return this.#context.byAgent ? this.#asAgents(formula, from.column, slot) : formula;
    // The formula's copy spills again, and a copy of what it showed would block it.
    return !formula && this.#spilled.get(from.column.key)?.has(slot) ? null : value;
  }

  /** What the cell holds, or what its formula gives. */
  value(from: CellRules, slot: Slot, to: CellRules): Scalar {
    const value = from.column.values.get(slot);
    if (value === ERRORS.denied)
      fail('denied', 'The range holds private cells, which agents can’t copy. Leave them out.');
    return converted(value, from, to);
  }

  /**
   * The cell's own style, over its row's. Outside a declared table both lie over its column's, if the copy's has another.
   * A number also takes its column's format, or a date's, to where no type gives it one.
   */
  style({ column: from }: CellRules, slot: Slot, { column: to, isTyped }: CellRules): CellStyle | undefined {
    const inRow = this.#over(this.#sheet.rowFormats.get(slot)?.style, from.styles.get(slot));
    const own = this.#over(isTyped || from.style === to.style ? undefined : from.style, inRow);
    if ((isTyped && to.type !== 'any') || typeof from.values.get(slot) !== 'number') return own;
    const isDate = isDateType(from.type) && !isTyped;
    const numberFormat = numberFormatAt(from, slot) ?? (isDate && plainDateFormat(from.type === 'datetime'));
    if (!numberFormat || numberFormat === (own?.numberFormat ?? to.format)) return own;
    return this.#shared(numberFormat, own, () => ({ ...own, numberFormat }));
  }

  #over(under: CellStyle | undefined, own: CellStyle | undefined): CellStyle | undefined {
    return under ? this.#shared(under, own, () => ({ ...under, ...own })) : own;
  }

  /** One object for all the cells whose styles are made of the same two parts. */
  #shared(part: CellStyle | string, own: CellStyle | undefined, make: () => CellStyle): CellStyle | undefined {
    const known = this.#styles.get(part) ?? new Map<CellStyle | undefined, CellStyle>();
    this.#styles.set(part, known.has(own) ? known : known.set(own, make()));
    return known.get(own);
  }

  /** A person's formula may read private cells, so an agent's copy of it has to be the agent's own. */
  #asAgents(formula: CellFormula, column: SheetColumn, slot: Slot): CellFormula {
    let copy = this.#formulas.get(formula);
    if (copy) return copy;
    const sheet = this.#sheet;
    const [row, index] = [sheet.order.rowOf(slot), sheetIndexOfColumn(sheet, column)];
    const make = cellFormulaMaker({ workbook: this.#context.workbook, sheet, byAgent: true });
    this.#formulas.set(formula, (copy = { ...formula, ...make(formulaText(formula, row, index), row, index) }));
    return copy;
  }
}
