// HTML tables, in which spreadsheets and web pages exchange cells with their exact values, formats and merges.

import type { PasteInput } from '../../../src/operations/clipboard/paste.js';
import * as copying from '../../../src/operations/copy-bodies.js';
import { copyBodies } from '../../../src/operations/load-bodies.js';
import type { Grid, GridFeature } from '../grid.js';
import type { Copied } from './own-copy.js';
import { readHtml } from './read-html.js';
import { writeHtml } from './write-html.js';

export interface HtmlTables {
  /** The paste of the tables in some HTML, if it has any. `text` is the plain text that came with it. */
  read(html: string, text: string): PasteInput | undefined;
  /** Cells on screen as a table that carries `stamp`. */
  write(cells: Pick<Copied, 'slots' | 'columns'>, stamp: string): string;
}

export function createFeature(grid: Grid): GridFeature {
  copyBodies.provide(copying);
  grid.htmlTables = { read: readHtml, write: (cells, stamp) => writeHtml(grid.screen, cells, stamp) };
  return {};
}
