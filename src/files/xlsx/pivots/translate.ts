// A pivot that was made here, in the terms of Excel's.

import { fail } from '../../../base/failure.js';
import type { FormulaScope } from '../../../formula/scope.js';
import { leavesOf } from '../../../query/filter/where-ids.js';
import { selectRows } from '../../../query/filter/where.js';
import { groupCells } from '../../../query/group/grouping.js';
import type { PivotSpec } from '../../../query/group/pivot.js';
import { TOTAL, planPivot, type Heading } from '../../../query/pivot/headings.js';
import { itemOrder } from '../../../query/pivot/item-order.js';
import { fieldNamesOf, itemKey } from '../../../query/pivot/source-rows.js';
import type { Field, Measure, Term } from '../../../query/query-types.js';
import type { Where } from '../../../query/view/view-types.js';
import { requireColumn } from '../../../store/lookup.js';
import type { PivotDefinition, PivotField, PivotItem, PivotValue } from '../../../store/looks/file-pivot.js';
import type { Column } from '../../../store/tables/table.js';
import { cellAt, pickCells, type Cells } from '../../../store/vectors/cells.js';
import { foldCase } from '../../../values/compare.js';
import { isDateSerial, isoFromSerial, partsFromSerial } from '../../../values/dates.js';
import { quote, unusedName } from '../../../values/names.js';
import { isDateType, isError, type Scalar } from '../../../values/scalar.js';
import { ISO_FORMATS } from '../styles/number-formats.js';

const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');
const QUARTERS = ['Qtr1', 'Qtr2', 'Qtr3', 'Qtr4'];
/** The conditions that pick items, which is all that a field's filter does. */
const PICKING = new Set(['eq', 'in', 'neq', 'not_in', 'is_null', 'is_not_null']);
/** Excel's dates are a day off before March 1900. */
const FIRST_SOUND_DAY = 61;

export interface ExcelField extends PivotField {
  readonly caption: string;
  readonly format?: string;
  /** The values of its column, each once. Without a period they are its items. */
  readonly distinct: readonly Scalar[];
  /** With a period: its first day, and the day after its last. */
  readonly span?: readonly [number, number];
}

export interface ExcelPivot extends PivotDefinition {
  readonly rows: readonly ExcelField[];
  readonly columns: readonly (ExcelField | null)[];
  readonly filters: readonly ExcelField[];
  readonly values: readonly (PivotValue & { readonly index: number; readonly format?: string })[];
  /** The names of the cache's fields: the source's columns, and then the years of grouped dates. */
  readonly names: readonly string[];
}

const refuse = (reason: string): never => fail('unsupported', reason);

export const isSoundDate = (value: Scalar): value is number =>
  typeof value === 'number' && value >= FIRST_SOUND_DAY && isDateSerial(value);

const formatFor = ({ format, type }: Pick<Heading, 'format' | 'type'>): string | undefined =>
  format ?? (isDateType(type) ? ISO_FORMATS[type as keyof typeof ISO_FORMATS] : undefined);

function distinctIn(cells: Cells, { type }: Column, locale: string): Scalar[] {
  const own = pickCells(cells, groupCells(cells).firsts);
  return Array.from(itemOrder(own.length, [{ cells: own, type }], locale), (at) => cellAt(own, at));
}

/** A period's items lie between one for the dates before its span and one for those after. */
function byPeriod(field: ExcelField, period: 'years' | 'quarters' | 'months'): ExcelField {
  const { distinct, caption } = field;
  if (!distinct.every(isSoundDate)) return refuse(`Excel can't group ${quote(caption)}, where some cells hold no date`);
  const span = [Math.floor(distinct[0]), Math.floor(distinct[distinct.length - 1]) + 1] as const;
  const [first, last] = span.map((day) => partsFromSerial(day).year);
  const inside: PivotItem[] =
    period === 'years'
      ? Array.from({ length: last - first + 1 }, (_, i) => ({ value: first + i, name: String(first + i) }))
      : (period === 'months' ? MONTHS : QUARTERS).map((name, i) => ({ value: i + 1, name }));
  const [before, after] = span.map((day) => isoFromSerial(day));
  return {
    ...field,
    period,
    span,
    items: [{ value: 0, name: `<${before}` }, ...inside, { value: -1, name: `>${after}` }],
  };
}

class Translator {
  readonly #names: string[];
  /** By column id. */
  readonly #fields = new Map<string, ExcelField>();
  readonly #captions: Set<string>;

  constructor(private readonly scope: FormulaScope) {
    const { table, workbook } = scope;
    this.#names = fieldNamesOf({ ...table.area, sheet: table.sheet }, workbook.locale);
    this.#captions = new Set(this.#names.map(foldCase));
    const isUnnamed = ({ values }: Column, at: number): boolean =>
      this.#names[at].trim() === '' || isError(values.get(table.sheet.order.slotAt(table.area.top)));
    if (!table.def.hasHeader || table.columns.some(isUnnamed)) refuse('a column of its source has no header');
    if (table.order.count === 0) refuse('its source has no records');
  }

