import { tokenTypes } from '@borgar/fx';
import { Failure } from '../../base/failure.js';
import { cellFormulaMaker } from '../../formula/cell-formula.js';
import { startLoading } from '../../formula/functions/loading.js';
import { calculateAll } from '../../formula/recalculate.js';
import type { Slot } from '../../store/rows/slots.js';
import type { Column } from '../../store/tables/table.js';
import type { CellFormula, Sheet, Workbook } from '../../store/workbook.js';
import { cellAddress, parseArea } from '../../values/address.js';
import { countOf } from '../../values/names.js';
import { ERRORS, isError, type Scalar } from '../../values/scalar.js';
import { listOf } from '../notes.js';
import type { Note } from '../types.js';
import type { FileFormula } from './cell-xml.js';
import { textAt, tokensOf, type FormulaPlacer, type PlacedSheet } from './place-formula.js';

/** A cell with a formula, on its way into the grid. */
interface Entry {
  readonly slot: Slot;
  readonly column: number;
  readonly source: FileFormula;
  readonly isDoubtful: boolean;
  /** Absent if the cell is to keep its saved value. */
  live?: CellFormula;
}

/** Waits for the functions that the formulas call, so that their results can be checked at once. */
async function loadFunctions(sheets: readonly PlacedSheet[]): Promise<void> {
  const names = new Set<string>();
  for (const column of sheets.flatMap(({ file }) => file.columns)) {
    for (const formula of new Set(column?.formulas.values())) {
      for (const [, name] of formula.text.matchAll(/(?:_xl\w+\.)*([A-Za-z][\w.]*)\(/g)) names.add(name.toUpperCase());
    }
  }
  await Promise.all([...names].map(async (name) => startLoading(name)?.ready));
}

async function entriesOf(
  placed: PlacedSheet,
  make: ReturnType<typeof cellFormulaMaker>,
  placer: FormulaPlacer,
  pause: () => Promise<void>,
): Promise<Entry[]> {
  const { rows, columns } = placed.placement;
  const entries: Entry[] = [];
  for (const [column, at] of columns.kept.entries()) {
    for (const [row, source] of placed.file.columns[at]?.formulas ?? []) {
      const slot = rows.from(row);
      if (rows.kept[slot] !== row) continue;
      const formula = placer.place(source, { sheet: placed, row, column: at });
      const entry: Entry = { slot, column, source, isDoubtful: formula?.isDoubtful ?? false };
      try {
        entry.live = formula && make(formula.text, slot, column);
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
      }
      if (entries.push(entry) % 512 === 0) await pause();
    }
  }
  return entries;
}

/** The sheet with formulas in place of their saved values. Those of an array's other cells go too, so that it can spill. */
function withFormulas(sheet: Sheet, { placement: { rows, columns } }: PlacedSheet, entries: readonly Entry[]): Sheet {
  const inputs = sheet.columns.map(({ input }) => input.write());
  const byColumn = sheet.columns.map(() => ({ slots: [] as Slot[], formulas: [] as CellFormula[] }));
  for (const { slot, column, source, live } of entries) {
    const value = sheet.columns[column].input.get(slot);
    byColumn[column].slots.push(slot);
    byColumn[column].formulas.push(
      live ?? { template: textAt(source, rows.kept[slot], columns.kept[column]), saved: { value } },
    );
    inputs[column].set(slot, null);
    const area = live && source.arrayRange ? parseArea(source.arrayRange) : undefined;
    if (!area) continue;
    const bottom = Math.min(rows.from(area.bottom), rows.kept.length);
    for (const input of inputs.slice(column, columns.from(area.right)))
      for (let row = slot; row < bottom; row++) input.set(row, null);
  }
  const withOwn = (column: Column, at: number): Column => {
    const input = inputs[at].finish();
    const { slots, formulas } = byColumn[at];
    return { ...column, input, values: input, formulas: column.formulas.with(Uint32Array.from(slots), formulas) };
  };
  return { ...sheet, columns: sheet.columns.map(withOwn) };
}

function isSame(saved: Scalar, computed: Scalar): boolean {
  if (typeof saved === 'number' && typeof computed === 'number')
    return Math.abs(saved - computed) <= 1e-9 * Math.max(1, Math.abs(saved));
  return isError(saved) && isError(computed) ? saved.code === computed.code : saved === computed;
}

const VOLATILE = /^(?:TODAY|NOW|RAND(?:BETWEEN|ARRAY)?)$/i;

/** Whether the grid's result shows that the formula doesn't mean here what it meant in the file. */
function isMistranslated(
  { slot, column, source, isDoubtful }: Entry,
  saved: Sheet,
  computed: Sheet,
  spills: ReadonlySet<string>,
): boolean {
  const [before, now] = [saved, computed].map((sheet) => sheet.columns[column].values.get(slot));
  if (before === null) return false;
  // Old Excel takes one cell of a range where the grid would spill them all.
  if (!source.arrayRange && spills.has(`${saved.columns[column].id} ${slot}`)) return true;
  if (isSame(before, now)) return false;
  if (isError(now) && [ERRORS.name.code, ERRORS.cycle.code].includes(now.code)) return true;
  return (
    isDoubtful && !tokensOf(source).some(({ type, value }) => type === tokenTypes.FUNCTION && VOLATILE.test(value))
  );
}

function savedNotes(sheet: Sheet, entries: readonly Entry[]): Note[] {
  const cells = entries.filter(({ live }) => !live).map(({ slot, column }) => cellAddress(slot, column));
  if (cells.length === 0) return [];
  const cause = 'A formula does so if it points at a header, a title or another file, or uses an unknown function.';
  return [
    {
      kind: 'saved_value',
      sheet: sheet.name,
      message: `${countOf(cells.length, 'formula')} will show the saved value and not update: ${listOf(cells, String)}. ${cause}`,
    },
  ];
}

/**
 * Puts the file's formulas into a workbook that holds their saved values. One that can't be computed here, or that
 * would come out differently now that the header takes no row, keeps its saved value and is marked.
 */
export async function addFormulas(
  values: Workbook,
  placed: readonly PlacedSheet[],
  placer: FormulaPlacer,
  pause: () => Promise<void>,
): Promise<{ sheets: readonly Sheet[]; notes: Note[] }> {
  await loadFunctions(placed);
  const entries: Entry[][] = [];
  for (const [at, sheet] of values.sheets.entries()) {
    entries.push(await entriesOf(placed[at], cellFormulaMaker({ workbook: values, sheet }), placer, pause));
  }
  const assemble = (): Sheet[] => values.sheets.map((sheet, at) => withFormulas(sheet, placed[at], entries[at]));
  // Some libraries write 0 for every result and leave the computing to whoever opens the file.
  const wasComputed = values.sheets.some((sheet, at) =>
    entries[at].some(({ slot, column }) => sheet.columns[column].input.get(slot)),
  );
  const computed = wasComputed ? calculateAll({ ...values, sheets: assemble() }).sheets : [];
  for (const [at, sheet] of computed.entries()) {
    await pause();
    const spills = new Set(
      sheet.spills.filter(({ height, width }) => height * width > 1).map(({ columnId, slot }) => `${columnId} ${slot}`),
    );
    for (const entry of entries[at])
      if (entry.live && isMistranslated(entry, values.sheets[at], sheet, spills)) entry.live = undefined;
  }
  return { sheets: assemble(), notes: values.sheets.flatMap((sheet, at) => savedNotes(sheet, entries[at])) };
}
