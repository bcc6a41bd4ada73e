import type { AnchoredObject } from './sheet-object.js';

/** Cells that show as one, with the value of the first. It has one range. */
export interface Merge extends AnchoredObject {
  readonly kind: 'merge';
}

/** A link on cells. A place in this workbook is its one formula, such as `=Sheet2!A1`. */
export interface Link extends AnchoredObject {
  readonly kind: 'link';
  /** As the file has it, so check its scheme before opening it. */
  readonly url?: string;
  /** A place within what `url` names. */
  readonly fragment?: string;
  readonly tooltip?: string;
  /** What a file holds for programs that show the link without its cell. */
  readonly display?: string;
}

/** A note on one cell. */
export interface CellNote extends AnchoredObject {
  readonly kind: 'note';
  readonly text: string;
  readonly author?: string;
  /** The XML of the comment, which is saved for as long as it spells `text`. */
  readonly source?: string;
  /** The VML of its box. */
  readonly shape?: string;
}
