import { randomId } from '../../../base/random-id.js';
import type { Part } from '../package/parts.js';
import type { XmlNode } from '../package/xml.js';
import type { StyleReader } from '../styles/style-reader.js';

/** A sheet as its file has it, for the readers of the things on it. */
export interface SheetSource {
  readonly packageId: string;
  readonly part: Part;
  /** The part's XML, without the cells. */
  readonly frame: XmlNode;
  readonly styles: StyleReader;
  /** The workbook's, as `epochOf` gives it. */
  readonly epoch: number;
  /** The XML of one of the frame's nodes, able to stand by itself. */
  readonly fragment: (node: XmlNode) => string;
}

/** What every object starts with. */
export function identity<Kind extends string>(kind: Kind): { id: string; kind: Kind } {
  return { id: `${kind}-${randomId()}`, kind };
}

export const asFormula = (text: string): string => `=${text}`;
