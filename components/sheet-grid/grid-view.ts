import { html, nothing, type LitElement, type ReactiveController } from 'lit';
import type { OpError, OpResult } from '../../src/base/failure.js';
import { wordRefusal } from '../../src/base/for-person.js';
import type { GridController } from '../../src/controller/types.js';
import type { Screen } from '../../src/controller/view/screen.js';
import type { ScreenCell, ScreenRange } from '../../src/operations/view/selection.js';
import { DEFAULT_ROW_HEIGHT } from '../../src/store/looks/settings.js';
import type { Column, Table } from '../../src/store/tables/table.js';
import { AriaMirror } from './accessibility/aria-mirror.js';
import { Messages } from './accessibility/messages.js';
import { Approvals } from './approvals.js';
import type { LooksFeature, SheetLooks } from './canvas/frame.js';
import type { CanvasLayout, Box } from './canvas/layout.js';
import { Surface, type SurfaceOwner } from './canvas/surface.js';
import type { Theme } from './canvas/theme.js';
import type { CellStrings } from './cell-strings.js';
import type { CellPainter } from './cell-types/cell-type.js';
import type { DataBinding } from './data-binding.js';
import { create } from './dom.js';
import { FeatureLoader } from './feature-loader.js';
import type { Asker, CellDecorator, Command, MenuRequest, Status } from './grid.js';
import { IdleEncoder } from './idle-encoder.js';
import { copyAlong, runAndSay, undoOrRedo } from './input/actions.js';
import { CellEditor } from './input/cell-editor.js';
import { Clipboard } from './clipboard/clipboard.js';
import { autoFit } from './input/column-widths.js';
import { Cursor } from './input/cursor.js';
import { EditorView } from './input/editor-view.js';
import { watchHover } from './input/hover.js';
import { Keyboard, type KeyboardOwner } from './input/keyboard.js';
import { Pointer, type PointerOwner } from './input/pointer.js';
import { TouchInput } from './input/touch.js';
import { ScrollMemory } from './scroll-memory.js';
import type { GridStrings } from './strings.js';

/** The element's properties that are about how it looks. */
export interface Appearance {
  readonly rowHeight: number;
  readonly painters: Readonly<Record<string, CellPainter>>;
  readonly strings: Partial<GridStrings>;
  readonly src?: string;
  readonly source?: object;
}

const MIN_ROW_HEIGHT = 12;

/** Wires up the element's canvas, input, accessibility and features. Created when the element is first connected. */
export class GridView implements SurfaceOwner, KeyboardOwner, PointerOwner, ReactiveController {
  readonly surface: Surface;
  readonly editor: CellEditor;
  readonly features: FeatureLoader;
  preview: Screen | undefined;
  asker?: Asker;
  readonly #data: DataBinding;
  readonly #input = create('textarea', 'sg-input');
  readonly #editorView: EditorView;
  readonly #clipboard: Clipboard;
  readonly #touch: TouchInput;
  readonly #mirror: AriaMirror;
  readonly #messages: Messages;
  readonly #encoder: IdleEncoder;
  readonly #scrolling: ScrollMemory;
  #strings?: { readonly defaults: CellStrings; readonly given: Partial<GridStrings>; readonly all: CellStrings };
  #status?: Status;