  translate(spec: PivotSpec): ExcelPivot {
    const planned = planPivot(this.scope, spec);
    const shown = this.#shownItems(spec.where);
    const [rows, across] = [planned.rows, planned.columns].map((keys) => keys.flatMap((key) => this.#key(key)));
    const filters = [...shown.keys()].flatMap((id) =>
      this.#fields.has(id) ? [] : this.#field(requireColumn(this.scope.table, id)),
    );
    const filtered = (field: ExcelField): ExcelField => {
      const kept = shown.get(this.scope.table.columns.at(field.index)?.id ?? '');
      if (!kept) return field;
      if (field.period) refuse(`it both groups and filters ${quote(field.column)}`);
      return { ...field, items: field.items.map((item) => ({ ...item, isHidden: !kept.has(itemKey(item.value)) })) };
    };
    const values = planned.measures.map((measure) => this.#value(measure));
    const columns = [...across.map(filtered), ...(values.length > 1 ? [null] : [])];
    return {
      rows: rows.map((field) => ({ ...filtered(field), repeatsLabels: true })),
      columns,
      filters: filters.map(filtered),
      values,
      names: this.#names,
      hasTotalRow: spec.totals,
      hasTotalColumn: spec.totals,
      totalCaption: TOTAL,
      labelRows: columns.length + 1,
      labelColumns: rows.length || Number(values.length === 1),
    };
  }

  /** No two fields or values of a pivot table may have one name. */
  #claim(wanted: string): string {
    const name = unusedName(wanted.slice(0, 250), (other) => this.#captions.has(foldCase(other)), ' ');
    this.#captions.add(foldCase(name));
    return name;
  }

  #columnOf(term: Term): Column {
    return term.kind === 'column'
      ? requireColumn(this.scope.table, term.columnId)
      : refuse('it has a formula or a row id');
  }

  #cellsOf({ values }: Column): Cells {
    return values.gather(this.scope.table.order.slots);
  }

  #field(column: Column, { header, format }: Partial<Heading> = column): ExcelField {
    const { table, workbook } = this.scope;
    const index = table.columns.findIndex(({ id }) => id === column.id);
    const name = this.#names[index];
    if (this.#fields.has(column.id)) refuse(`it has ${quote(name)} as a key twice`);
    const distinct = distinctIn(this.#cellsOf(column), column, workbook.locale);
    const field = {
      index,
      column: name,
      caption: !header || foldCase(header) === foldCase(name) ? name : this.#claim(header),
      format: formatFor({ format, type: column.type }),
      distinct,
      items: distinct.map((value) => ({ value: isError(value) ? value.code : value })),
    };
    this.#fields.set(column.id, field);
    return field;
  }

  /** Excel has a month or a quarter of some year as two fields. */
  #key(key: Field & Heading): ExcelField[] {
    const { bucket } = key;
    const field = this.#field(this.#columnOf(key.term), key);
    const isWhole = (value: Scalar): boolean => (typeof value === 'number' ? Number.isInteger(value) : value === null);
    if (bucket === undefined || (bucket === 'day' && field.distinct.every(isWhole))) return [field];
    if (this.scope.workbook.settings.isDate1904) refuse('it groups dates that count from 1904');
    if (bucket === 'year') return [byPeriod(field, 'years')];
    if (bucket !== 'month' && bucket !== 'quarter') return refuse(`Excel has no bucket like ${quote(bucket)}`);
    const caption = this.#claim('Years');
    const years = { ...byPeriod(field, 'years'), caption, index: this.#names.push(caption) - 1 };
    return [years, byPeriod(field, `${bucket}s`)];
  }

  #value(measure: Measure & Heading): ExcelPivot['values'][0] {
    const { fn, term, type, header, isShare } = measure;
    const { columns, order } = this.scope.table;
    if (fn === 'median' || fn === 'percentile' || fn === 'count_distinct' || type === 'text')
      return refuse(`Excel's have nothing like ${quote(header)}`);
    // Excel counts rows by a column that has no blanks.
    const isFull = ({ values }: Column): boolean =>
      order.slots.every((slot) => values.get(slot) !== null && !isError(values.get(slot)));
    const column = term
      ? this.#columnOf(term)
      : (columns.find(isFull) ?? refuse('it counts rows, and every column has blanks'));
    const index = columns.findIndex(({ id }) => id === column.id);
    const shareOf = isShare ? 'all' : undefined;
    return { name: this.#claim(header), column: this.#names[index], index, fn, shareOf, format: formatFor(measure) };
  }

  /** By column id: the items that a condition lets through, if picking those gives just the rows that pass it. */
  #shownItems(where: Where | undefined): Map<string, Set<unknown>> {
    if (where === undefined) return new Map();
    const { table } = this.scope;
    const unfit = (): never => refuse('its condition does more than pick items');
    const ids = leavesOf(where).map((leaf) =>
      typeof leaf !== 'string' && PICKING.has(leaf.op) ? leaf.column : unfit(),
    );
    const passing = selectRows(this.scope, where, table.order.slots);
    if (passing.length === 0) refuse('no row passes its condition');
    const picks = [...new Set(ids)].map((id) => {
      const { values } = requireColumn(table, id);
      return { id, values, keys: new Set<unknown>(Array.from(passing, (slot) => itemKey(values.get(slot)))) };
    });
    const picked = table.order.slots.filter((slot) =>
      picks.every(({ values, keys }) => keys.has(itemKey(values.get(slot)))),
    );
    return picked.length === passing.length ? new Map(picks.map(({ id, keys }) => [id, keys])) : unfit();
  }
}

/** Refuses a pivot that Excel can't express, in words that follow "as". */
export function translatePivot(scope: FormulaScope, spec: PivotSpec): ExcelPivot {
  return new Translator(scope).translate(spec);
}

export const excelFieldsOf = ({ rows, columns, filters }: ExcelPivot): ExcelField[] =>
  [...rows, ...columns, ...filters].filter((field) => field !== null);
