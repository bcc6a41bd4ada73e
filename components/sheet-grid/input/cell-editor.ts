import type { OpError } from '../../../src/base/failure.js';
import { writeSheetName } from '../../../src/formula/syntax/area-reference.js';
import { selectCell, type ScreenCell, type ScreenRange } from '../../../src/operations/view/selection.js';
import type { WriteReport } from '../../../src/operations/write-report.js';
import { sheetById } from '../../../src/store/lookup.js';
import { foldCase } from '../../../src/values/compare.js';
import type { Surface } from '../canvas/surface.js';
import { hostTypeOf } from '../cell-types/built-in.js';
import { hasCommandKey, isComposing, isReplayed, keyOf } from '../dom.js';
import type { BareGrid, CellChoices, Editor, EditorState, TextField } from '../grid.js';
import { addressOf, dataCellAt, isSameCell, rangeBetween } from '../ranges.js';
import { entryColumnAt } from '../table-columns.js';
import type { Cursor } from './cursor.js';
import { EditTarget, obstacleTo } from './edit-target.js';
import {
  addressOfRange,
  closeBrackets,
  cycleAnchors,
  expectsReference,
  rangeOfReference,
  referencesIn,
} from './formula-text.js';
import { arrowStep, type CursorStep } from './navigation.js';

interface Session {
  readonly target: EditTarget;
  /** The text that the cell had. Committing it enters nothing, unless it was typed afresh. */
  readonly original: string;
  state: EditorState;
  /** The edit began by typing over the cell, so arrow keys leave the cell. After F2 they move the caret. */
  isTypingOver: boolean;
  /** The reference that pointing wrote last, which further pointing replaces. */
  pointed?: { readonly start: number; readonly end: number; readonly anchor: ScreenCell; readonly far: ScreenCell };
  /** Position in `choices`, or -1 to take the text as it is. */
  choice: number;
}

const SHOWN_CHOICES = 200;

/** The one edit in progress: its text, its keys, pointing at cells, and committing. */
export class CellEditor implements Editor {
  readonly #grid: BareGrid;
  readonly #surface: Surface;
  readonly #cursor: Cursor;
  /** The field over the active cell. It has the focus even while nothing is edited, so no first character is lost. */
  readonly #input: HTMLTextAreaElement;
  #session?: Session;

