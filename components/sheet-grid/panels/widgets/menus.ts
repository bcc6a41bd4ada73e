import { html, nothing, render, type TemplateResult } from 'lit';
import { create, hasCommandKey, keyOf } from '../../dom.js';
import type { Grid } from '../../grid.js';
import { icon } from './button.js';
import { ICONS } from './icons.js';
import { allowedItems, type Menu, type MenuItem } from './menu-item.js';
import { positionPopup } from './position-popup.js';
import { controlFor } from './roving-focus.js';

/** Long enough for the pointer to cross other items on its way into a submenu. */
const HOVER_DELAY = 140;

interface Level {
  readonly element: HTMLElement;
  /** The button or the item that opened it. */
  readonly opener?: HTMLElement;
}

/** Shows one menu at a time, with its submenus, in the top layer. */
export class Menus {
  readonly #grid: Grid;
  readonly #allows: (tool: string) => boolean;
  readonly #levels: Level[] = [];
  #session?: { readonly anchor: DOMRect; readonly focused: Element | null; readonly listeners: AbortController };
  #hover?: ReturnType<typeof setTimeout>;

  constructor(grid: Grid, allows: (tool: string) => boolean) {
    this.#grid = grid;
    this.#allows = allows;
  }

  /** Hangs a menu from a rectangle of the window or from a button. From the same button again, it closes the menu. */
  open(label: string, menu: Menu, from: DOMRect | HTMLElement): void {
    const { element } = this.#grid;
    const [opener, anchor] = from instanceof HTMLElement ? [from, from.getBoundingClientRect()] : [undefined, from];
    if (opener && opener === this.#levels.at(0)?.opener) return this.#dismiss();
    this.close();
    const listeners = new AbortController();
    const { signal } = listeners;
    this.#session = { anchor, listeners, focused: element.shadowRoot?.activeElement ?? null };
    // An automatic popover would be closed by the end of the very right click or long press that opened it.
    const pressed = (event: Event): void => void ((opener && event.composedPath().includes(opener)) || this.#dismiss());
    document.addEventListener('pointerdown', pressed, { signal });
    document.addEventListener('wheel', () => this.#dismiss(), { signal, passive: true });
    addEventListener('resize', () => this.#dismiss(), { signal });
    this.#push(label, menu, anchor, opener)?.querySelector<HTMLElement>('[role]')?.focus({ preventScroll: true });
  }

  /** Closes the menu, if there is one, and gives the keyboard to the cells. */
  close(): void {
    if (!this.#session) return;
    this.#session.listeners.abort();
    this.#session = undefined;
    const hadFocus = this.#levels.some(({ element }) => element.matches(':focus-within'));
    this.#popTo(0);
    if (hadFocus) this.#grid.focus();
  }

  /** Closes the menu with nothing chosen, so the focus goes back to where it was. */
  #dismiss(): void {
    const focused = this.#session?.focused;
    this.close();
    if (focused instanceof HTMLButtonElement) focused.focus({ preventScroll: true });
  }

  #push(label: string, menu: Menu, anchor: DOMRect, opener?: HTMLElement): HTMLElement | undefined {
    const sections = allowedItems(menu, this.#allows);
    if (sections.length === 0) return undefined;
    const depth = this.#levels.length;
    const element = Object.assign(create('div', 'sp-card sp-menu'), {
      popover: 'manual',
      role: 'menu',
      ariaLabel: label,
    });
    element.part.add('menu');
    element.addEventListener('keydown', (event) => this.#pressed(event, depth));
    element.addEventListener('pointerenter', () => clearTimeout(this.#hover));
    element.addEventListener('contextmenu', (event) => event.preventDefault());
    for (const type of ['pointerdown', 'wheel'])
      element.addEventListener(type, (event) => event.stopPropagation(), { passive: true });
    const lines = sections.map((items, i) => [
      i > 0 ? html`<hr />` : nothing,
      items.map((item) => this.#line(item, depth)),
    ]);
    render(lines, element);
    this.#levels.push({ element, opener });
    if (opener) opener.ariaExpanded = 'true';
    this.#grid.element.renderRoot.append(element);
    element.showPopover();
    positionPopup(element, anchor, depth > 0 ? 'beside' : 'below');
    return element;
  }

  #popTo(depth: number): void {
    clearTimeout(this.#hover);
    for (const { element, opener } of this.#levels.splice(depth)) {
      if (opener) opener.ariaExpanded = 'false';
      element.remove();
    }
  }

  #line(item: MenuItem, depth: number): TemplateResult {
    const { label, swatch, detail, isChecked, isRadio, isDisabled, isDanger, menu } = item;
    const path = isChecked ? ICONS.check : item.icon;
    return html`<button
      type="button"
      class=${isDanger ? 'sp-item sp-danger' : 'sp-item'}
      part="menu-item"
      role=${isChecked === undefined ? 'menuitem' : isRadio ? 'menuitemradio' : 'menuitemcheckbox'}
      tabindex="-1"
      aria-checked=${isChecked ?? nothing}
      aria-disabled=${isDisabled || nothing}
      aria-haspopup=${menu ? 'menu' : nothing}
      aria-expanded=${menu ? 'false' : nothing}
      @focus=${this.#makeTabStop}
      @pointermove=${(event: PointerEvent) => this.#hovered(event, item, depth)}
      @click=${({ currentTarget }: Event) => this.#choose(item, currentTarget as HTMLElement, depth)}
    >
      ${swatch && !isChecked ? html`<span class="sp-swatch" .style=${`background: ${swatch}`}></span>` : icon(path ?? '')}
      <span class="sp-label">${label}</span>
      ${detail ? html`<span class="sp-detail" aria-hidden="true">${detail}</span>` : nothing}
      ${menu ? icon(ICONS.next, 'sp-mirrored') : nothing}
    </button>`;
  }

  readonly #makeTabStop = ({ currentTarget }: Event): void => {
    const line = currentTarget as HTMLElement;
    for (const other of line.parentElement?.querySelectorAll('button') ?? []) other.tabIndex = other === line ? 0 : -1;
  };

  #hovered({ currentTarget, pointerType }: PointerEvent, item: MenuItem, depth: number): void {
    const line = currentTarget as HTMLElement;
    if (pointerType === 'touch' || line.matches(':focus')) return;
    line.focus({ preventScroll: true });
    clearTimeout(this.#hover);
    this.#hover = setTimeout(() => this.#expand(item, line, depth), HOVER_DELAY);
  }

  #expand({ label, menu, isDisabled }: MenuItem, line: HTMLElement, depth: number): HTMLElement | undefined {
    const open = this.#levels.at(depth + 1);
    if (open?.opener === line) return open.element;
    this.#popTo(depth + 1);
    return menu && !isDisabled ? this.#push(label, menu(), line.getBoundingClientRect(), line) : undefined;
  }

  #choose(item: MenuItem, line: HTMLElement, depth: number): void {
    const anchor = this.#session?.anchor;
    if (item.isDisabled || !anchor) return;
    if (item.menu) return this.#expand(item, line, depth)?.querySelector('button')?.focus();
    this.close();
    item.run?.(anchor);
  }

  #pressed(event: KeyboardEvent, depth: number): void {
    const key = keyOf(event);
    const line = event.target as HTMLElement;
    const { element, opener } = this.#levels[depth];
    const lines = [...element.querySelectorAll('button')];
    const [inward, outward] = element.matches(':dir(rtl)') ? ['ArrowLeft', 'ArrowRight'] : ['ArrowRight', 'ArrowLeft'];
    if (key === 'Enter' || key === ' ' || hasCommandKey(event)) return;
    event.preventDefault();
    event.stopPropagation();
    this.#popTo(depth + 1);
    if (depth > 0 && (key === 'Escape' || key === outward)) {
      opener?.focus();
      this.#popTo(depth);
    } else if (key === 'Escape' || key === 'Tab') {
      this.#dismiss();
    } else if (key === inward) {
      if (line.ariaHasPopup) line.click();
    } else {
      (key.length === 1 ? nextStartingWith(key, line, lines) : controlFor(key, line, lines, 'column'))?.focus();
    }
  }
}

function nextStartingWith(letter: string, from: HTMLElement, lines: HTMLElement[]): HTMLElement | undefined {
  const after = lines.indexOf(from) + 1;
  return [...lines.slice(after), ...lines.slice(0, after)].find((line) =>
    line.textContent.trim().toLowerCase().startsWith(letter.toLowerCase()),
  );
}