  constructor(
    readonly element: LitElement & Appearance,
    data: DataBinding,
  ) {
    const input = this.#input;
    this.#data = data;
    const surface = (this.surface = new Surface(this));
    const cursor = new Cursor(this, surface);
    this.editor = new CellEditor(this, surface, cursor, input);
    this.#editorView = new EditorView(this, surface, this.editor, input);
    this.#clipboard = new Clipboard(this, surface, input);
    this.#touch = new TouchInput(this, surface, new Pointer(this, surface), input);
    this.#mirror = new AriaMirror(this, input);
    this.#messages = new Messages(this);
    this.#encoder = new IdleEncoder(this);
    this.#scrolling = new ScrollMemory(surface);
    this.features = new FeatureLoader(this);
    const approvals = new Approvals(this, this.features, () => data.presentScreen);
    new Keyboard(this, surface, cursor, input);
    watchHover(this, surface);
    surface.stage.append(this.#mirror.element);
    surface.viewport.addEventListener('focus', () => this.focus());
    input.addEventListener('focus', () => {
      // When a dialog closes, Chromium gives the focus back but not the caret, and without one it drops what is typed.
      input.setSelectionRange(input.selectionStart, input.selectionEnd, input.selectionDirection);
      this.#ensureSelection();
      surface.mark({ hasFocus: true });
    });
    input.addEventListener('blur', () => surface.mark({ hasFocus: false }));
    data.onChange = () => {
      approvals.offer();
      this.refresh();
    };
    element.addController(this);
  }

  get screen(): Screen {
    return this.preview ?? this.#data.screen;
  }

  get paintedRange(): Surface['paintedRange'] {
    return this.surface.paintedRange;
  }

  get controller(): GridController {
    return this.screen.controller;
  }

  get strings(): CellStrings {
    const [defaults, given] = [this.features.strings, this.element.strings];
    if (this.#strings?.defaults !== defaults || this.#strings.given !== given)
      this.#strings = { defaults, given, all: { ...defaults, ...given } };
    return this.#strings.all;
  }

  get rowHeight(): number {
    return Math.max(MIN_ROW_HEIGHT, this.element.rowHeight || DEFAULT_ROW_HEIGHT);
  }

  get painters(): Readonly<Record<string, CellPainter>> {
    return this.element.painters ?? {};
  }

  /** Whether a draft is on screen while the review bar has yet to load. */
  get lacksReview(): boolean {
    return !this.asker && Boolean(this.#data.presentScreen?.controller.draft);
  }

  get status(): Status | undefined {
    const { problem } = this.#data;
    return problem === undefined ? this.#status : { kind: 'error', message: problem };
  }

  set status(status: Status | undefined) {
    this.#status = status;
    this.refresh();
  }

  hostUpdate(): void {
    const { screen, element } = this;
    const awaitsData = !element.hasUpdated && (element.src || element.source) && screen.rows.count === 0;
    if (awaitsData) this.#status = { kind: 'loading' };
    this.#scrolling.follow(screen);
    this.editor.follow();
    this.#clipboard.follow();
  }

  hostDisconnected(): void {
    this.#mirror.cancel();
  }

  render(): unknown {
    const { features } = this;
    return html`
      <div class="sg-top">
        <div class="sg-bar sg-toolbar" part="toolbar">${features.render('toolbar')}</div>
        <div class="sg-bar sg-formula-bar" part="formula-bar">${features.render('formulaBar')}</div>
      </div>
      <div class="sg-notices" part="notices">${features.renderFailure()}${features.render('notices')}</div>
      <div class="sg-middle">
        <div class="sg-cells" part="cells" dir=${this.screen.sheet.settings.isRightToLeft ? 'rtl' : nothing}>
          ${this.surface.viewport}
          <div class="sg-overlay">${features.render('overlay')}</div>
          ${this.#messages.render()}
        </div>
        <div class="sg-side" part="side">${features.render('side')}</div>
      </div>
      <div class="sg-notices">${features.render('belowCells')}</div>
      <div class="sg-bar sg-footer" part="footer">${features.render('footer')}</div>
    `;
  }

  /** Paints and mirrors the current state now, where the next frame would have. */
  flush(): void {
    this.surface.flush();
    this.#mirror.flush();
  }

  painted(layout: CanvasLayout, isScroll: boolean): void {
    if (!isScroll || this.editor.state) this.#editorView.place();
    this.#touch.place();
    for (const feature of this.features.all) feature.painted?.(this.surface);
    this.#mirror.schedule(layout, isScroll);
    if (isScroll) this.#encoder.yieldToInput();
  }

  async run(tool: string, input?: object): Promise<OpResult> {
    this.#ensureSelection();
    const result = await this.controller.execute<{ note?: string } | undefined>(tool, input);
    if (result.ok && result.value?.note) this.notify(result.value.note);
    if (!result.ok && result.code !== 'cancelled') this.notify(result);
    return result;
  }

  command(command: Command): void {
    const { strings, screen } = this;
    if (command === 'undo' || command === 'redo') {
      void undoOrRedo(this, command);
    } else if (command === 'clear') {
      void runAndSay(this, 'grid_clear_range', {}, strings.cleared);
    } else if (command === 'fillDown' || command === 'fillRight') {
      void copyAlong(this, command === 'fillDown' ? 'down' : 'right');
    } else if (command === 'autoFit') {
      autoFit(
        this,
        this.surface,
        screen.selection.ranges.flatMap(({ left, right }) => screen.columns.slice(left, right)),
      );
    } else {
      void this.#clipboard.command(command);
    }
  }

  announce(message: string): void {
    this.#messages.announce(message);
  }

  notify(notice: string | OpError): void {
    this.#messages.notify(typeof notice === 'string' ? notice : wordRefusal(notice, this.strings));
  }

  focus(): void {
    this.#input.focus({ preventScroll: true });
    this.#ensureSelection();
  }

  reveal(cell: ScreenCell): void {
    this.surface.reveal(cell);
  }

  boxOf(cell: ScreenCell): Box | undefined {
    return this.surface.boxOf(cell);
  }

  boxOfRange(range: ScreenRange): Box | undefined {
    return this.surface.boxOfRange(range);
  }

  toClient(box: Box): DOMRect {
    return this.surface.toClient(box);
  }

  refresh(): void {
    this.surface.invalidate();
    this.element.requestUpdate();
  }

  decoratorsOf(column: Column, table: Table | undefined): CellDecorator[] {
    return this.features.all.flatMap((feature) => feature.decorate?.(column, table) ?? []);
  }

  looksOf(theme: Theme): SheetLooks | undefined {
    return this.features.all
      .find((feature): feature is LooksFeature => 'looksOf' in feature)
      ?.looksOf(theme, this.rowHeight);
  }

  offerKey(event: KeyboardEvent): boolean {
    this.#ensureSelection();
    return this.features.all.some((feature) => feature.handleKey?.(event));
  }

  openMenu(request: MenuRequest): void {
    void this.features.load().then(() => this.features.all.forEach((feature) => feature.openMenu?.(request)));
  }

  forgetCopy(): boolean {
    return this.#clipboard.forget();
  }

  /** The first cell only looks selected until the person comes to the grid. */
  #ensureSelection(): void {
    const { screen } = this;
    if (!screen.hasSelection) screen.select(screen.selection);
  }
}
