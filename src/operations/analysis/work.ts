export { convertColumn } from '../clean-up/convert-column.js';
export { fillBlanks } from '../clean-up/fill-blanks.js';
export { joinSheets } from './join-sheets.js';
export { mapValues } from '../clean-up/map-values.js';
export { replaceText } from '../clean-up/replace-text.js';
export { splitColumn } from '../clean-up/split-column.js';
export { chartData } from '../visuals/chart-data.js';
export { askForAnswers, fillWithAnswers } from '../ai-column/fill.js';
