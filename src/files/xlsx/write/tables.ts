import { formulaText } from '../../../formula/cell-formula.js';
import { tablesOf, type Column, type Table } from '../../../store/tables/table.js';
import { areaAddress, overlaps, parseArea, type Area } from '../../../values/address.js';
import { quote } from '../../../values/names.js';
import { NAMESPACES } from '../excel.js';
import { kindOf, linked, newPart, removeLinks, xmlOf, type Part } from '../package/parts.js';
import { fromFileText, toFileAttribute } from '../package/text.js';
import { child, children, countedList, element, ensureChild, numberOf, putChildren } from '../package/xml.js';
import { removeChildren, setAttributes, textOf, type XmlNode } from '../package/xml.js';
import { wordsOf } from '../sheet-xml.js';
import { criteriaOf } from './filters.js';
import type { SheetOutput } from './output.js';
import type { TablePlan } from './table-plans.js';

const TABLE_ORDER = wordsOf('autoFilter sortState tableColumns tableStyleInfo extLst');
const COLUMN_ORDER = wordsOf('calculatedColumnFormula totalsRowFormula xmlColumnPr extLst');
/** What SUBTOTAL's codes are called in a totals row. */
const TOTALS: Readonly<Record<string, string>> = {
  101: 'average',
  102: 'countNums',
  103: 'count',
  104: 'max',
  105: 'min',
  107: 'stdDev',
  109: 'sum',
  110: 'var',
};

function spellIn(out: SheetOutput, table: Table, text: string, row: number, column: number): XmlNode | undefined {
  const layout = out.book.formulas.schema.sheets[out.index].tables.find(({ id }) => id === table.id);
  const formula = out.book.formulas.prepare(text, { sheet: out.index, table: layout, anchor: { row, column } });
  if (formula.refusedAt({ row, column })) return undefined;
  return element('', { array: formula.isArray || undefined }, [formula.textAt({ row, column })]);
}

/** The formula that Excel gives a new record: the column's, or the file's for as long as it can be followed. */
function setColumnFormula(node: XmlNode, column: Column, at: number, table: Table, out: SheetOutput): void {
  const [name, { top }] = ['calculatedColumnFormula', table.records];
  const first = table.order.count > 0 ? column.formulas.get(table.order.slotAt(0)) : undefined;
  const isBroken = textOf(child(node, name)).includes('#REF!');
  if (column.formula === undefined && !isBroken) return;
  const text = column.formula ?? (first && formulaText(first, top, at));
  const spelled = text && spellIn(out, table, text, top, at);
  putChildren(node, COLUMN_ORDER, name, spelled ? [{ ...spelled, name }] : []);
}

