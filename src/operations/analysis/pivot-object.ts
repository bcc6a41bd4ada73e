import type { PivotSpec } from '../../query/group/pivot.js';
import type { Sheet, SheetObject } from '../../store/workbook.js';

/** What makes a sheet a pivot of a table. */
export interface PivotObject extends SheetObject {
  readonly kind: 'pivot';
  /** The source, which is on another sheet. */
  readonly tableId: string;
  readonly spec: PivotSpec;
  /** Every column of the source that it reads. */
  readonly columnIds: readonly string[];
}

export function pivotOf(sheet: Sheet): PivotObject | undefined {
  return sheet.objects.find((object): object is PivotObject => object.kind === 'pivot');
}

/** Whether a sheet is a pivot, or has one of a file's on it. */
export function hasPivot(sheet: Sheet): boolean {
  return sheet.objects.some(({ kind }) => kind === 'pivot' || kind === 'filePivot');
}
