import { html, nothing } from 'lit';
import type { Anchor } from '../../../src/formula/syntax/area-reference.js';
import type { ScreenCell } from '../../../src/operations/view/selection.js';
import { attachmentAt, attachmentsAt, valueOfCell } from '../../../src/rules/anchors.js';
import { Validator } from '../../../src/rules/validator.js';
import type { Workbook } from '../../../src/store/workbook.js';
import { ruleStyles } from '../../../styles/sheet-grid/rules.js';
import type { Box } from '../canvas/layout.js';
import type { CellChoices, Grid, GridFeature, Region } from '../grid.js';
import { icon } from '../panels/widgets/button.js';
import { isSameCell } from '../ranges.js';
import { followLink, ifLoaded, linkOnScreen } from './follow-link.js';
import { storedCellAt } from './stored-cell.js';

/** A message about a cell, under a heading. */
type Remark = readonly [heading: string | undefined, text: string];

const DOWN = 'M4.5 6.5 8 10l3.5-3.5';
const GAP = 4;

/** What validations, links and notes do at the cell that the person is at: lists, messages, and following a link. */
class Rules implements GridFeature {
  readonly styles = ruleStyles;
  #hovered?: ScreenCell;
  /** The cell whose remarks are shown. */
  #remarked?: ScreenCell;
  #editing?: { readonly cell: Anchor | undefined; readonly workbook: Workbook };
  #validator?: Validator;

  constructor(private readonly grid: Grid) {}

