import type { CSSResult, LitElement, ReactiveController } from 'lit';
import type { OpError, OpResult } from '../../src/base/failure.js';
import type { Preview } from '../../src/controller/policy/policy.js';
import type { GridController } from '../../src/controller/types.js';
import type { Screen } from '../../src/controller/view/screen.js';
import type { PasteInput } from '../../src/operations/clipboard/paste-input.js';
import type { Scope } from '../../src/operations/define.js';
import type { ExportFormat } from '../../src/operations/ports.js';
import type { ScreenCell, ScreenRange } from '../../src/operations/view/selection.js';
import type { Slot } from '../../src/store/rows/slots.js';
import type { Column, Table } from '../../src/store/tables/table.js';
import type { CellStyle } from '../../src/store/workbook.js';
import type { Scalar } from '../../src/values/scalar.js';
import type { DrawingContext } from './canvas/drawing-context.js';
import type { Geometry, ScrollPosition } from './canvas/geometry.js';
import type { Rect, Box } from './canvas/layout.js';
import type { CellStrings } from './cell-strings.js';
import type { Copied } from './clipboard/own-copy.js';
import type { GridStrings } from './strings.js';

/**
 * Where a feature may render. `toolbar`, `formulaBar` and `footer` have their height from the first paint on;
 * `notices` (above the cells), `belowCells` and `side` take what they need; `overlay` covers the cells and lets the pointer through.
 */
export type Region = 'toolbar' | 'formulaBar' | 'notices' | 'side' | 'belowCells' | 'footer' | 'overlay';

/** The person asked for a menu. What it acts on is selected already, except for a header's own button. */
export interface MenuRequest {
  /** `column` is for the letters at the top, and `header` for the button of a table's header cell, which is active. */
  readonly kind: 'cell' | 'row' | 'column' | 'header';
  /** Position among the shown columns. */
  readonly column: number;
  /** In the window's coordinates, which is what a popover needs. */
  readonly anchor: DOMRect;
}

/** What a feature lays over a cell's own style. */
export interface CellLook extends CellStyle {
  /** A bar behind the text, between two fractions of the cell's width. */
  readonly bar?: { readonly from: number; readonly to: number; readonly color: string };
  /** Paints over the fill and under the text: an icon, a sparkline, a note's mark. */
  readonly adorn?: (draw: DrawingContext, rect: Rect) => void;
  /** The width at the cell's start that its text leaves free. */
  readonly startRoom?: number;
  readonly hidesValue?: boolean;
  /** Shown in place of the cell's own text. */
  readonly text?: string;
}

/** What the editor offers for a cell. */
export interface CellChoices {
  readonly options: readonly string[];
  /** Other entries are taken too, so typing picks no option. */
  readonly isOpen?: boolean;
  /** They were found for the typed text, and so aren't narrowed down by it. */
  readonly isFound?: boolean;
  /** Says that a search is under way, found nothing or failed. */
  readonly status?: string;
}

export type CellDecorator = (slot: Slot, value: Scalar) => CellLook | undefined;

/** The cells as they were just painted, for a feature whose elements scroll with them. */
export interface PaintedCells {
  /** Covers the canvas. The wheel scrolls the cells over anything in it. */
  readonly stage: HTMLElement;
  readonly geometry: Geometry;
  readonly position: ScrollPosition;
  /** Lets scrolling reach a cell past the sheet's edge. */
  extendTo(cell: ScreenCell): void;
}

/** A feature that loads after the first paint. It is a Lit controller of the element, too. */
export interface GridFeature extends ReactiveController {
  /** Adopted by the element's shadow root. */
  readonly styles?: CSSResult;
  render?(region: Region): unknown;
  /** Sees each key pressed on the cells or in the editor before the grid does. True means that it was used. */
  handleKey?(event: KeyboardEvent): boolean;
  openMenu?(request: MenuRequest): void;
  /** The mouse has come to a cell, or left the cells. It answers with a CSS cursor, if it has one for there. */
  hover?(cell: ScreenCell | undefined): string | undefined;
  /** A plain click has made a cell the active one. */
  click?(): void;
  choicesAt?(cell: ScreenCell): CellChoices | undefined;
  /** What a screen reader is told about the active cell besides its text. */
  describe?(cell: ScreenCell): string;
  painted?(cells: PaintedCells): void;
  /** Called once a frame for each column on screen: for its records in each table, and with no `table` for its other cells. */
  decorate?(column: Column, table: Table | undefined): CellDecorator | undefined;
}

/** A reference in the formula that is being edited, and the CSS colour of its outline on the cells. */
export interface ColoredReference {
  readonly start: number;
  readonly end: number;
  readonly color: string;
}

export type TextField = HTMLInputElement | HTMLTextAreaElement;

