// The workbook's own part: its lists of sheets, names and pivot caches, and its settings.

import { FIRST_CELL } from '../../../formula/syntax/area-reference.js';
import type { NamedFormula, Sheet } from '../../../store/workbook.js';
import { foldCase } from '../../../values/compare.js';
import { quote } from '../../../values/names.js';
import { listOf } from '../../notes.js';
import { NAMESPACES } from '../excel.js';
import { addLink, kindOf, linked, linkedById, linkedXml, removeLinks, xmlOf, type Part } from '../package/parts.js';
import { toFileAttribute, toFileText } from '../package/text.js';
import {
  child,
  children,
  element,
  ensureChild,
  flagOf,
  linkIdOf,
  numberOf,
  putChildren,
  removeChildren,
  setAttributes,
  type XmlNode,
} from '../package/xml.js';
import { remembered } from '../plain.js';
import { formulaOfName } from '../read/names.js';
import { SHEET_KINDS, wordsOf } from '../sheet-xml.js';
import type { BookOutput, SheetOutput } from './output.js';
import { viewOf } from './sheet-settings.js';
import type { Sources } from './start.js';

const BOOK_ORDER = wordsOf(`fileVersion fileSharing workbookPr absPath revisionPtr workbookProtection bookViews sheets
  functionGroups externalReferences definedNames calcPr oleSize customWorkbookViews pivotCaches smartTagPr smartTagTypes
  webPublishing fileRecoveryPr webPublishObjects extLst`);

function putList(xml: XmlNode, name: string, items: readonly XmlNode[]): void {
  putChildren(xml, BOOK_ORDER, name, items.length > 0 ? [element(name, {}, items)] : []);
}

/** Lists the sheets, and gives the id of the sheet that stands for each of those that the package had. */
export function writeSheetList(
  { part }: BookOutput,
  sheets: readonly SheetOutput[],
  sources: Sources,
  nameOf: (sheet: Sheet) => string,
): (string | undefined)[] {
  const xml = setAttributes(xmlOf(part), { 'xmlns:r': NAMESPACES.r, conformance: undefined });
  const known = children(child(xml, 'sheets')).map((node) => ({ node, part: linkedById(part, linkIdOf(node)) }));
  const types = new Map(part.links.map(({ target, type }) => [target, type]));
  const ids: (string | undefined)[] = [];
  let lastId = known.reduce((most, { node }) => Math.max(most, numberOf(node, 'sheetId') ?? 0), 0);
  const sourceParts = sheets.map(({ sheet }) => sources.of(sheet)?.part);
  removeLinks(part, (link) => SHEET_KINDS.includes(kindOf(link)));
  const hasVisible = sheets.some(({ sheet }) => !sheet.settings.isHidden);
  const nodes = sheets.map((out, at) => {
    const was = out.origin === 'original' ? known.findIndex((other) => other.part === sourceParts[at]) : -1;
    const { sheetId = ++lastId, state = 'visible' } = known[was]?.node.attributes ?? {};
    if (was >= 0) ids[was] = out.sheet.id;
    const isPlain = ['worksheet', 'chartsheet', 'dialogsheet'].includes(out.xml.name);
    const type = isPlain ? out.xml.name : (types.get(sourceParts[at] ?? '') ?? 'worksheet');
    const isHidden = out.sheet.settings.isHidden && (hasVisible || at > 0);
    return element('sheet', {
      name: toFileAttribute(nameOf(out.sheet)),
      sheetId,
      state: isHidden ? (state === 'visible' ? 'hidden' : state) : undefined,
      'r:id': addLink(part, type, out.part),
    });
  });
  putList(xml, 'sheets', nodes);
  const sheetIds = new Set(nodes.map(({ attributes }) => attributes.sheetId));
  for (const view of children(child(xml, 'customWorkbookViews')))
    if (!sheetIds.has(view.attributes.activeSheetId)) view.attributes.activeSheetId = nodes[0].attributes.sheetId;
  return ids;
}

/** The file opens on one sheet. Were several selected, typing in Excel would go into them all. */
export function activate({ part }: BookOutput, sheets: readonly SheetOutput[], wantedId: string): void {
  const shown = sheets.filter(({ sheet }) => !sheet.settings.isHidden);
  const active = shown.find(({ sheet }) => sheet.id === wantedId) ?? shown.at(0) ?? sheets[0];
  const views = ensureChild(xmlOf(part), BOOK_ORDER, 'bookViews');
  ensureChild(views, [], 'workbookView');
  for (const view of children(views)) {
    const firstSheet = Math.min(numberOf(view, 'firstSheet') ?? 0, active.index);
    setAttributes(view, { activeTab: active.index || undefined, firstSheet: firstSheet || undefined });
  }
  for (const out of sheets) {
    for (const view of children(child(out.xml, 'sheetViews'))) setAttributes(view, { tabSelected: undefined });
    if (out === active) setAttributes(viewOf(out), { tabSelected: true });
  }
}

