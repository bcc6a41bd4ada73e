import type { Column } from '../../../src/store/tables/table.js';
import type { Value } from '../../../src/values/scalar.js';
import { create } from '../dom.js';
import type { BareGrid } from '../grid.js';
import type { CellEditor } from '../input/cell-editor.js';
import { dataCellAt } from '../ranges.js';
import type { CellType } from './cell-type.js';
import { contained, contentOf, entryOf } from './content.js';

const FOCUSABLE = 'input, select, textarea, button, [tabindex], [contenteditable]';

/** The element that a cell type makes for one edit. What it says goes to the cell editor as text, so every rule holds. */
export class ElementEditor {
  /** What goes in the editor's box. The host's element stays in the page's own DOM, where the page's styles reach it. */
  readonly content?: HTMLElement;
  readonly replacesField: boolean = false;
  readonly #element?: HTMLElement;
  readonly #open = new AbortController();

  constructor(grid: BareGrid, editor: CellEditor, column: Column, type: CellType) {
    const { screen } = grid;
    const { signal } = this.#open;
    const { slot } = (editor.state && dataCellAt(screen, editor.state.cell)) ?? {};
    const typed = editor.isTypingOver ? editor.state?.text : undefined;
    let isToldValue = false;
    const take = (value: Value): void => {
      const text = entryOf(screen, slot, column, value);
      if (!signal.aborted) editor.setText(text, text.length);
    };
    const element = contained(type, column, () =>
      type.edit?.({
        ...(slot === undefined ? { value: null, text: '', columnId: column.id } : contentOf(screen, slot, column)),
        typed,
        get entry() {
          return editor.state?.text ?? '';
        },
        setValue(value) {
          isToldValue = true;
          take(value);
        },
        commit: (value) => void (signal.aborted || editor.choose(entryOf(screen, slot, column, value))),
        cancel() {
          if (signal.aborted) return;
          editor.cancel();
          grid.focus();
        },
      }),
    );
    this.content = this.#element = element;
    if (!element) return;
    element.slot = 'editor';
    if (type.keepsTextField) return;

    this.replacesField = true;
    this.content = Object.assign(create('slot', 'sg-own'), { name: 'editor' });
    const read = (): void => {
      const { type: kind, checked, value } = element as Partial<HTMLInputElement>;
      if (!isToldValue && value !== undefined) take(kind === 'checkbox' ? checked === true : value || null);
    };
    if (typed !== undefined && !isToldValue) editor.setText(editor.activeText, 0);
    if (typed !== undefined) read();
    element.addEventListener('input', read, { signal });
    element.addEventListener('change', read, { signal });
    this.content.addEventListener('keydown', (event) => isEditorsKey(event) && editor.handleKey(event), { signal });
    const left = ({ relatedTarget }: FocusEvent): void => {
      const { activeElement } = element.getRootNode() as Document;
      const stays = [relatedTarget, activeElement].some((node) => element.contains(node as Node | null));
      if (!stays && editor.state?.field !== relatedTarget) void editor.commit();
    };
    element.addEventListener('focusout', left, { signal });
    grid.element.append(element);
  }

  focus(): void {
    const element = this.replacesField ? this.#element : undefined;
    (element?.matches(FOCUSABLE) ? element : (element?.querySelector<HTMLElement>(FOCUSABLE) ?? element))?.focus({
      preventScroll: true,
    });
  }

  close(): void {
    this.#open.abort();
    this.#element?.remove();
  }
}

/** Enter, Tab and Escape, unless the element has used them, or Enter presses a button or breaks a line there. */
function isEditorsKey({ key, defaultPrevented, target, ctrlKey, metaKey }: KeyboardEvent): boolean {
  const isOwnEnter = (target as Element).matches('button, textarea') && !ctrlKey && !metaKey;
  return !defaultPrevented && (key === 'Tab' || key === 'Escape' || (key === 'Enter' && !isOwnEnter));
}
