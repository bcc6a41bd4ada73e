export { convertColumn } from './convert-column.js';
export { fillBlanks } from './fill-blanks.js';
export { joinSheets } from './join-sheets.js';
export { mapValues } from './map-values.js';
export { replaceText } from './replace-text.js';
export { splitColumn } from './split-column.js';
export { chartData } from '../visuals/chart-data.js';
export { askForAnswers, fillWithAnswers } from './ai-fill.js';
