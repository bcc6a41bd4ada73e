import { fail } from '../../base/failure.js';
import { findSheet } from '../../store/lookup.js';
import type { Sheet } from '../../store/workbook.js';
import { quote } from '../../values/names.js';

const LONGEST_SHEET_NAME = 100;

/** Refuses a name that a formula couldn't refer to, or that another sheet has. */
export function checkSheetName(sheets: readonly Sheet[], name: string): string {
  if (
    typeof name !== 'string' ||
    name.trim() === '' ||
    name.length > LONGEST_SHEET_NAME ||
    /[[\]:*?/\\]|^'|'$/.test(name)
  ) {
    fail(
      'invalid_argument',
      `${quote(name)} can't name a sheet. Use up to ${LONGEST_SHEET_NAME} characters, without [ ] : * ? / \\ or quotes at the ends.`,
    );
  }
  if (findSheet(sheets, name)) fail('conflict', `There is already a sheet called ${quote(name)}. Use another name.`);
  return name.trim();
}
