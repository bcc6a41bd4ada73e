import type { PivotAxis } from '../../../store/looks/file-pivot.js';
import { objectsOf } from '../../../store/looks/objects.js';
import { findColumn, tableById } from '../../../store/lookup.js';
import { tablesOf } from '../../../store/tables/table.js';
import type { SheetObject } from '../../../store/workbook.js';
import { overlaps, parseArea } from '../../../values/address.js';
import { aggregateName } from '../../../values/aggregate-names.js';
import { foldCase } from '../../../values/compare.js';
import { ERRORS, type Scalar } from '../../../values/scalar.js';
import { toNumber } from '../../coerce.js';
import { Range } from '../../evaluate/range.js';
import { STEPS_PER_VALUE, spend } from '../../runtime.js';
import { define, optional, pairs, scalar, text } from '../define.js';
import type { Family } from '../family.js';
import { reference } from '../params.js';

/** A row or a column of values, with its item of each field from the outermost on. */
interface Line {
  readonly at: number;
  readonly items: readonly Scalar[];
  readonly value?: number;
}

/** A field or a value goes by any of several names. */
type Names = readonly (string | undefined)[];

/** A pivot table as it stands on its sheet. */
interface ShownPivot {
  readonly cells: Range;
  readonly values: readonly Names[];
  readonly axes: readonly { readonly fields: readonly Names[]; readonly lines: readonly Line[] }[];
  /** Each filter's name, and the item that it is set to. */
  readonly filters: readonly Scalar[][];
}

const loosely = (name: Scalar | undefined): string => foldCase(String(name ?? '').trim());

const indexByName = (all: readonly Names[], name: string): number =>
  all.findIndex((names) => names.some((other) => other !== undefined && loosely(other) === loosely(name)));

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');

/** Excel asks for a month or a quarter of grouped dates by its number. */
function isItem(label: Scalar, wanted: Scalar): boolean {
  const shown = loosely(label);
  if (shown === loosely(wanted) || (loosely(wanted) === '' && shown === '(blank)')) return true;
  if (typeof wanted === 'number' && (shown === MONTHS[wanted - 1] || shown === `qtr${wanted}`)) return true;
  return (
    label !== null &&
    typeof label !== typeof wanted &&
    toNumber(label) === toNumber(wanted) &&
    typeof toNumber(label) === 'number'
  );
}

function fileAxis(
  { fields, lines }: PivotAxis,
  end: number,
  labelAt: (line: number, labelsAt: number) => Scalar,
): ShownPivot['axes'][0] {
  const path: Scalar[] = [];
  const tellsValues = fields.some(({ name }) => name === undefined);
  return {
    fields: fields.flatMap(({ name }) => (name === undefined ? [] : [[name]])),
    lines: lines.flatMap(({ repeated, depth, value }, i) => {
      const at = end - lines.length + i;
      for (let level = repeated; level < depth; level++) path[level] = labelAt(at, fields[level].labelsAt);
      const items = path.slice(0, depth).filter((_, level) => fields[level].name !== undefined);
      return depth < 0 ? [] : { at, items, value: tellsValues ? value : undefined };
    }),
  };
}

function filePivotAt({ reader, sheet, sheetIndex, top, left, bottom, right }: Range): ShownPivot | undefined {
  for (const pivot of objectsOf(sheet, 'filePivot')) {
    const area = parseArea(pivot.ranges[0]);
    if (!area) continue;
    const filtersTop = Math.max(0, area.top - pivot.filterCount - 1);
    if (!overlaps({ ...area, top: pivot.filterCount > 0 ? filtersTop : area.top }, { top, left, bottom, right }))
      continue;
    const cells = new Range(reader, sheetIndex, area);
    if (pivot.rows.lines.length > cells.height || pivot.columns.lines.length > cells.width) return undefined;
    const above = new Range(reader, sheetIndex, { ...area, top: filtersTop });
    return {
      cells,
      values: pivot.values,
      axes: [
        fileAxis(pivot.rows, cells.height, (row, column) => cells.pick(row, column)),
        fileAxis(pivot.columns, cells.width, (column, row) => cells.pick(row, column)),
      ],
      filters: Array.from({ length: Math.min(pivot.filterCount, area.top) }, (_, row) => [
        above.pick(row, 0),
        above.pick(row, 1),
      ]),
    };
  }
  return undefined;
}