export interface EditorState {
  readonly cell: ScreenCell;
  /** What binds the entry, unless the cell lies past the sheet's edge. */
  readonly column: Column | undefined;
  /** The cell's full address, while another sheet is shown to point at. */
  readonly awayFrom?: string;
  readonly text: string;
  /** Where the person types, and so where the caret is. */
  readonly field: TextField;
  readonly references: readonly ColoredReference[];
  /** Why the last commit was refused. */
  readonly refusal?: string;
}

/** The one edit in progress, shared by the cell and the formula bar. */
export interface Editor {
  readonly state: EditorState | undefined;
  /** Whether a formula is being edited. */
  readonly isFormula: boolean;
  /** The text that editing the active cell would start from. */
  readonly activeText: string;
  /** Starts on the active cell, or moves a running edit to `field`. False if the cell can't be edited. */
  open(field?: TextField): boolean;
  /** Takes the field's new text; call it on `input`. With a caret, it writes the text into the field as well. */
  setText(text: string, caret?: number): void;
  /** Puts text in as if it were typed: at the caret, or else over the active cell. */
  type(text: string): void;
  /** Enter, Tab, Escape and the rest, for a field other than the cell's. */
  handleKey(event: KeyboardEvent): void;
  /** False if the text was refused, and the editor is still open. */
  commit(): Promise<boolean>;
  cancel(): void;
  /** Takes note that a feature has other choices for the same text. */
  refreshChoices(): void;
  /** Shows a sheet for the formula to point at. Committing or cancelling comes back. */
  pointAtSheet(name: string): void;
}

export type ClipboardCommand = 'copy' | 'cut' | 'paste' | 'pasteValues' | 'pasteFormats' | 'pasteTransposed';

/** The actions that keyboard shortcuts, menus and buttons share. */
export type Command = 'undo' | 'redo' | ClipboardCommand | 'clear' | 'fillDown' | 'fillRight' | 'autoFit';

/** Covers the cells with a message. */
export type Status = { readonly kind: 'loading' | 'error'; readonly message?: string };

/** Opening and exporting files. Each shows its own progress and errors, and none rejects. */
export interface FileCommands {
  /** Lets the person choose a file to open or, with `add`, to add as sheets. */
  pick(options?: { add?: boolean }): void;
  open(file: File, options?: { add?: boolean }): Promise<OpResult>;
  download(options: { format: ExportFormat; scope: Scope }): Promise<OpResult>;
}

/** Reads and writes the HTML in which cells are copied. */
export interface HtmlTables {
  /** The paste of the tables in some HTML, if it has any. `text` is the plain text that came with it. */
  read(html: string, text: string): PasteInput | undefined;
  /** Cells on screen as a table that carries `stamp`. */
  write(cells: Pick<Copied, 'slots' | 'columns'>, stamp: string): string;
}

/** Asks the person for a yes or a no. */
export interface Asker {
  approve(preview: Preview): Promise<boolean>;
  confirm(question: string, signal: AbortSignal | undefined): Promise<boolean>;
  declineAll(): void;
}

/** The grid as it is from its first paint. Read `controller`, `screen` and `strings` anew each time: a host can swap them. */
export interface BareGrid {
  readonly element: LitElement;
  /** Acts as the person. */
  readonly controller: GridController;
  readonly screen: Screen;
  readonly strings: CellStrings;
  readonly editor: Editor;
  /** The display rows that scroll and were on screen at the last paint, end left out. */
  readonly paintedRange: { fromRow: number; toRow: number } | undefined;
  status: Status | undefined;
  /** While it is set, this is shown in place of the element's data: the first rows of a file that is still loading. */
  preview: Screen | undefined;
  /** Set once the files feature has loaded. */
  files?: FileCommands;
  /** Set once the clipboard's feature has loaded. */
  htmlTables?: HtmlTables;
  /** Set once the review feature has loaded. */
  asker?: Asker;
  /** The features that have loaded. */
  readonly features: { readonly all: readonly GridFeature[]; load(): Promise<unknown> };
  /** Runs a tool as the person, and shows a refusal. */
  run(tool: string, input?: object): Promise<OpResult>;
  command(command: Command): void;
  /** Says something to screen readers. */
  announce(message: string): void;
  /** Shows a message for a few seconds, and announces it. */
  notify(notice: string | OpError): void;
  /** Gives the keyboard back to the cells. */
  focus(): void;
  /** Scrolls until the cell is in sight. */
  reveal(cell: ScreenCell): void;
  /** Where a cell was last painted, if it is in sight. Row -1 is the header. */
  boxOf(cell: ScreenCell): Box | undefined;
  /**
   * Where a range lay at the last paint, in full, however much of it is out of sight. It moves with the pane of its first
   * cell. `screen.rangeOfArea` gives the range of an A1 area.
   */
  boxOfRange(range: ScreenRange): Box | undefined;
  /** A box in the window's coordinates. */
  toClient(box: Box): DOMRect;
  /** Renders the features and paints the cells again. */
  refresh(): void;
}

/** The grid as features get it, with all strings loaded. */
export interface Grid extends BareGrid {
  readonly strings: GridStrings;
}
