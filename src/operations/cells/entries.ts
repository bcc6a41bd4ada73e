import { STEP, atOnce, type Sliced } from '../../base/slices.js';
import type { Edit } from '../../store/edit.js';
import { setFormulas } from '../../store/edits.js';
import type { CellStyle } from '../../store/looks/style.js';
import { columnByKey } from '../../store/lookup.js';
import { SlotList, pickSlots, type Slots } from '../../store/rows/slots.js';
import { CellsBuilder, pickCells } from '../../store/vectors/cells.js';
import type { CellFormula, Sheet, SheetColumn } from '../../store/workbook.js';
import { Formatted } from '../../values/reading/formatted.js';
import type { Scalar } from '../../values/scalar.js';
import { DateEntry, formatAsDates, rulesOf, type CellRules } from './cell-rules.js';
import { NumberFormats } from './number-formats.js';
import { writingValues } from './write-values.js';

/** What goes into a cell. */
export type Entry = Scalar | DateEntry | Formatted | CellFormula;

export function isFormula(entry: Entry): entry is CellFormula {
  return typeof entry === 'object' && entry !== null && 'template' in entry;
}

const isSameFormula = (a: CellFormula, b?: CellFormula): boolean =>
  a.template === b?.template && a.isLegacy === b.isLegacy && a.array === b.array;

/** Some cells of one column of a sheet. */
export interface ColumnTarget {
  readonly sheet: Sheet;
  readonly column: SheetColumn;
  readonly slots: Slots;
}

/** Enters `entryAt(i)` in `slots[i]`, leaving out the cells that hold it already and those for which there is none. */
export function* writingEntries(
  edit: Edit,
  { sheet, column: { key: columnKey }, slots }: ColumnTarget,
  entryAt: (index: number, rules: CellRules) => Entry | undefined,
): Sliced<void> {
  const sheetId = sheet.id;
  const rulesAt = rulesOf(edit.sheet(sheetId), { key: columnKey });
  const column = columnByKey(edit.sheet(sheetId), columnKey) as SheetColumn;
  const cells = new CellsBuilder(slots.length);
  const [valueIndexes, formulaSlots, dateSlots] = [new SlotList(), new SlotList(), new SlotList()];
  const formulas: CellFormula[] = [];
  const formats = new NumberFormats();
  const entered = new SlotList();
  for (let i = 0; i < slots.length; i++) {
    if (i > 0 && i % STEP === 0) yield;
    const entry = entryAt(i, rulesAt(slots[i]));
    if (entry === undefined) continue;
    entered.push(slots[i]);
    if (!isFormula(entry)) {
      if (entry instanceof DateEntry) dateSlots.push(slots[i]);
      if (entry instanceof Formatted) formats.set(slots[i], entry.format);
      cells.set(i, entry instanceof DateEntry ? entry.serial : entry instanceof Formatted ? entry.value : entry);
      valueIndexes.push(i);
    } else if (!isSameFormula(entry, column.formulas.get(slots[i]))) {
      formulas.push(entry);
      formulaSlots.push(slots[i]);
    }
  }
  const indexes = valueIndexes.finish();
  edit.entered.push({ sheetId, columnKey, slots: entered.finish() });
  yield* writingValues(edit, sheetId, column, pickSlots(slots, indexes), pickCells(cells, indexes));
  if (formulas.length > 0) setFormulas(edit, { sheetId, columnKey, slots: formulaSlots.finish() }, formulas);
  formatAsDates(edit, { sheetId, columnKey, slots: dateSlots.finish() });
  formats.applyTo(edit, sheetId, columnKey);
}

export const writeEntries = atOnce(writingEntries);

/** On a protected sheet, what is pasted or cut neither locks a cell nor unlocks it. */
function withLockOf(old: CellStyle | undefined, style: CellStyle | undefined): CellStyle | undefined {
  if (style?.locked === old?.locked) return style;
  const { locked: _, ...rest } = style ?? {};
  return old?.locked === undefined ? rest : { ...rest, locked: old.locked };
}

/** Gives `slots[i]` the style `styleOf(i)` for its own. */
export function* writingStyles(
  edit: Edit,
  { sheet, column: { key: columnKey }, slots }: ColumnTarget,
  styleOf: (index: number, rules: CellRules) => CellStyle | undefined,
): Sliced<void> {
  if (slots.length === 0) return;
  const rulesAt = rulesOf(edit.sheet(sheet.id), { key: columnKey });
  const [changed, styles] = [new SlotList(), new Array<CellStyle | undefined>()];
  for (let i = 0; i < slots.length; i++) {
    if (i > 0 && i % STEP === 0) yield;
    const rules = rulesAt(slots[i]);
    const style = sheet.settings.protection
      ? withLockOf(rules.column.styles.get(slots[i]), styleOf(i, rules))
      : styleOf(i, rules);
    if (style === rules.column.styles.get(slots[i])) continue;
    changed.push(slots[i]);
    styles.push(style);
  }
  edit.apply({ kind: 'styles', sheetId: sheet.id, columnKey, slots: changed.finish(), styles });
}

export const writeStyles = atOnce(writingStyles);