/** What a pivot sheet's object says of its keys and measures. */
interface PivotSheetObject extends SheetObject {
  readonly spec: Record<'rows' | 'columns' | 'values', readonly { column?: string; as?: string; fn?: string }[]> & {
    totals: boolean;
  };
}

/** After its row keys, a pivot sheet has a column for each measure under each heading, and those of the totals last. */
function pivotSheetAt({ reader, sheet, sheetIndex }: Range): ShownPivot | undefined {
  const pivot = sheet.objects.find((object): object is PivotSheetObject => object.kind === 'pivot');
  const [table, source] = [tablesOf(sheet).at(0), tableById(reader.book.workbook, pivot?.tableId ?? '')];
  if (!pivot || !table || !source) return undefined;
  const { rows, columns, values, totals } = pivot.spec;
  const namesOf = ({ column, as }: (typeof rows)[0]): Names => [
    as,
    column,
    findColumn(source.columns, column ?? '')?.header,
  ];
  const cells = new Range(reader, sheetIndex, table.area);
  const ids = table.columns.slice(rows.length).map(({ id }) => id);
  const measureNames = values.map(({ as, fn, column }) => as ?? [fn, column].filter(Boolean).join('_'));
  const across = ids.map((id, i): Line => {
    const value = i % values.length;
    const isTotal = columns.length === 0 || (totals && i >= ids.length - values.length);
    const heading = values.length > 1 ? id.slice(0, -measureNames[value].length - 1) : id;
    return { at: rows.length + i, value, items: isTotal ? [] : columns.length > 1 ? heading.split(' / ') : [heading] };
  });
  const down = Array.from({ length: cells.height - 1 }, (_, i): Line => ({
    at: i + 1,
    items: i < table.order.count ? rows.map((_, key) => cells.pick(i + 1, key)) : [],
  }));
  return {
    cells,
    values: values.map((measure, i) => [
      measureNames[i],
      ...namesOf(measure).flatMap((name) => [
        name,
        name && `${measure.fn} of ${name}`,
        aggregateName(measure.fn ?? 'sum', name),
      ]),
    ]),
    axes: [
      { fields: rows.map(namesOf), lines: down },
      { fields: columns.map(namesOf), lines: across },
    ],
    filters: [],
  };
}

function pivotData(name: string, place: Range, asked: [string, Scalar][]): Scalar {
  const pivot = filePivotAt(place) ?? pivotSheetAt(place);
  const value = pivot ? indexByName(pivot.values, name) : -1;
  if (!pivot || value < 0) return ERRORS.ref;
  const isMet = ([field, item]: [string, Scalar]): boolean =>
    pivot.axes.some(({ fields }) => indexByName(fields, field) >= 0) ||
    pivot.filters.some(([filter, chosen]) => loosely(filter) === loosely(field) && isItem(chosen, item));
  if (!asked.every(isMet)) return ERRORS.ref;
  const [rows, columns] = pivot.axes.map(({ fields, lines }) => {
    spend(lines.length * (fields.length + 1) * STEPS_PER_VALUE * 8);
    const wanted = asked
      .map(([field, item]) => ({ level: indexByName(fields, field), item }))
      .filter(({ level }) => level >= 0);
    const depth = Math.max(0, ...wanted.map(({ level }) => level + 1));
    const found = lines.filter(
      (line) =>
        (line.value ?? value) === value &&
        line.items.length === depth &&
        wanted.every(({ level, item }) => isItem(line.items[level], item)),
    );
    // An inner item that stands under several outer ones has no one value.
    return new Set(found.map(({ items }) => items.join('\n'))).size === 1 ? found : [];
  });
  // A group's heading and its subtotal have the same items, and only one of them has the value.
  const shown = rows.flatMap((row) => columns.map((column) => pivot.cells.pick(row.at, column.at)));
  return shown.length === 0 ? ERRORS.ref : (shown.find((cell) => cell !== null) ?? 0);
}

export const pivotLookups: Family = {
  category: 'Lookup and reference',
  functions: [
    define(
      'GETPIVOTDATA',
      'The value that a pivot table shows for some of its items.',
      [text('value'), reference('pivot'), optional(pairs(text('field'), scalar('item')), [])],
      pivotData,
      { readsAnywhere: true },
    ),
  ],
};
