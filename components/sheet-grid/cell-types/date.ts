import { html, render } from 'lit';
import { serialFromIso } from '../../../src/values/dates.js';
import type { CellStrings } from '../cell-strings.js';
import { create } from '../dom.js';
import type { CellType } from './cell-type.js';

/** A date is typed, or picked with the browser's calendar. */
export const dateType = (strings: CellStrings): CellType => ({
  keepsTextField: true,
  edit(cell) {
    const input = Object.assign(create('input', 'sg-date'), { type: 'date', tabIndex: -1, ariaHidden: 'true' });
    const isoEntry = (): string => (serialFromIso(cell.entry) === undefined ? '' : cell.entry);
    const show = (): void => {
      input.value = isoEntry().slice(0, 10);
      input.showPicker();
    };
    input.addEventListener('change', () => input.value && cell.commit(input.value + isoEntry().slice(10)));
    const picker = create('span', '');
    render(
      html`<button
          class="sg-pick"
          tabindex="-1"
          aria-label=${strings.pickDate}
          @mousedown=${(event: Event) => event.preventDefault()}
          @click=${show}
        >
          <svg viewBox="0 0 16 16" aria-hidden="true">
            <path d="M2.5 4h11v9.5h-11zM2.5 7h11M5.5 2.5V5M10.5 2.5V5" />
          </svg></button
        >${input}`,
      picker,
    );
    return picker;
  },
});
