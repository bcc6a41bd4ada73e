import { html, nothing, render } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { latestStep, type Screen } from '../../../src/controller/view/screen.js';
import { isChart, isFormControl, rangeCoveredBy, type Floating } from '../../../src/operations/visuals/objects.js';
import type { Geometry } from '../canvas/geometry.js';
import { create, hasCommandKey, letterOf } from '../dom.js';
import type { Grid, GridFeature, PaintedCells } from '../grid.js';
import { button } from '../panels/widgets/button.js';
import { FormDialog } from '../panels/widgets/forms.js';
import { ICONS } from '../panels/widgets/icons.js';
import { styled } from '../styled.js';
import { loadCharts } from '../visuals/load-charts.js';
import { renderContent } from './contents.js';
import { editChartForm } from './edit-form.js';
import { HANDLES, WHOLE, followDrag, pullOfKey, pulled, type Grip } from './gestures.js';
import { SheetSpace, type Edges } from './sheet-space.js';
import { isHollow, shownDrawings, type ShownDrawing } from './shown-drawings.js';
import { drawingStyles } from '../../../styles/sheet-grid/drawings.js';

interface Placed extends ShownDrawing {
  readonly edges: Edges;
}

/** How far a selected drawing's handles reach out of it. */
const HANDLE_REACH = 8;

