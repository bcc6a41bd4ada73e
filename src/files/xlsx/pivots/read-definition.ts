// What a file's pivot table computes, from its part and its cache's.

import { Failure, fail } from '../../../base/failure.js';
import { writeSheetName } from '../../../formula/syntax/area-reference.js';
import { PIVOT_PERIODS, type FilePivot, type PivotDefinition } from '../../../store/looks/file-pivot.js';
import type { PivotField, PivotItem, PivotValue } from '../../../store/looks/file-pivot.js';
import { quote } from '../../../values/names.js';
import { fromFileText } from '../package/text.js';
import { child, children, descendants, flagOf, linkIdOf, numberOf, type XmlNode } from '../package/xml.js';
import { defined, ifSet } from '../plain.js';
import { valueOfItem } from './shared-items.js';

/** A file's names for the ways to sum up, and to show a value as a share. */
export const FUNCTIONS = new Map<string, PivotValue['fn']>([
  ['sum', 'sum'],
  ['average', 'avg'],
  ['min', 'min'],
  ['max', 'max'],
  ['count', 'count'],
  ['countNums', 'countNumbers'],
  ['stdDev', 'stdev'],
]);
const SHARES = new Map<string, PivotValue['shareOf']>([
  ['normal', undefined],
  ['percentOfTotal', 'all'],
  ['percentOfRow', 'row'],
  ['percentOfCol', 'column'],
]);
/** The field that lists the values is -2, which some attributes hold unsigned. */
const VALUES_FIELD = 2 ** 32 - 2;

const refuse = (reason: string): never => fail('unsupported', reason);

/** The items of a field, without the entries that stand for its subtotals. */
export const dataItemsOf = (field: XmlNode | undefined): XmlNode[] =>
  children(child(field, 'items')).filter(({ attributes: { t = 'data' } }) => t === 'data');

class DefinitionReader {
  readonly #fields: XmlNode[];
  readonly #cached: XmlNode[];

  constructor(
    private readonly xml: XmlNode,
    private readonly cache: XmlNode,
    private readonly epoch: number,
  ) {
    this.#fields = children(child(xml, 'pivotFields'));
    this.#cached = children(child(cache, 'cacheFields'));
  }

