import type { Screen } from '../../../../src/controller/view/screen.js';
import type { ScreenCell } from '../../../../src/operations/view/selection.js';
import { isFilled } from '../../../../src/store/filled-cells.js';
import { recordTableAt } from '../../../../src/store/tables/table.js';
import { foldCase } from '../../../../src/values/compare.js';
import type { Grid } from '../../grid.js';
import { sheetRowAt, shownColumnAt } from '../../ranges.js';
import { headedBy } from '../../table-columns.js';

/** How many rows are looked through in each direction, so that a key costs the same on any sheet. */
const REACH = 5000;

/** The texts over and under a cell, as far as its table or the column's filled cells go. */
function neighbouringTexts(screen: Screen, cell: ScreenCell): Set<string> {
  const { sheet } = screen;
  const [from, column] = [sheetRowAt(screen, cell.row), shownColumnAt(screen, cell.column)];
  const texts = new Set<string>();
  if (from === undefined || !column || sheet.remote) return texts;
  for (const step of [-1, 1]) {
    for (let row = from + step; row >= 0 && row < sheet.order.count && Math.abs(row - from) <= REACH; row += step) {
      const slot = sheet.order.slotAt(row);
      if (headedBy(screen, slot, column) || !(isFilled(column, slot) || recordTableAt(sheet, column, slot))) break;
      const value = column.input.get(slot);
      if (typeof value === 'string') texts.add(value);
    }
  }
  return texts;
}

/** The one text that goes on from what was typed. Digits tell codes and numbered items apart, so they are never supplied. */
function completionOf(typed: string, texts: Set<string>): string | undefined {
  if (!/^\p{L}/u.test(typed)) return undefined;
  const start = foldCase(typed);
  const fitting = [...texts].filter((text) => foldCase(text.slice(0, typed.length)) === start);
  const rest = fitting.length === 1 ? fitting[0].slice(typed.length) : '';
  return rest.trim() === '' || /[\d\n]/.test(rest) ? undefined : fitting[0];
}

/** Completes text that is typed over a cell from its column, as Excel does. The proposed part is selected, so typing on replaces it. */
export function completeEntries(grid: Grid): void {
  /** What was typed, in its own case, and what the field was left with. */
  let last: { readonly typed: string; readonly kept: string } | undefined;
  grid.element.renderRoot.addEventListener('input', (event) => {
    const { editor, screen } = grid;
    const { state } = editor;
    const previous = last;
    last = undefined;
    if (!(event instanceof InputEvent) || event.isComposing || state?.field !== event.target) return;
    const { field, text, cell } = state;
    const added = event.inputType === 'insertText' ? (event.data ?? '') : '';
    const before = [previous, { typed: '', kept: '' }].find((known) => known && text === known.kept + added);
    if (
      !before ||
      state.column?.options ||
      state.column?.cell ||
      grid.features.all.some((feature) => feature.choicesAt?.(cell))
    )
      return;
    const typed = before.typed + added;
    const whole = (added && completionOf(typed, neighbouringTexts(screen, cell))) || typed;
    if (added) last = { typed, kept: whole.slice(0, typed.length) };
    if (whole === text) return;
    editor.setText(whole, whole.length);
    field.setSelectionRange(typed.length, whole.length);
  });
}