/** The charts, pictures and shapes over the cells. Only those in sight have elements. */
class Drawings implements GridFeature {
  readonly styles = drawingStyles;
  readonly #layer = create('div', 'sd-layer');
  #cells?: PaintedCells;
  /** Worked out anew with each geometry, which scrolling alone doesn't change. */
  #layout?: {
    readonly geometry: Geometry;
    readonly space: SheetSpace;
    readonly placed: readonly Placed[];
    readonly sheetId: string;
  };
  #selected?: string;
  /** Where a drawing is while it is being moved. */
  #moving?: { readonly id: string; readonly edges: Edges };
  #hasAskedForCharts = false;

  constructor(private readonly grid: Grid) {}

  painted(cells: PaintedCells): void {
    this.#cells = cells;
    if (!this.#layer.parentNode) cells.stage.append(this.#layer);
    if (cells.geometry !== this.#layout?.geometry) this.#place(cells);
    this.#render();
  }

  /** Ctrl+Alt+5 goes to the drawings, as in Excel. */
  handleKey({ ctrlKey, altKey, code, key }: KeyboardEvent): boolean {
    // With AltGr, which Windows reports as Ctrl and Alt, that key may type a character.
    const isAsked = ctrlKey && altKey && code === 'Digit5' && key === '5' && !this.grid.editor.state;
    const first = isAsked ? this.#layout?.placed.at(0) : undefined;
    if (first) this.#goTo(first);
    return first !== undefined;
  }

  #place(cells: PaintedCells): void {
    const { grid } = this;
    const { geometry } = cells;
    const [space, sheetId] = [new SheetSpace(grid.screen, geometry), grid.screen.sheet.id];
    const placed = shownDrawings(grid.screen).map((shown) => ({ ...shown, edges: space.edgesOf(shown.object) }));
    const before = this.#layout;
    const known = new Set(before?.placed.map(({ object }) => object.id));
    this.#layout = { geometry, space, placed, sheetId };
    const furthest = (edge: keyof Edges): number => placed.reduce((most, { edges }) => Math.max(most, edges[edge]), 0);
    if (grid.screen.sheet.settings.isChartSheet) cells.extendTo({ row: 0, column: 0 });
    else
      cells.extendTo({
        row: Math.floor(furthest('bottom')),
        column: geometry.shape.columns.columnAt(furthest('right')),
      });
    const added = placed.findLast((item) =>
      before ? before.sheetId === sheetId && !known.has(item.object.id) : wasJustAdded(grid.screen, item),
    );
    if (added && !grid.editor.state) this.#reveal(added.edges);
    if (this.#hasAskedForCharts || !placed.some(({ object }) => isChart(object))) return;
    this.#hasAskedForCharts = true;
    loadCharts();
  }

  #render(): void {
    if (!this.#layout || !this.#cells) return;
    const { space, placed, geometry } = this.#layout;
    const { position } = this.#cells;
    const { width, height } = geometry.shape;
    const fillsSheet = this.grid.screen.sheet.settings.isChartSheet && this.grid.screen.sheet.order.count === 0;
    const frames = placed.flatMap((item) => {
      const { id, ranges } = item.object;
      const isSelected = id === this.#selected;
      if (fillsSheet && !ranges) return { item, style: { inset: '0' }, isFixed: true };
      const rect = space.rectOf(this.#moving?.id === id ? this.#moving.edges : item.edges, position, isSelected);
      if (!rect || rect.width + rect.height === 0) return [];
      const [start, top] = [rect.clip.x - rect.x, rect.clip.y - rect.y].map((covered) => `${covered}px`);
      const [end, bottom] = [
        rect.x + rect.width - width,
        rect.y + rect.height - Math.min(height, geometry.body.bottom),
      ];
      const sides = [`${Math.min(end, -HANDLE_REACH)}px`, start];
      const [right, left] = this.#isRtl ? sides.reverse() : sides;
      const style = {
        insetInlineStart: `${Math.round(rect.x)}px`,
        top: `${Math.round(rect.y)}px`,
        width: `${Math.max(1, Math.round(rect.width))}px`,
        height: `${Math.max(1, Math.round(rect.height))}px`,
        clipPath: `inset(${top} ${right} ${bottom}px ${left})`,
      };
      return { item, style, isFixed: false };
    });
    const hadFocus = this.#layer.matches(':focus-within');
    render(
      repeat(
        frames,
        ({ item }) => item.object.id,
        ({ item, style, isFixed }) => this.#renderFrame(item, style, isFixed),
      ),
      this.#layer,
    );
    if (hadFocus && !this.#layer.matches(':focus-within')) this.grid.focus();
  }

  get #isRtl(): boolean {
    return this.#layer.matches(':dir(rtl)');
  }

  #nameOf(object: Floating): string {
    const { drawingKinds } = this.grid.strings;
    if (object.kind === 'chart') return object.title ?? drawingKinds.chart;
    const title = object.content.type === 'chart' && typeof object.content.title === 'string' && object.content.title;
    return title || object.description || object.name || drawingKinds[object.content.type];
  }

  /** What a draft proposes is accepted or rejected first. */
  #canChange({ mark, object }: Placed): boolean {
    const { isReadOnly, sheet } = this.grid.screen;
    const isProtected = sheet.settings.protection?.allows.includes('objects') === false;
    return !isReadOnly && !isProtected && !mark && !isFormControl(object);
  }

  #renderFrame(item: Placed, style: Readonly<Record<string, string | undefined>>, isFixed: boolean): unknown {
    const { strings } = this.grid;
    const { object, mark } = item;
    const [name, range] = [this.#nameOf(object), rangeCoveredBy(object)];
    const isSelected = object.id === this.#selected;
    const handle = (grip: Grip): unknown =>
      html`<span
        class="sd-handle ${grip.map((edge) => `sd-${edge}`).join(' ')}"
        @pointerdown=${(event: PointerEvent) => this.#pressed(event, item, grip)}
      ></span>`;
    const tools = (): unknown =>
      html`<div class="sd-tools">
          ${isChart(object) ? button(strings.chartEdit, () => this.#edit(item), { icon: ICONS.edit }) : nothing}
          ${button(strings.drawingRemove, () => this.#remove(item), { icon: ICONS.trash })}
        </div>
        ${isFixed ? nothing : HANDLES.map(handle)}`;
    return html`<div
      class="sd-frame ${isChart(object) ? 'sd-chart' : ''} ${isSelected ? 'sd-selected' : ''} ${mark ? `sd-${mark}` : ''}"
      part="drawing"
      ?data-hollow=${isHollow(object)}
      role="group"
      tabindex="0"
      data-id=${object.id}
      aria-label=${range ? strings.drawingAt(name, range) : name}
      aria-description=${this.#canChange(item) ? strings.drawingKeys : nothing}
      ${styled(style)}
      @focusin=${() => this.#select(object.id)}
      @focusout=${(event: FocusEvent) => this.#left(event)}
      @pointerdown=${(event: PointerEvent) => isFixed || this.#pressed(event, item, WHOLE)}
      @dblclick=${(event: Event) => isOnControl(event) || this.#edit(item)}
      @keydown=${(event: KeyboardEvent) => this.#keyPressed(event, item, isFixed)}
    >
      ${renderContent(this.grid, object, isSelected)}
      ${mark ? html`<span class="sd-mark">${strings.drawingMarks[mark]}</span>` : nothing}
      ${isSelected && this.#canChange(item) ? tools() : nothing}
    </div>`;
  }

  #select(id: string | undefined): void {
    this.#selected = id;
    // Removing a focused element blurs it in the middle of a render.
    queueMicrotask(() => this.#render());
  }

  #left({ currentTarget, relatedTarget }: FocusEvent): void {
    if (!(currentTarget as Element).contains(relatedTarget as Node | null)) this.#select(undefined);
  }

  #reveal({ top, bottom, left, right }: Edges): void {
    const columns = this.#layout?.geometry.shape.columns;
    if (!columns) return;
    this.grid.reveal({ row: Math.max(0, Math.ceil(bottom) - 1), column: columns.columnAt(Math.max(0, right - 1)) });
    this.grid.reveal({ row: Math.floor(top), column: columns.columnAt(left) });
  }

  #goTo({ object: { id }, edges }: Placed): void {
    this.#selected = id;
    this.#reveal(edges);
    this.#render();
    this.#layer.querySelector<HTMLElement>(`[data-id="${CSS.escape(id)}"]`)?.focus({ preventScroll: true });
  }

  #pressed(event: PointerEvent, item: Placed, grip: Grip): void {
    const { id } = item.object;
    const space = this.#layout?.space;
    // A finger scrolls over a drawing until it has been selected.
    const isScroll = event.pointerType === 'touch' && id !== this.#selected;
    if (!space || event.button !== 0 || isScroll || isOnControl(event) || !this.#canChange(item)) return;
    event.stopPropagation();
    const scale = this.#layer.getBoundingClientRect().width / this.#layer.offsetWidth || 1;
    const move = (x: number, y: number): void => {
      this.#moving = { id, edges: pulled(space, item.edges, grip, (this.#isRtl ? -x : x) / scale, y / scale) };
      this.#render();
    };
    followDrag(event, move, (keeps) => void this.#settle(keeps));
  }

  /** Ends a move, and stores it if it `keeps`. */
  async #settle(keeps: boolean): Promise<void> {
    const moving = this.#moving;
    const space = this.#layout?.space;
    if (keeps && moving && space)
      await this.#run('grid_move_drawing', { id: moving.id, ...space.moveTo(moving.edges) });
    await this.grid.element.updateComplete;
    if (this.#moving === moving) this.#moving = undefined;
    this.#render();
  }

  #keyPressed(event: KeyboardEvent, item: Placed, isFixed: boolean): void {
    const { grid } = this;
    const { key } = event;
    const { placed = [], space } = this.#layout ?? {};
    const isOnFrame = event.target === event.currentTarget;
    const pull = isOnFrame && !isFixed && this.#canChange(item) && pullOfKey(event);
    const letter = hasCommandKey(event) && letterOf(event);
    if (key === 'Escape') grid.focus();
    else if (letter === 'z' || letter === 'y') grid.command(letter === 'y' || event.shiftKey ? 'redo' : 'undo');
    else if (key === 'PageDown' || key === 'PageUp')
      this.#goTo(placed[(placed.indexOf(item) + (key === 'PageUp' ? placed.length - 1 : 1)) % placed.length]);
    else if (isOnFrame && (key === 'Enter' || key === 'F2')) this.#edit(item);
    else if (isOnFrame && (key === 'Delete' || key === 'Backspace')) void this.#remove(item);
    else if (pull && space) {
      const from = this.#moving?.id === item.object.id ? this.#moving.edges : item.edges;
      const edges = pulled(space, from, pull.grip, this.#isRtl ? -pull.x : pull.x, pull.y);
      this.#moving = { id: item.object.id, edges };
      this.#reveal(edges);
      grid.announce(space.moveTo(edges).at);
      void this.#settle(true);
    } else return;
    event.preventDefault();
    event.stopPropagation();
  }

  #run(tool: string, input: object): ReturnType<Grid['run']> {
    return this.grid.run(tool, { sheet: this.grid.screen.sheet.name, ...input });
  }

  #edit(item: Placed): void {
    const { grid } = this;
    const { object } = item;
    const sheet = grid.screen.sheet.name;
    if (isChart(object) && this.#canChange(item)) new FormDialog(grid, editChartForm(grid, object), () => ({ sheet }));
  }

  async #remove(item: Placed): Promise<void> {
    if (!this.#canChange(item)) return;
    const { ok } = await this.#run('grid_remove_visual', { id: item.object.id });
    if (ok) this.grid.announce(this.grid.strings.drawingRemoved(this.#nameOf(item.object)));
  }
}

/** Whether the person or an agent has just made a drawing. The first one is there before this code, which it loads. */
function wasJustAdded({ controller }: Screen, { object, mark }: ShownDrawing): boolean {
  const step = latestStep(controller);
  const isInStep =
    step?.source.kind !== 'system' && step?.patches.some((patch) => patch.kind === 'object' && patch.id === object.id);
  return mark === 'added' || isInStep === true;
}

const isOnControl = (event: Event): boolean =>
  event.composedPath().some((node) => node instanceof Element && node.matches('button, details'));

export function createFeature(grid: Grid): GridFeature {
  return new Drawings(grid);
}
