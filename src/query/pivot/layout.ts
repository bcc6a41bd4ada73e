// A file's pivot table, computed from its source as that is now.

import { fail } from '../../base/failure.js';
import { checkLimit } from '../../base/limits.js';
import type { FilePivot, PivotAxis, PivotDefinition, PivotField } from '../../store/looks/file-pivot.js';
import type { Workbook } from '../../store/workbook.js';
import { areaAddress, parseArea, type Area } from '../../values/address.js';
import { isError, type Scalar } from '../../values/scalar.js';
import { displayText } from '../../values/text.js';
import { GroupValues, groupTree, type Group } from './groups.js';
import { BLANK } from './headings.js';
import { linesOf, type Line, type Step } from './lines.js';
import { SourceRows, sourceAreaOf } from './source-rows.js';

export interface PivotLayout {
  readonly definition: PivotDefinition;
  readonly area: Area;
  readonly rows: readonly Line[];
  readonly columns: readonly Line[];
  /** A label or a value, counted from the corner. `undefined` for a caption, which stays as it is. */
  readonly cellAt: (row: number, column: number) => Scalar | undefined;
}

/** Gives the label that a line has at a distance from the pivot's edge. */
function labeller(
  { values, totalCaption = 'Grand Total' }: PivotDefinition,
  fields: PivotDefinition['rows'],
  { fields: places }: PivotAxis,
  locale: string,
): (line: Line, at: number) => Scalar {
  const labelOf = (step: Step): Scalar => {
    if (typeof step === 'number') return values[step].name;
    return step.name ?? (isError(step.value) ? step.value.code : (step.value ?? BLANK));
  };
  return ({ type, path, repeated, value }, at) => {
    const named = value !== undefined && !path.includes(value) ? values[value].name : undefined;
    if (type === 'grand') return at === places[0].labelsAt ? (named ? `Total ${named}` : totalCaption) : null;
    const level = places.findLastIndex(({ labelsAt }, each) => labelsAt === at && each < path.length);
    if (level < 0 || type === 'blank' || (level < repeated && !fields[level]?.repeatsLabels)) return null;
    const label = labelOf(path[level]);
    const isSubtotal = type === 'default' && level === path.length - 1;
    return isSubtotal ? `${displayText(label, { type: 'any', locale })} ${named ?? 'Total'}` : label;
  };
}

/** Refuses a pivot that can't be computed, in words that follow "It can't be refreshed, as". */
export function layOut(pivot: FilePivot, workbook: Workbook): PivotLayout {
  const { definition = fail('unsupported', pivot.unsupported ?? 'its definition is missing') } = pivot;
  const { values, labelRows, labelColumns } = definition;
  const { locale } = workbook;
  const area =
    sourceAreaOf(pivot, workbook) ?? fail('not_found', 'its source is gone, or is a formula and not a range');
  const source = new SourceRows(definition, area, workbook);
  const [down, across] = [definition.rows, definition.columns].map((axis) => groupTree(axis, source, locale));
  const results = new GroupValues(source, down, across, locale);
  const [rows, columns] = [down, across].map((tree) => {
    const isDown = tree === down;
    const childrenOf = ({ children }: Group, { sort }: PivotField): readonly Group[] => {
      const value = values[sort?.value ?? -1];
      if (!value) return children;
      const sizeOf = (group: Group): number =>
        Number(isDown ? results.at(value, group, across.root) : results.at(value, down.root, group)) || 0;
      return children.toSorted((a, b) => (sizeOf(a) - sizeOf(b)) * (sort?.isDescending ? -1 : 1));
    };
    const [fields, hasTotal] = isDown
      ? [definition.rows, definition.hasTotalRow]
      : [definition.columns, definition.hasTotalColumn];
    return linesOf(tree.root, { fields, hasTotal, valueCount: values.length, childrenOf });
  });
  checkLimit('cellsInPivot', rows.length * columns.length);

  const { top, left } = parseArea(pivot.ranges[0]) ?? fail('not_found', 'its cells are gone');
  const [height, width] = [
    labelRows + (values.length + definition.rows.length > 0 ? rows.length : 0),
    labelColumns + (values.length + definition.columns.length > 0 ? columns.length : 0),
  ];
  const rowLabel = labeller(definition, definition.rows, pivot.rows, locale);
  const columnLabel = labeller(definition, definition.columns, pivot.columns, locale);
  const firstLabelRow = pivot.columns.fields.at(0)?.labelsAt ?? labelRows;
  const cellAt: PivotLayout['cellAt'] = (y, x) => {
    const [row, column] = [rows[y - labelRows], columns[x - labelColumns]] as (Line | undefined)[];
    if (!row) return column && y >= firstLabelRow ? columnLabel(column, y) : undefined;
    if (!column) return definition.rows.length > 0 ? rowLabel(row, x) : undefined;
    const value = values.at(row.value ?? column.value ?? 0);
    return value && row.group && column.group ? results.at(value, row.group, column.group) : null;
  };
  const [bottom, right] = [top + Math.max(1, height), left + Math.max(1, width)];
  return { definition, area: { top, left, bottom, right }, rows, columns, cellAt };
}

/** The pivot with the range and the lines of a layout. */
export function withLayout(pivot: FilePivot, { area, rows, columns }: PivotLayout): FilePivot {
  const stored = (lines: readonly Line[]): PivotAxis['lines'] =>
    lines.map(({ type, path, repeated, value = 0 }) => {
      const depth = type === 'blank' ? -1 : path.length;
      return { repeated: type === 'data' ? repeated : depth, depth, value };
    });
  return {
    ...pivot,
    ranges: [areaAddress(area)],
    rows: { ...pivot.rows, lines: stored(rows) },
    columns: { ...pivot.columns, lines: stored(columns) },
  };
}