/** `sheetIds` tells the sheets that the package's own names belonged to. */
export function writeNames(
  { part, workbook, formulas, job }: BookOutput,
  sheetIds: readonly (string | undefined)[],
): void {
  const keyOf = ({ name, scope = '' }: Pick<NamedFormula, 'name' | 'scope'>): string => `${scope}!${foldCase(name)}`;
  const xml = xmlOf(part);
  const known = new Map(
    children(child(xml, 'definedNames')).map((node) => {
      const at = numberOf(node, 'localSheetId');
      return [keyOf({ name: node.attributes.name, scope: at === undefined ? '' : (sheetIds[at] ?? 'gone') }), node];
    }),
  );
  const lost: string[] = [];
  const nodes = workbook.names.flatMap((definition) => {
    const { name, formula, scope, isHidden } = definition;
    const at = workbook.sheets.findIndex(({ id }) => id === scope);
    if (scope !== undefined && at < 0) return [];
    const node = known.get(keyOf(definition));
    const localSheetId = at < 0 ? undefined : at;
    const inFile = formulas.prepare(formula, { sheet: Math.max(0, at), anchor: FIRST_CELL, isQualified: true });
    if (node && formulaOfName(node, (other) => formulas.isDefined(other, at)) === formula && !formulas.renames)
      return setAttributes(node, { localSheetId });
    // Another package numbers its links to other files in its own way.
    if (!node && inFile.namesOtherFile) return (lost.push(name), []);
    const refused = inFile.refusedAt(FIRST_CELL);
    if (refused) {
      job.notes.push({
        kind: 'left_out',
        message: `Not carried over: the name ${quote(name)}, as Excel doesn't take ${refused}.`,
      });
      return [];
    }
    const hidden = flagOf(node, 'hidden') ?? (isHidden && !name.startsWith('_xlnm.Print'));
    const attributes = { ...node?.attributes, name, localSheetId, hidden: hidden || undefined };
    return element('definedName', attributes, [toFileText(inFile.textAt(FIRST_CELL))]);
  });
  putList(xml, 'definedNames', nodes);
  if (lost.length > 0)
    job.notes.push({
      kind: 'left_out',
      message: `Not carried over: the names ${listOf(lost)}, which need another file.`,
    });
}

export function writeCalculation({ part, workbook }: BookOutput): void {
  const xml = xmlOf(part);
  const { isDate1904, iteration } = workbook.settings;
  if (Boolean(isDate1904) !== Boolean(flagOf(child(xml, 'workbookPr'), 'date1904')))
    setAttributes(ensureChild(xml, BOOK_ORDER, 'workbookPr'), { date1904: isDate1904 });
  if (!iteration && !flagOf(child(xml, 'calcPr'), 'iterate')) return;
  setAttributes(ensureChild(xml, BOOK_ORDER, 'calcPr'), {
    iterate: iteration && true,
    iterateCount: iteration?.count,
    iterateDelta: iteration?.delta,
  });
}

/** Lists the caches that pivot tables still read. */
export function writePivotCaches({ part }: BookOutput, sheets: readonly SheetOutput[]): void {
  const xml = xmlOf(part);
  const known = new Map(children(child(xml, 'pivotCaches')).map((node) => [linkedById(part, linkIdOf(node)), node]));
  const used = new Map<Part, XmlNode>();
  let lastId = [...known.values()].reduce((most, node) => Math.max(most, numberOf(node, 'cacheId') ?? 0), 0);
  for (const { part: sheetPart } of sheets) {
    removeLinks(sheetPart, (link) => {
      const isPivot = kindOf(link) === 'pivotTable' && typeof link.target !== 'string';
      return isPivot && child(xmlOf(link.target), 'location')?.attributes.ref === '';
    });
    for (const pivot of linked(sheetPart, 'pivotTable')) {
      for (const cache of linked(pivot, 'pivotCacheDefinition')) {
        const entry = remembered(
          used,
          cache,
          () =>
            known.get(cache) ??
            element('pivotCache', { cacheId: ++lastId, 'r:id': addLink(part, 'pivotCacheDefinition', cache) }),
        );
        setAttributes(xmlOf(pivot), { cacheId: entry.attributes.cacheId });
      }
    }
  }
  removeLinks(part, ({ target }) => typeof target !== 'string' && known.has(target) && !used.has(target));
  putList(xml, 'pivotCaches', [...used.values()]);
}

/** A file's properties repeat the names of its sheets and ranges, and its thumbnail shows old cells. Excel makes both anew. */
export function dropCopies(root: Part): void {
  removeLinks(root, (link) => kindOf(link) === 'thumbnail');
  const properties = linkedXml(root, 'extended-properties');
  removeChildren(properties, ({ name }) => name.endsWith('HeadingPairs') || name.endsWith('TitlesOfParts'));
}