  hostUpdated(): void {
    const { editor, screen } = this.grid;
    const ended = editor.state ? undefined : this.#editing;
    this.#editing =
      editor.state && (this.#editing ?? { cell: storedCellAt(screen, editor.state.cell), workbook: screen.workbook });
    if (ended?.cell && ended.workbook !== screen.workbook) this.#warn(ended.cell);
  }

  painted(): void {
    const { grid } = this;
    const [arrow, card] = ['.sr-arrow', '.sr-card'].map((name) =>
      grid.element.renderRoot.querySelector<HTMLElement>(name),
    );
    if (arrow) place(arrow, grid.boxOf(grid.screen.selection.active), placeArrow);
    if (card) place(card, this.#remarked && grid.boxOf(this.#remarked), placeCard);
  }

  hover(cell: ScreenCell | undefined): string | undefined {
    const shown = cell && this.remarksAt(cell, false).length > 0 ? cell : undefined;
    if (shown ?? this.#hovered) this.grid.refresh();
    this.#hovered = shown;
    return cell && linkOnScreen(this.grid.screen, cell) ? 'pointer' : undefined;
  }

  click(): void {
    const { screen } = this.grid;
    const link = linkOnScreen(screen, screen.selection.active);
    if (link) void followLink(this.grid, link);
  }

  handleKey(event: KeyboardEvent): boolean {
    const { screen, editor } = this.grid;
    if (!event.altKey || editor.state) return false;
    const { active } = screen.selection;
    if (event.key === 'ArrowDown' && this.#hasDropdown(active)) return editor.open();
    const link = event.key === 'Enter' ? linkOnScreen(screen, active) : undefined;
    if (link) void followLink(this.grid, link);
    return link !== undefined;
  }

  choicesAt(cell: ScreenCell): CellChoices | undefined {
    const stored = this.#hasDropdown(cell) ? storedCellAt(this.grid.screen, cell) : undefined;
    const validator = stored && this.#validatorAt(stored);
    if (!validator) return undefined;
    return { options: ifLoaded(() => validator.choicesAt(stored)) ?? [], isOpen: validator.rule.severity !== 'stop' };
  }

  describe(cell: ScreenCell): string {
    return this.remarksAt(cell, true)
      .map((remark) => remark.filter(Boolean).join(': '))
      .join(', ');
  }

  /** A validation's prompt is only for the cell that is selected. */
  remarksAt(cell: ScreenCell, isActive: boolean): Remark[] {
    const { screen, strings } = this.grid;
    const stored = storedCellAt(screen, cell);
    if (!stored) return [];
    const proposed = new Set(
      screen.changes?.patches.flatMap((patch) => (patch.kind === 'object' && !patch.isFollowing ? patch.id : [])),
    );
    const remarks = attachmentsAt(screen.sheet, stored).flatMap((object): Remark[] => {
      const isProposed = proposed.has(object.id);
      if (object.kind === 'note') return [[isProposed ? strings.proposedAttachment : object.author, object.text]];
      if (object.kind !== 'validation') return [];
      const rule = isProposed && ifLoaded(() => new Validator(object, screen).explain(stored, ''));
      return [
        ...(rule ? [[strings.proposedAttachment, rule] as const] : []),
        ...(isActive && object.showsPrompt && object.prompt ? [[object.promptTitle, object.prompt] as const] : []),
      ];
    });
    // The true address always shows, whatever the cell and the tooltip say.
    const link = linkOnScreen(screen, cell);
    const tooltip = attachmentAt(screen.sheet, stored, 'link')?.tooltip;
    return link ? [...remarks, [tooltip ?? strings.link, link.url ?? link.address]] : remarks;
  }

  render(region: Region): unknown {
    if (region !== 'overlay') return nothing;
    const { screen, editor, strings } = this.grid;
    const active = screen.hasSelection && !editor.state ? screen.selection.active : undefined;
    const cell = (this.#remarked = editor.state ? undefined : (this.#hovered ?? active));
    const remarks = cell ? this.remarksAt(cell, active !== undefined && isSameCell(cell, active)) : [];
    const arrow = html`<button
      class="sr-arrow"
      tabindex="-1"
      aria-label=${strings.showChoices}
      @mousedown=${(event: Event) => event.preventDefault()}
      @click=${() => editor.open()}
    >
      ${icon(DOWN)}
    </button>`;
    const card = html`<div class="sp-card sr-card" part="note" role="tooltip">
      ${remarks.map(
        ([heading, text]) =>
          html`${heading ? html`<b dir="auto">${heading}</b>` : nothing}
            <p dir="auto" .textContent=${text}></p>`,
      )}
    </div>`;
    return [
      active && !screen.isReadOnly && this.#hasDropdown(active) ? arrow : nothing,
      remarks.length > 0 ? card : nothing,
    ];
  }

  #validatorAt(cell: Anchor): Validator | undefined {
    const { workbook, sheet } = this.grid.screen;
    const rule = attachmentAt(sheet, cell, 'validation');
    if (!rule) return undefined;
    if (this.#validator?.rule !== rule || this.#validator.scope.workbook !== workbook)
      this.#validator = new Validator(rule, { workbook, sheet });
    return this.#validator;
  }

  #hasDropdown(cell: ScreenCell): boolean {
    const { screen } = this.grid;
    const stored = storedCellAt(screen, cell);
    const rule = stored && attachmentAt(screen.sheet, stored, 'validation');
    return rule?.type === 'list' && !rule.hidesDropdown;
  }

  /** Says so if an entry was taken although its validation advises against it. */
  #warn(cell: Anchor): void {
    const validator = this.#validatorAt(cell);
    if (validator?.rule.severity !== 'warning' && validator?.rule.severity !== 'information') return;
    const value = valueOfCell(validator.scope.sheet, cell);
    if (ifLoaded(() => validator.judge(cell, value)) === 'fails') this.grid.notify(validator.explain(cell, value));
  }
}

type Placer = (element: HTMLElement, cell: Box, room: HTMLElement) => { x: number; y: number };

/** Beside the cell's end, as in Excel, or inside it where there is no room. */
const placeArrow: Placer = (arrow, { x, y, width, height }, room) => {
  const size = arrow.offsetWidth;
  const start = arrow.matches(':dir(rtl)') ? x - size - GAP : x + width + GAP;
  return { x: Math.max(0, Math.min(start, room.clientWidth - size)), y: y + (height - arrow.offsetHeight) / 2 };
};

const placeCard: Placer = ({ offsetWidth, offsetHeight }, { x, y, height }, room) => {
  const below = y + height + GAP;
  return {
    x: Math.max(0, Math.min(x + GAP, room.clientWidth - offsetWidth)),
    y: below + offsetHeight <= room.clientHeight ? below : Math.max(0, y - GAP - offsetHeight),
  };
};

function place(element: HTMLElement, cell: Box | undefined, placer: Placer): void {
  element.style.visibility = cell ? 'visible' : '';
  if (!cell || !element.parentElement) return;
  const { x, y } = placer(element, cell, element.parentElement);
  element.style.translate = `${x}px ${y}px`;
}

export function createFeature(grid: Grid): GridFeature {
  return new Rules(grid);
}
