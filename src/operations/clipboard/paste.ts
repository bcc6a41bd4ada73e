import type { Size } from '../cells/targets.js';
import { defineWrite } from '../define.js';
import { copyBodies } from '../load-bodies.js';
import { pasteInput } from './paste-input.js';

export const pasteRange = defineWrite({
  name: 'pasteRange',
  rareFields: ['text', 'values', 'formats', 'merges'],
  kind: 'write',
  effects: ['grid.set_cell', 'grid.set_formula'],
  description: 'Copy or move the cells "from" a range, with their formats, to an A1 range. Or paste text.',
  guide:
    'With no range it goes to the selection, and the sheet grows to fit. ' +
    '"text" is tab-separated, and read in the grid’s locale. A table of text holds no formulas; a single cell that starts with "=" is one. ' +
    '"values" and "formats" can give the exact value and the format of each cell of "text", and "merges" its merged ranges, ' +
    'counted from A1. Copied cells bring their formats, and their references shift. "only" takes just values or formats. ' +
    'With "move" the source is emptied, and references to it follow. A larger range repeats what is pasted. ' +
    'A table that is moved whole takes its columns and row ids along. "from" can also list row numbers, and columns by id or as "B:B".',
  input: pasteInput,
  run: (input, context): Size => copyBodies.get().runPaste(input, context),
});