  read(): PivotDefinition {
    const { xml, cache } = this;
    if (child(xml, 'filters')) refuse('it has a filter on labels, values or dates');
    if (child(cache, 'calculatedItems')) refuse('it has calculated items');
    const [rows, columns] = (['row', 'col'] as const).map((axis) => this.#axis(axis));
    const location = child(xml, 'location');
    const { grandTotalCaption } = xml.attributes;
    return defined({
      rows,
      columns,
      filters: [...children(child(xml, 'pageFields')).map((node) => this.#filter(node)), ...this.#sliced()],
      values: children(child(xml, 'dataFields')).map((node) => this.#value(node)),
      hasTotalRow: flagOf(xml, 'colGrandTotals') !== false,
      hasTotalColumn: flagOf(xml, 'rowGrandTotals') !== false,
      totalCaption: grandTotalCaption && fromFileText(grandTotalCaption),
      labelRows: numberOf(location, 'firstDataRow') ?? 1,
      labelColumns: numberOf(location, 'firstDataCol') ?? 1,
    });
  }

  #columnOf(index: number): string {
    const cached = this.#cached.at(index) ?? refuse('its cache lacks one of its fields');
    const name = fromFileText(cached.attributes.name);
    return cached.attributes.formula ? refuse(`it has the calculated field ${quote(name)}`) : name;
  }

  #periodOf(index: number): PivotField['period'] {
    const group = child(this.#cached[index], 'fieldGroup');
    const range = child(group, 'rangePr');
    if (!child(group, 'groupItems')) return undefined;
    const period = PIVOT_PERIODS.find((each) => each === range?.attributes.groupBy);
    const isPlain = ['autoStart', 'autoEnd'].every((key) => flagOf(range, key) !== false);
    if (period && isPlain && (numberOf(range, 'groupInterval') ?? 1) === 1) return period;
    return refuse(`it groups ${quote(this.#columnOf(index))} otherwise than by days, months, quarters or years`);
  }

  #field(index: number): PivotField {
    const [node, cached, period] = [this.#fields[index], this.#cached[index], this.#periodOf(index)];
    const group = period && child(cached, 'fieldGroup');
    const listed = children(group ? child(group, 'groupItems') : child(cached, 'sharedItems'));
    const items = dataItemsOf(node).map((item): PivotItem => {
      const at = numberOf(item, 'x') ?? 0;
      const own = valueOfItem(listed.at(at), this.epoch);
      const name = item.attributes.n === undefined ? undefined : fromFileText(item.attributes.n);
      return defined({
        value: !period ? own : period === 'years' && at > 0 ? parseInt(String(own)) || -1 : at,
        name: name ?? (period && String(own)),
        isHidden: ifSet(flagOf(item, 'h')),
        isCollapsed: ifSet(flagOf(item, 'sd') === false),
      });
    });
    const hidesNewItems = ifSet(items.some(({ isHidden }) => isHidden) && !flagOf(node, 'includeNewItemsInFilter'));
    return defined({ index, column: this.#columnOf(numberOf(group, 'base') ?? index), period, items, hidesNewItems });
  }

  #sortOf(index: number): PivotField['sort'] {
    const node = this.#fields[index];
    const { sortType = 'manual' } = node.attributes;
    const references = descendants(child(node, 'autoSortScope'), 'reference');
    if (references.some((reference) => numberOf(reference, 'field') !== VALUES_FIELD))
      refuse(`it sorts ${quote(this.#columnOf(index))} by one row or column of its values`);
    const value = references.length > 0 ? (numberOf(child(references[0], 'x'), 'v') ?? 0) : undefined;
    return sortType === 'manual' ? undefined : defined({ isDescending: sortType === 'descending', value });
  }

  #axis(axis: 'row' | 'col'): (PivotField | null)[] {
    const indexes = children(child(this.xml, `${axis}Fields`)).map((node) => numberOf(node, 'x') ?? 0);
    return indexes.map((index, level) => {
      if (index < 0) return null;
      const name = quote(this.#columnOf(index));
      const [node, field] = [this.#fields.at(index) ?? refuse(`it doesn't describe ${name}`), this.#field(index)];
      const isOuter = indexes.slice(level + 1).some((inner) => inner >= 0);
      if (flagOf(node, 'autoShow')) refuse(`it shows only the top items of ${name}`);
      if (flagOf(node, 'showAll') !== false) refuse(`it shows the items of ${name} that have no data`);
      if (isOuter && Object.keys(node.attributes).some((key) => /(?<!default)Subtotal$/.test(key) && flagOf(node, key)))
        refuse(`it has subtotals of its own for ${name}`);
      if (isOuter && indexes.indexOf(-2) > level && field.items.some(({ isCollapsed }) => isCollapsed))
        refuse(`it has several values beside collapsed items of ${name}`);
      const place = flagOf(node, 'subtotalTop') === false ? 'bottom' : 'top';
      return defined<PivotField>({
        ...field,
        sort: this.#sortOf(index),
        subtotal: flagOf(node, 'defaultSubtotal') === false ? undefined : place,
        isOutline: ifSet(axis === 'row' && flagOf(node, 'outline') !== false),
        hasBlankLines: ifSet(axis === 'row' && flagOf(node, 'insertBlankRow')),
        repeatsLabels: ifSet(descendants(node, 'pivotField').some((more) => flagOf(more, 'fillDownLabels'))),
      });
    });
  }

  #filter(node: XmlNode): PivotField {
    const [field, chosen] = [this.#field(numberOf(node, 'fld') ?? 0), numberOf(node, 'item')];
    if (chosen === undefined) return field;
    const items = field.items.map((item, at) => defined({ ...item, isHidden: ifSet(at !== chosen) }));
    return { ...field, items, hidesNewItems: true };
  }

  /** A slicer hides the items of a field that is on no axis. Only a cache that has slicers has an id. */
  #sliced(): PivotField[] {
    if (!descendants(this.cache, 'pivotCacheDefinition').some((more) => numberOf(more, 'pivotCacheId'))) return [];
    return this.#fields.flatMap((node, index) =>
      !node.attributes.axis && dataItemsOf(node).some((item) => flagOf(item, 'h')) ? this.#field(index) : [],
    );
  }

  #value(node: XmlNode): PivotValue {
    const { subtotal = 'sum' } = node.attributes;
    const column = this.#columnOf(numberOf(node, 'fld') ?? 0);
    const name = fromFileText(node.attributes.name ?? column);
    const shownAs =
      descendants(node, 'dataField').at(0)?.attributes.pivotShowAs ?? node.attributes.showDataAs ?? 'normal';
    if (!SHARES.has(shownAs)) refuse(`it shows ${quote(name)} as ${quote(shownAs)}`);
    const fn = FUNCTIONS.get(subtotal) ?? refuse(`it sums up ${quote(column)} by ${quote(subtotal)}`);
    return defined({ name, column, fn, shareOf: SHARES.get(shownAs) });
  }
}

/** What a cache's source names: a range, a table, or a name that may be a sheet's own. */
export function sourceFormulaOf({ attributes }: XmlNode): string {
  const { name, sheet, ref = '' } = attributes;
  const owner = sheet ? `${writeSheetName(fromFileText(sheet))}!` : '';
  return `=${owner}${name ?? ref.replace(/[A-Z]+|\d+/g, '$$$&')}`;
}

/** A pivot's source and definition, or why it can't be computed here. */
export function readDefinition(
  xml: XmlNode,
  cache: XmlNode | undefined,
  epoch: number,
): Pick<FilePivot, 'formulas' | 'definition' | 'unsupported'> {
  const source = child(cache, 'cacheSource', 'worksheetSource');
  if (!cache || !source || linkIdOf(source)) return { unsupported: 'its source is not one range of this workbook' };
  const formulas = [sourceFormulaOf(source)];
  try {
    return { formulas, definition: new DefinitionReader(xml, cache, epoch).read() };
  } catch (thrown) {
    if (thrown instanceof Failure) return { formulas, unsupported: thrown.message };
    throw thrown;
  }
}