  constructor(grid: BareGrid, surface: Surface, cursor: Cursor, input: HTMLTextAreaElement) {
    this.#grid = grid;
    this.#surface = surface;
    this.#cursor = cursor;
    this.#input = input;
    input.addEventListener('compositionstart', () => this.#typed());
    input.addEventListener('input', (event) => {
      if (isReplayed(event) && !this.#session) input.value = '';
      else this.#typed();
    });
    input.addEventListener('blur', this.#focusLeft);
  }

  get state(): EditorState | undefined {
    return this.#session?.state;
  }

  get isFormula(): boolean {
    return this.state?.text.startsWith('=') === true;
  }

  /** Stands for the edit in progress, and is another for each. */
  get target(): EditTarget | undefined {
    return this.#session?.target;
  }

  get isTypingOver(): boolean {
    return this.#session?.isTypingOver === true;
  }

  get activeText(): string {
    const { screen } = this.#grid;
    const cell = dataCellAt(screen, screen.selection.active);
    return cell ? screen.editTextAt(cell.slot, cell.column) : '';
  }

  /** The options of a select column that fit what has been typed, and which of them Enter would take. */
  get choices(): { readonly options: readonly string[]; readonly index: number; readonly status?: string } {
    const session = this.#session;
    if (session?.state.field !== this.#input) return { options: [], index: -1 };
    const { text } = session.state;
    const typed = text === session.original ? '' : foldCase(text);
    const { options: all = [], isFound, status } = this.#offered(session.state) ?? {};
    const rank = (option: string): number =>
      foldCase(option) === typed ? -1 : isFound ? 0 : foldCase(option).indexOf(typed);
    const fitting = all.filter((option) => isFound || foldCase(option).includes(typed));
    const options = typed ? fitting.sort((a, b) => rank(a) - rank(b)) : fitting;
    return { options: options.slice(0, SHOWN_CHOICES), index: session.choice, status };
  }

  /** Whether pressing on a cell would write a reference to it. */
  get canPoint(): boolean {
    const { state, pointed } = this.#session ?? {};
    if (!state) return false;
    const { selectionStart, selectionEnd } = state.field;
    const isOnReference = state.references.some(({ start, end }) => start === selectionStart && end === selectionEnd);
    return (
      pointed?.end === selectionEnd ||
      isOnReference ||
      (selectionStart === selectionEnd && expectsReference(state.text, selectionEnd ?? 0))
    );
  }

  open(field: TextField = this.#input): boolean {
    const session = this.#session ?? this.#begin(field, this.activeText);
    if (!session) return false;
    const { text, field: previous } = session.state;
    if (previous === this.#input && field !== previous) session.isTypingOver = false;
    if (field.value !== text) field.value = text;
    if (field !== this.#input) field.addEventListener('blur', this.#focusLeft as EventListener, { once: true });
    this.#update({ field });
    if (field !== this.#input) return true;
    field.focus({ preventScroll: true });
    field.setSelectionRange(text.length, text.length);
    return true;
  }

  setText(text: string, caret?: number): void {
    const session = this.#session;
    if (!session) return;
    const { field } = session.state;
    if (caret !== undefined) {
      field.value = text;
      field.setSelectionRange(caret, caret);
    }
    if (field !== this.#input) this.#input.value = text;
    session.pointed = undefined;
    this.#update({ text, refusal: undefined });
    const picks = text !== '' && this.choices.options.length > 0 && !this.#offered(session.state)?.isOpen;
    session.choice = picks ? 0 : -1;
  }

  refreshChoices(): void {
    const session = this.#session;
    if (!session) return;
    const { text } = session.state;
    const { options } = this.choices;
    session.choice = text === session.original || text === '' ? options.indexOf(text) : options.length > 0 ? 0 : -1;
    this.#update({});
  }

  type(text: string): void {
    if (!this.#session) this.#typed();
    const field = this.state?.field;
    if (field) this.#replace(field.selectionStart ?? 0, field.selectionEnd ?? 0, text);
  }

  /** Writes a reference to some cells at the caret. `widen` can make them whole rows or columns. */
  point(anchor: ScreenCell, far: ScreenCell, widen = (range: ScreenRange): ScreenRange => range): void {
    const session = this.#session;
    if (!session) return;
    const { screen, strings } = this.#grid;
    const local = addressOfRange(screen, widen(rangeBetween(anchor, far)));
    if (local === undefined) return this.#grid.notify(strings.scatteredRange);
    const address = session.state.awayFrom === undefined ? local : `${writeSheetName(screen.sheet.name)}!${local}`;
    const caret = session.state.field.selectionEnd ?? 0;
    const start =
      session.pointed?.end === caret ? session.pointed.start : (session.state.field.selectionStart ?? caret);
    this.#replace(start, caret, address);
    session.pointed = { start, end: start + address.length, anchor, far };
  }

  pointAtSheet(name: string): void {
    const session = this.#session;
    const { screen, controller } = this.#grid;
    if (!session) return;
    const { state, target, pointed } = session;
    const home = state.awayFrom ?? `${writeSheetName(screen.sheet.name)}!${addressOf(screen, state.cell)}`;
    if (!controller.activateSheet(name).ok) return;
    const { active } = screen.selection;
    session.pointed = pointed && { ...pointed, anchor: active, far: active };
    this.#update({ awayFrom: screen.sheet.id === target.sheetId ? undefined : home });
  }

  handleKey(event: KeyboardEvent): void {
    if (!isComposing(event) && this.#session && this.#useKey(event, this.#session)) event.preventDefault();
  }

  async commit(isForSelection = false): Promise<boolean> {
    const session = this.#session;
    if (!session) return true;
    const { screen, strings, controller } = this.#grid;
    this.#goHome(session);
    const text = closeBrackets(session.state.text);
    const cell = session.target.locate(screen);
    if (text === session.original && !isForSelection && !session.isTypingOver) return this.#close(session);
    if (!cell) return this.#refuse(strings.editedRowGone);
    if (!isSameCell(cell, screen.selection.active)) screen.select(selectCell(cell));
    const entry = controller.execute<WriteReport>('grid_enter_text', { text, activeCellOnly: !isForSelection });
    void entry.then((result) => result.ok && result.value.note && this.#grid.notify(result.value.note));
    const { searchOptions, labels } = session.state.column ?? {};
    if (screen.isBusy || (searchOptions && !labels?.optionOf(text))) {
      // The next keys are for the next cell, so they mustn't land in this text while it is calculated or looked up.
      void entry.then((result) => result.ok || this.#handBack(session, result));
      return this.#close(session);
    }
    const result = await entry;
    return result.ok ? this.#close(session) : this.#refuse(strings.refusal(result));
  }

  /** Opens an entry again that was refused after the editor had closed, unless the person is busy with another. */
  #handBack(session: Session, error: OpError): void {
    const { screen, strings } = this.#grid;
    const message = strings.refusal(error);
    const { text } = session.state;
    const cell = session.target.locate(screen);
    if (this.#session || screen.isBusy || !cell || error.code === 'cancelled')
      return this.#grid.notify(strings.notEntered(text, message));
    screen.select(selectCell(cell));
    this.#session = session;
    this.#input.value = text;
    this.#update({ cell, field: this.#input, refusal: message });
    this.#surface.reveal(cell);
  }

  /** Commits one of the column's options, or a date from the picker. */
  async choose(text: string): Promise<void> {
    this.setText(text, text.length);
    if (await this.commit()) this.#grid.focus();
  }

  cancel(): void {
    const session = this.#session;
    if (!session) return;
    this.#goHome(session);
    this.#close(session);
  }

  /** Keeps the editor on its cell when the screen changes under it. */
  follow(): void {
    const cell = this.#session?.target.locate(this.#grid.screen);
    if (cell && this.state && !isSameCell(cell, this.state.cell)) this.#update({ cell });
  }

  /** Shows the edited cell's sheet again, after the formula has pointed at another. */
  #goHome({ state, target }: Session): void {
    const home = state.awayFrom === undefined ? undefined : sheetById(this.#grid.screen.workbook, target.sheetId);
    if (home) this.pointAtSheet(home.name);
  }

  #begin(field: TextField, text: string): Session | undefined {
    const { screen, strings } = this.#grid;
    const cell = screen.selection.active;
    const obstacle = obstacleTo(screen, strings, cell);
    if (obstacle) this.#grid.notify(obstacle);
    if (obstacle !== undefined) return undefined;
    const state = { cell, column: entryColumnAt(screen, cell), text, field, references: [] };
    const session = {
      target: new EditTarget(screen, cell),
      original: this.activeText,
      state,
      isTypingOver: false,
      choice: -1,
    };
    this.#session = session;
    if (this.#input.value !== text) this.#input.value = text;
    session.choice = this.choices.options.indexOf(text);
    this.#surface.reveal(cell);
    return session;
  }

  #typed(): void {
    const input = this.#input;
    const started = this.#session ? undefined : this.#begin(input, input.value);
    if (started) started.isTypingOver = true;
    if (!this.#session) input.value = '';
    else if (this.#session.state.field !== input) this.#update({ field: input });
    this.setText(input.value);
  }

  #update(changes: Partial<EditorState>): void {
    const session = this.#session;
    if (!session) return;
    const { text, cell, awayFrom } = { ...session.state, ...changes };
    const found = referencesIn(text);
    const references = found.map(({ start, end, token }) => ({ start, end, color: `var(--_${token})` }));
    session.state = { ...session.state, ...changes, references };
    const outlines = found.flatMap((reference) => {
      const range = rangeOfReference(this.#grid.screen, reference.text, awayFrom === undefined ? cell : undefined);
      return range ? { range, color: reference.token } : [];
    });
    this.#surface.mark({ isEditing: true, references: outlines });
    this.#grid.element.requestUpdate();
  }

  #replace(start: number, end: number, inserted: string): void {
    const text = this.state?.text ?? '';
    this.setText(text.slice(0, start) + inserted + text.slice(end), start + inserted.length);
  }

  #offered({ column, cell, awayFrom }: EditorState): CellChoices | undefined {
    if (column && hostTypeOf(column)?.edit) return undefined;
    if (column?.options) return { options: column.options };
    const features = awayFrom === undefined ? this.#grid.features.all : [];
    return features.map((feature) => feature.choicesAt?.(cell)).find(Boolean);
  }

  #refuse(refusal: string): false {
    this.#update({ refusal });
    return false;
  }

  #close(session: Session): true {
    if (this.#session !== session) return true;
    this.#session = undefined;
    this.#input.value = '';
    this.#surface.mark({ isEditing: false, references: undefined });
    this.#grid.element.requestUpdate();
    return true;
  }

  /** Leaving the editor commits it, unless the window lost the focus, or another field takes the edit over. */
  readonly #focusLeft = ({ target, relatedTarget }: FocusEvent): void => {
    const root = this.#grid.element.shadowRoot;
    const isLeft = (): boolean => this.state?.field === target && root?.activeElement !== target;
    const mayTakeOver =
      relatedTarget instanceof Element && root?.contains(relatedTarget) && relatedTarget.matches('input, textarea');
    if (!isLeft() || (relatedTarget instanceof Element && relatedTarget.closest('[slot=editor]'))) return;
    if (relatedTarget === this.#input) this.#update({ field: this.#input });
    else if (mayTakeOver) setTimeout(() => void (isLeft() && this.commit()));
    else void this.commit();
  };

  async #commitAndGo(go: () => void, isForSelection = false): Promise<void> {
    const { options, index } = this.choices;
    if (index >= 0 && index < options.length) this.setText(options[index], options[index].length);
    if (!(await this.commit(isForSelection))) return;
    this.#grid.focus();
    go();
  }

  #useKey(event: KeyboardEvent, session: Session): boolean {
    const [key, { shiftKey, altKey }] = [keyOf(event), event];
    const { field, text } = session.state;
    const [start, end] = [field.selectionStart ?? 0, field.selectionEnd ?? 0];
    const arrow = arrowStep(key, this.#surface.theme.isRtl);
    if (arrow) return this.#useArrow(event, arrow, session);
    if (key === 'Enter' && altKey) {
      this.#replace(start, end, '\n');
    } else if (key === 'Enter' && hasCommandKey(event)) {
      void this.#commitAndGo(() => undefined, true);
    } else if (key === 'Enter' || key === 'Tab') {
      const step: CursorStep = { axis: key === 'Enter' ? 'row' : 'column', by: shiftKey ? -1 : 1 };
      void this.#commitAndGo(() => this.#cursor.advance(step, true));
    } else if (key === 'Escape') {
      event.stopPropagation();
      this.cancel();
      this.#grid.focus();
    } else if (key === 'F2') {
      session.isTypingOver = !session.isTypingOver;
    } else if (key === 'F4') {
      const reference = referencesIn(text).find((found) => found.start <= end && end <= found.end);
      if (reference) this.#replace(reference.start, reference.end, cycleAnchors(reference.text));
    } else {
      return false;
    }
    return true;
  }

  #useArrow(event: KeyboardEvent, step: CursorStep, session: Session): boolean {
    const { options } = this.choices;
    if (options.length > 0 && step.axis === 'row') {
      session.choice = (Math.max(session.choice, step.by < 0 ? 0 : -1) + step.by + options.length) % options.length;
      this.#update({});
    } else if (!session.isTypingOver || event.altKey) {
      return false;
    } else if (this.canPoint) {
      const { pointed, state } = session;
      const start = state.awayFrom === undefined ? state.cell : this.#grid.screen.selection.active;
      const far = this.#cursor.target(pointed?.far ?? start, step, hasCommandKey(event));
      this.point(event.shiftKey ? (pointed?.anchor ?? start) : far, far);
      this.#surface.reveal(far);
    } else if (event.shiftKey || hasCommandKey(event)) {
      return false;
    } else {
      void this.#commitAndGo(() => this.#cursor.move(step));
    }
    return true;
  }
}
