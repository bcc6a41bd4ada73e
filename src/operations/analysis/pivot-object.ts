import type { PivotSpec } from '../../query/group/pivot.js';
import type { Sheet, SheetObject } from '../../store/workbook.js';

/** What makes a sheet a pivot of another. */
export interface PivotObject extends SheetObject {
  readonly kind: 'pivot';
  readonly sourceId: string;
  readonly spec: PivotSpec;
  /** Every column of the source that it reads. */
  readonly columnIds: readonly string[];
}

export function pivotOf(sheet: Sheet): PivotObject | undefined {
  return sheet.objects.find((object): object is PivotObject => object.kind === 'pivot');
}
