import type { Layout } from '../../store/patches/layout.js';
import type { FormulaHoldingPatch, Patch } from '../../store/patches/patch.js';
import { shiftsBetween } from '../../store/patches/shift-log.js';
import type { Slots } from '../../store/rows/slots.js';
import type { CellFormula, Field, Sheet, SheetColumn, SheetObject } from '../../store/workbook.js';
import { rowsToEdge } from './cell-move.js';
import { cellHolder, columnHolder, followName, followObject } from './holders.js';
import { Relayout, type SheetChange } from './relayout.js';
import { formulaRenewer, rewriteText, rewriterOf } from './rewriter.js';

type Formulas = readonly (CellFormula | undefined)[];

/** Rewrites what one sheet holds. What has no place in both layouts is left as it is. */
class SheetTranslator {
  constructor(
    readonly relayout: Relayout,
    readonly change: SheetChange,
  ) {}

  cells(columnKey: string, slots: Slots, formulas: Formulas): Formulas {
    const { relayout, change } = this;
    const [column, renew] = [change.old.columnKeys.indexOf(columnKey), formulaRenewer()];
    let last: { formula: CellFormula; top: number; bottom: number; translated: CellFormula } | undefined;
    return formulas.map((formula, i) => {
      const row = formula && column >= 0 ? change.old.order.rowOf(slots[i]) : -1;
      if (!formula || row < 0) return formula;
      if (last?.formula === formula && row >= last.top && row < last.bottom) return last.translated;
      const holder = cellHolder(relayout, change, { row, column });
      if (!holder) return formula;
      const { text, rowCount } = rewriterOf(formula).rewrite(relayout, holder);
      const bottom = row + Math.min(rowCount, rowsToEdge(change.move.edges, row));
      last = { formula, top: row, bottom, translated: renew(formula, text) };
      return last.translated;
    });
  }

  field<F extends Partial<Field>>(columnKey: string, tableId: string, field: F): F {
    const holder = columnHolder(this.change, tableId, this.change.old.columnKeys.indexOf(columnKey));
    if (!holder || field.formula === undefined) return field;
    return { ...field, formula: rewriteText(this.relayout, holder, field.formula) };
  }

  column(column: SheetColumn): SheetColumn {
    const [{ key, formulas }, slots] = [column, column.formulas.slots()];
    const fields = Object.entries(column.fields).map(([id, field]) => [id, this.field(key, id, field)] as const);
    const translated = this.cells(key, slots, formulas.gather(slots));
    return { ...column, fields: Object.fromEntries(fields), formulas: formulas.with(slots, translated) };
  }

  /** None if its last range is gone. */
  object(object: SheetObject): SheetObject | undefined {
    return followObject(this.relayout, this.change, object).get(this.change.old.id);
  }
}

/** A sheet whose formulas and objects were written for the layout that `relayout` starts from. */
export function translateSheet(relayout: Relayout, sheet: Sheet): Sheet {
  const translator = translatorFor(relayout, sheet.id);
  if (!translator) return sheet;
  const columns = sheet.columns.map((column) => translator.column(column));
  return { ...sheet, columns, objects: sheet.objects.flatMap((object) => translator.object(object) ?? []) };
}

function translatorFor(relayout: Relayout, sheetId: string): SheetTranslator | undefined {
  const home = relayout.from.find(({ id }) => id === sheetId);
  const change = home && relayout.changeOf(home);
  return change && new SheetTranslator(relayout, change);
}

/** The way between two layouts: through each shift that lies between them, and the changes of whole lines around those. */
function stagesBetween(from: Layout, to: Layout): Relayout[] {
  const stages: Relayout[] = [];
  let reached = from;
  const advance = (next: Layout, cause?: Patch): void => {
    stages.push(new Relayout(reached, next, cause));
    reached = next;
  };
  from.forEach((sheet, index) => {
    for (const { patch, before, after } of shiftsBetween(sheet, to.find(({ id }) => id === sheet.id) ?? sheet)) {
      advance(reached.with(index, before));
      advance(reached.with(index, after), patch);
    }
  });
  advance(to);
  return stages;
}

/** By the layout that they lead to. The patches of one step mostly start from the same one. */
const latestStages = new WeakMap<Layout, Relayout[]>();

/** The patch with its formulas, which were written for the layout `from`, pointing at the same cells in `to`. */
export function translate(patch: FormulaHoldingPatch, from: Layout, to: Layout): FormulaHoldingPatch {
  let stages = latestStages.get(to);
  if (stages?.[0].from !== from) latestStages.set(to, (stages = stagesBetween(from, to)));
  return stages.reduce(translateOnce, patch);
}

function translateOnce(patch: FormulaHoldingPatch, relayout: Relayout): FormulaHoldingPatch {
  if (patch.kind === 'name') {
    const { definition } = patch;
    const formula = definition && followName(relayout, definition);
    return { ...patch, definition: definition && formula !== undefined ? { ...definition, formula } : undefined };
  }
  const translator = translatorFor(relayout, patch.sheetId);
  if (!translator) return patch;
  switch (patch.kind) {
    case 'formulas':
      return { ...patch, formulas: translator.cells(patch.columnKey, patch.slots, patch.formulas) };
    case 'addColumns':
      return { ...patch, columns: patch.columns.map((column) => translator.column(column)) };
    case 'field':
      return { ...patch, field: patch.field && translator.field(patch.columnKey, patch.tableId, patch.field) };
    case 'updateField':
      return { ...patch, changes: translator.field(patch.columnKey, patch.tableId, patch.changes) };
    case 'object':
      return { ...patch, object: patch.object && translator.object(patch.object) };
    case 'addSheet':
      return { ...patch, sheet: translateSheet(relayout, patch.sheet) };
  }
}
