// What shapes a tool's result for a model, and logs the call. It loads with the first call.

import * as excelNotes from '../controller/pipeline/excel-note.js';
import { excelNoteCode } from '../controller/pipeline/load-excel-note.js';
import { recipeMaker } from './recipes/lazy-recipes.js';
import * as making from './recipes/make-recipe.js';

excelNoteCode.provide(excelNotes);
recipeMaker.provide(making);

export { cutResult } from './cut-result.js';
export { outcomeOf } from './outcome.js';
export { CallWatcher } from './recipes/call-watcher.js';
export { withSaveNews } from './refused-saves.js';
