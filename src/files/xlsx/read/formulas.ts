import { fileFormulaMaker, foreignFormulaTest, type FormulaMaker } from '../../../formula/cell-formula.js';
import type { Anchor } from '../../../formula/syntax/area-reference.js';
import { slotRange } from '../../../store/rows/slots.js';
import { repeatCell } from '../../../store/vectors/cells.js';
import type { CellFormula, Sheet, SheetColumn, Workbook } from '../../../store/workbook.js';
import { cellAddress, parseArea } from '../../../values/address.js';
import { countOf } from '../../../values/names.js';
import { listOf } from '../../notes.js';
import type { Note } from '../../types.js';
import { fromFile, type IsDefined } from '../formulas/spelling.js';
import { fromFileText } from '../package/text.js';
import { flagOf } from '../package/xml.js';
import { defined, ifSet, remembered } from '../plain.js';

/** A cell's `f` element. */
export interface FormulaElement {
  readonly attributes: Readonly<Record<string, string>>;
  readonly text: string;
}

function dataTableText({ attributes }: FormulaElement): string {
  const input = (number: number): string =>
    flagOf({ attributes }, `del${number}`) ? '#REF!' : (attributes[`r${number}`] ?? '#REF!');
  if (flagOf({ attributes }, 'dt2D')) return `TABLE(${input(1)},${input(2)})`;
  return flagOf({ attributes }, 'dtr') ? `TABLE(${input(1)},)` : `TABLE(,${input(1)})`;
}

/** Turns the formulas of one worksheet into templates. */
export class FormulaReader {
  readonly #plain = fileFormulaMaker({ isLegacy: true });
  readonly #makers = new Map<string, FormulaMaker>();
  readonly #shared = new Map<string, CellFormula>();
  readonly #spelled = new Map<CellFormula, CellFormula>();

  constructor(private readonly isDefined: IsDefined) {}

  /** `isDynamic` tells an array formula that spills from one of a fixed size. */
  read(element: FormulaElement, { row, column }: Anchor, isDynamic: boolean): CellFormula | undefined {
    const { t: type, si: share, ref } = element.attributes;
    const isDataTable = type === 'dataTable';
    const text = isDataTable ? dataTableText(element) : fromFileText(element.text);
    if (text === '') return type === 'shared' ? this.#shared.get(share) : undefined;
    let make = this.#plain;
    if (type === 'array' || isDataTable) {
      const { bottom = row + 1, right = column + 1 } = parseArea(ref ?? '') ?? {};
      const lengthOf = (count: number): number => (Number.isFinite(count) ? Math.max(1, count) : 1);
      const array = { height: lengthOf(bottom - row), width: lengthOf(right - column) };
      const marks = defined({ isDynamicArray: ifSet(isDynamic), isAlwaysCalculated: ifSet(flagOf(element, 'ca')) });
      const kind = { array, ...(isDataTable ? { isDataTable } : marks) };
      make = remembered(this.#makers, JSON.stringify(kind), () => fileFormulaMaker(kind));
    }
    const formula = this.#spell(make(text, row, column));
    if (type === 'shared') this.#shared.set(share, formula);
    return formula;
  }

  #spell(formula: CellFormula): CellFormula {
    return remembered(this.#spelled, formula, () => {
      const { text, isVerbatim } = fromFile(formula.template, this.isDefined);
      return { ...formula, template: text, ...(isVerbatim && { isVerbatim }) };
    });
  }
}

function withoutResults(column: SheetColumn, top: number, bottom: number): SheetColumn {
  const slots = slotRange(top, bottom);
  const input = column.input.with(slots, repeatCell(null, slots.length));
  return { ...column, input };
}

/**
 * Makes the formulas of a sheet live, whose `input` still holds their saved results. One that needs another file or an
 * unknown function keeps its result, and so do the other cells of its array.
 */
export async function enliven(
  sheet: Sheet,
  workbook: Workbook,
  pause: () => Promise<void>,
): Promise<{ sheet: Sheet; notes: Note[] }> {
  const isForeign = foreignFormulaTest({ workbook, sheet });
  const columns = [...sheet.columns];
  const frozen: string[] = [];
  const spilling = new Map<CellFormula, CellFormula>();
  const spills = [];
  for (const [left, { formulas, values, key }] of sheet.columns.entries()) {
    if (formulas.size === 0) continue;
    const slots = formulas.slots();
    const verdicts = new Map<CellFormula, boolean>();
    const live = formulas.gather(slots) as CellFormula[];
    for (const [index, formula] of live.entries()) {
      const row = slots[index];
      if (index % 256 === 0) await pause();
      if (remembered(verdicts, formula, () => isForeign(formula, row, left))) {
        live[index] = { ...formula, saved: { value: values.get(row) } };
        frozen.push(cellAddress(row, left));
        continue;
      }
      const { array, ...unsized } = formula;
      if (!array) continue;
      if (formula.isDynamicArray) live[index] = remembered(spilling, formula, () => unsized);
      if (array.height * array.width === 1) continue;
      const bottom = Math.min(row + array.height, sheet.order.count);
      const right = Math.min(left + array.width, columns.length);
      for (let at = left; at < right; at++) columns[at] = withoutResults(columns[at], row, bottom);
      spills.push({ columnKey: key, slot: row, height: bottom - row, width: right - left, isBlocked: false });
    }
    const input = columns[left].input.with(slots, repeatCell(null, slots.length));
    columns[left] = { ...columns[left], input, formulas: formulas.with(slots, live) };
  }
  const cause = 'need another file or a function that is unknown here';
  const message = `Formulas that ${cause} keep their saved values, in ${countOf(frozen.length, 'cell')}: ${listOf(frozen, String)}.`;
  const notes: Note[] = frozen.length > 0 ? [{ kind: 'saved_value', sheet: sheet.name, message }] : [];
  return { sheet: { ...sheet, columns, spills }, notes };
}
