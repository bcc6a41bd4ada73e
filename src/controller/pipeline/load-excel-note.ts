import { lazyModule } from '../../base/loading.js';

/** Its note is about saving a file, so it comes with the code for files, and with the tools. No write waits for it. */
export const excelNoteCode = lazyModule('The code for notes on Excel', () => import('./excel-note.js'));
