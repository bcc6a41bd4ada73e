// HTML tables, in which spreadsheets and web pages exchange cells with their exact values, formats and merges.

import * as copying from '../../../src/operations/copy-bodies.js';
import { copyBodies } from '../../../src/operations/load-bodies.js';
import type { Grid, GridFeature } from '../grid.js';
import { readHtml } from './read-html.js';
import { writeHtml } from './write-html.js';

export function createFeature(grid: Grid): GridFeature {
  copyBodies.provide(copying);
  grid.htmlTables = { read: readHtml, write: (cells, stamp) => writeHtml(grid.screen, cells, stamp) };
  return {};
}
