import { AGENT_STRINGS } from './agents/strings.js';
import { CELL_STRINGS } from './cell-strings.js';
import { FILE_STRINGS } from './files/strings.js';
import { INSPECT_STRINGS } from './panels/inspect/strings.js';
import { PANEL_STRINGS } from './panels/strings.js';
import { RECORD_STRINGS } from './records/strings.js';
import { RULE_STRINGS } from './rules/strings.js';
import { VISUAL_STRINGS } from './visuals/strings.js';

/** Every word that the grid shows or announces. A host replaces any of them through the `strings` property. */
export const DEFAULT_STRINGS = {
  ...PANEL_STRINGS,
  ...INSPECT_STRINGS,
  ...FILE_STRINGS,
  ...VISUAL_STRINGS,
  ...RULE_STRINGS,
  ...RECORD_STRINGS,
  ...AGENT_STRINGS,
  ...CELL_STRINGS,
};

export type GridStrings = typeof DEFAULT_STRINGS;
