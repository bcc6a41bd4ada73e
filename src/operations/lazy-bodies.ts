export { runConvertColumn } from './clean-up/convert-column.js';
export { runFillBlanks } from './clean-up/fill-blanks.js';
export { runJoinSheets } from './analysis/join-sheets.js';
export { runMapValues } from './clean-up/map-values.js';
export { runReplaceText } from './clean-up/replace-text.js';
export { runSplitColumn } from './clean-up/split-column.js';
export { chartData } from './visuals/chart-data.js';
export { askForAnswers, fillWithAnswers } from './ai-column/fill.js';
