import { countOf } from '../../../src/values/names.js';

export const RECORD_STRINGS = {
  savingChanges: 'Saving…',
  changesSaved: 'All changes saved',
  notSavedYet: 'not saved yet',
  saveWaiting: (count: number, problem: string): string =>
    `${countOf(count, 'change')} not saved yet. Keep this page open, and saving goes on by itself. (${problem})`,
  saveRefusedCell: (reason: string): string => `Not saved: ${reason}`,
  saveRefused: (count: number): string => `${countOf(count, 'change')} not saved, and taken back.`,
  saveRefusal: (rowId: string, header: string | undefined, reason: string): string =>
    `Row ${rowId}${header === undefined ? '' : `, ${header}`}: ${reason}`,
  dismissRefusals: 'Dismiss',
};
