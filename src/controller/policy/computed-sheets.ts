import { fail } from '../../base/failure.js';
import type { Edit } from '../../store/edit.js';
import { sheetById } from '../../store/lookup.js';
import type { Patch } from '../../store/patches/patch.js';
import { isComputedSheet } from '../../store/workbook.js';
import { quote } from '../../values/names.js';

const LOOKS: readonly Patch['kind'][] = ['styles', 'rowFormats', 'formatColumn', 'object', 'sheetSettings'];
const OF_WHOLE_SHEET: readonly Patch['kind'][] = ['renameSheet', 'addSheet', 'removeSheet', 'moveSheet'];

function leavesResults(patch: Patch): boolean {
  if (patch.kind !== 'updateField') return LOOKS.includes(patch.kind) || OF_WHOLE_SHEET.includes(patch.kind);
  return Object.keys(patch.changes).every((property) => property === 'description' || property === 'format');
}

/** Refuses a change to a pivot's rows, columns or cells, which its next refresh would wipe out. */
export function checkComputedSheetsUntouched({ base, patches }: Edit): void {
  for (const patch of patches) {
    const sheet = 'sheetId' in patch ? sheetById(base, patch.sheetId) : undefined;
    if (sheet && isComputedSheet(sheet) && !leavesResults(patch)) {
      fail(
        'read_only',
        `Sheet ${quote(sheet.name)} is a pivot, which follows its source. Change the source, or copy the cells to another sheet.`,
      );
    }
  }
}