/** A table's part repeats what its totals row holds. */
function setTotal(node: XmlNode, column: Column, at: number, table: Table, out: SheetOutput): void {
  const row = table.records.bottom;
  const slot = table.sheet.order.slotAt(row);
  const [value, formula] = [column.values.get(slot), column.formulas.get(slot)];
  const spelled = formula && spellIn(out, table, formulaText(formula, row, at), row, at);
  const [, code, operand = ''] = /^SUBTOTAL\((\d+),[^[]+\[(.*)\]\)$/s.exec(textOf(spelled)) ?? [];
  const known = operand.replace(/'(.)/g, '$1') === fromFileText(node.attributes.name) ? TOTALS[code] : undefined;
  setAttributes(node, {
    totalsRowFunction: spelled && (known ?? 'custom'),
    totalsRowLabel: !formula && typeof value === 'string' ? toFileAttribute(value) : undefined,
  });
  putChildren(
    node,
    COLUMN_ORDER,
    'totalsRowFormula',
    spelled && !known ? [{ ...spelled, name: 'totalsRowFormula' }] : [],
  );
}

function columnsXml({ table, columnNames }: TablePlan, known: readonly XmlNode[], out: SheetOutput): XmlNode[] {
  let lastId = known.reduce((most, node) => Math.max(most, numberOf(node, 'id') ?? 0), 0);
  return table.columns.map((column, index) => {
    const node =
      known[table.def.source?.columnIds.indexOf(column.id) ?? -1] ?? element('tableColumn', { id: ++lastId });
    const at = table.area.left + index;
    setAttributes(node, { name: toFileAttribute(columnNames[index]) });
    setColumnFormula(node, column, at, table, out);
    if (table.area.bottom > table.records.bottom) setTotal(node, column, at, table, out);
    return node;
  });
}

/** The autofilter for a view's filter, if it has one. The rows that don't pass are hidden in any case. */
function viewFilterOf(table: Table, area: Area, out: SheetOutput): XmlNode | undefined {
  const { filter } = out.book.job.viewOf(table.id);
  if (filter === null) return undefined;
  const criteria = table.def.hasHeader ? criteriaOf(filter, table, out.book.workbook) : undefined;
  if (criteria) return element('autoFilter', { ref: areaAddress(area) }, criteria);
  out.note(
    'changed',
    `Excel has no filter like that of ${quote(table.name)}, so the rows that don't pass are only hidden.`,
  );
  return undefined;
}

function tablePart(plan: TablePlan, source: Part | undefined, out: SheetOutput): Part {
  const { table, name, area } = plan;
  const part = source ?? newPart('xl/tables/table1.xml', 'table', element('table', { xmlns: NAMESPACES.main }));
  const xml = xmlOf(part);
  const [hasHeader, hasTotals] = [table.area.top < table.records.top, table.area.bottom > table.records.bottom];
  setAttributes(xml, {
    name: xml.attributes.displayName === name && out.origin === 'original' ? xml.attributes.name : name,
    displayName: name,
    ref: areaAddress(area),
    headerRowCount: hasHeader ? undefined : 0,
    totalsRowCount: hasTotals ? 1 : undefined,
  });
  const columns = columnsXml(plan, children(child(xml, 'tableColumns')), out);
  putChildren(xml, TABLE_ORDER, 'tableColumns', countedList('tableColumns', columns));

  const filtered = { ...area, bottom: area.bottom - Number(hasTotals) };
  const filter = viewFilterOf(table, filtered, out) ?? child(xml, 'autoFilter');
  if (filter) removeChildren(filter, (node) => (numberOf(node, 'colId') ?? 0) >= columns.length);
  putChildren(
    xml,
    TABLE_ORDER,
    'autoFilter',
    filter && hasHeader ? [setAttributes(filter, { ref: areaAddress(filtered) })] : [],
  );

  const { look = { name: 'TableStyleLight1' } } = table.def;
  if (Object.keys(look).length === 0 && !child(xml, 'tableStyleInfo')) return part;
  setAttributes(ensureChild(xml, TABLE_ORDER, 'tableStyleInfo'), {
    name: look.name,
    showFirstColumn: Boolean(look.firstColumn),
    showLastColumn: Boolean(look.lastColumn),
    showRowStripes: Boolean(look.rowStripes),
    showColumnStripes: Boolean(look.columnStripes),
  });
  return part;
}

/** A table that a query fills is tied to its workbook's connections, and to the columns that the query gives. */
function unlinkQuery(part: Part): void {
  const xml = setAttributes(xmlOf(part), { tableType: undefined, connectionId: undefined });
  part.links = [];
  for (const column of children(child(xml, 'tableColumns'))) {
    setAttributes(column, { uniqueName: undefined, queryTableFieldId: undefined });
    removeChildren(column, ({ name }) => name === 'xmlColumnPr');
  }
}

export function writeTables(out: SheetOutput): void {
  const kept = linked(out.part, 'table');
  const singles = children(child(out.xml, 'tableParts')).filter((node) =>
    out.part.links.some((link) => kindOf(link) !== 'table' && Object.values(node.attributes).includes(link.id)),
  );
  removeLinks(out.part, (link) => kindOf(link) === 'table');
  const nodes = tablesOf(out.sheet).flatMap((table) => {
    const plan = out.book.tables.get(table.id);
    if (!plan) {
      const filter = viewFilterOf(table, { ...table.area, bottom: table.records.bottom }, out);
      if (filter) out.put('autoFilter', [filter]);
      if (table.def.origin === 'excel')
        out.note('changed', `Excel allows no table where ${quote(table.name)} is, so it is plain cells.`);
      return [];
    }
    const source = kept.find(({ path }) => path === table.def.source?.part);
    const hasSameColumns = table.def.source?.columnIds.join() === table.columns.map(({ id }) => id).join();
    if (source && xmlOf(source).attributes.tableType && (out.origin !== 'original' || !hasSameColumns)) {
      unlinkQuery(source);
      out.note('left_out', `The table ${quote(table.name)} is no longer tied to the query that filled it.`);
    }
    // A table has its own filter, and Excel allows no other on its cells.
    const area = parseArea(child(out.xml, 'autoFilter')?.attributes.ref ?? '');
    if (area && !source && overlaps(area, plan.area)) out.put('autoFilter', []);
    return element('tablePart', out.link('table', tablePart(plan, source, out)));
  });
  out.put('tableParts', countedList('tableParts', [...singles, ...nodes]));
}

/** Gives each table an id that no other has. Those of the original sheets keep theirs, which slicers name. */
export function numberTables(sheets: readonly SheetOutput[]): void {
  const listed = sheets
    .toSorted((a, b) => Number(b.origin === 'original') - Number(a.origin === 'original'))
    .flatMap(({ part }) => [
      ...linked(part, 'table').map(xmlOf),
      ...linked(part, 'tableSingleCells').flatMap((cells) => children(xmlOf(cells))),
    ]);
  let last = listed.reduce((most, node) => Math.max(most, numberOf(node, 'id') ?? 0), 0);
  const taken = new Set<string | undefined>([undefined]);
  for (const node of listed) {
    if (taken.has(node.attributes.id)) node.attributes.id = String(++last);
    taken.add(node.attributes.id);
  }
}
