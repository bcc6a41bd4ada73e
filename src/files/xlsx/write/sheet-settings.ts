import { isSameData } from '../../../base/same.js';
import { usedArea } from '../../../store/filled-cells.js';
import { objectsOf } from '../../../store/looks/objects.js';
import { PROTECTED_ACTIONS } from '../../../store/looks/rules.js';
import { BLANK_COLUMN_WIDTH, DEFAULT_ROW_HEIGHT, zoomOf, type SheetSettings } from '../../../store/looks/settings.js';
import type { Sheet } from '../../../store/workbook.js';
import { cellAddress, overlaps, parseArea } from '../../../values/address.js';
import { roundTo15Digits } from '../../../values/text.js';
import { PIXELS_PER_DIGIT, PIXELS_PER_POINT } from '../excel.js';
import {
  child,
  children,
  element,
  ensureChild,
  putChildren,
  removeChildren,
  setAttributes,
  type XmlNode,
} from '../package/xml.js';
import { settingsOf } from '../read/sheet-settings.js';
import { SHEET_ORDER } from '../sheet-xml.js';
import type { SheetOutput } from './output.js';

const PROPERTIES_ORDER = ['tabColor', 'outlinePr', 'pageSetUpPr'];

export function viewOf({ xml }: SheetOutput): XmlNode {
  const view = ensureChild(ensureChild(xml, SHEET_ORDER, 'sheetViews'), [], 'sheetView');
  view.attributes.workbookViewId ??= '0';
  return view;
}

function freeze(view: XmlNode, { rows, columns } = { rows: 0, columns: 0 }): void {
  // Each selection names a pane, which may be gone.
  removeChildren(view, ({ name }) => name === 'pane' || name === 'selection');
  if (rows + columns === 0) return;
  const activePane = columns === 0 ? 'bottomLeft' : rows === 0 ? 'topRight' : 'bottomRight';
  const splits = { xSplit: columns || undefined, ySplit: rows || undefined };
  const pane = element('pane', { ...splits, topLeftCell: cellAddress(rows, columns), activePane, state: 'frozen' });
  setAttributes(view, { topLeftCell: undefined }).children = [pane, ...children(view)];
}

function protect(out: SheetOutput, { protection }: SheetSettings): void {
  if (!protection) return out.put('sheetProtection', []);
  const node = child(out.xml, 'sheetProtection') ?? element('sheetProtection');
  const denials = PROTECTED_ACTIONS.map((action) => [action, !protection.allows.includes(action)] as const);
  const { algorithm: algorithmName, hash, salt: saltValue, spinCount } = protection.password ?? {};
  const [hashValue, password] = algorithmName ? [hash, undefined] : [undefined, hash];
  const secret = { algorithmName, hashValue, saltValue, spinCount, password };
  out.put('sheetProtection', [setAttributes(node, { ...secret, sheet: true, ...Object.fromEntries(denials) })]);
}

/**
 * A sheet that was made here has taller rows than Excel's. It keeps them where Excel's would flatten a drawing that ends
 * in a cell, or draw cells up under one of a fixed size.
 */
function settingsToSave(sheet: Sheet): SheetSettings {
  const { settings } = sheet;
  if (settings.defaultColumnWidth !== undefined) return settings;
  const needsItsRows = objectsOf(sheet, 'drawing').some(({ ranges = [], to }) => {
    const [area, used] = [parseArea(ranges[0] ?? ''), usedArea(sheet)];
    return to !== undefined || (area && used && overlaps(area, used));
  });
  return needsItsRows ? { defaultRowHeight: DEFAULT_ROW_HEIGHT, ...settings } : settings;
}

/** Writes the settings that are no longer what the sheet's XML says. */
export function writeSettings(out: SheetOutput): void {
  const { xml, book } = out;
  const settings = settingsToSave(out.sheet);
  const old = settingsOf(xml, book.styles.known.palette);
  const properties = (): XmlNode => ensureChild(xml, SHEET_ORDER, 'sheetPr');
  const outline = (): XmlNode => ensureChild(properties(), PROPERTIES_ORDER, 'outlinePr');
  const sizes = (): XmlNode => {
    const node = ensureChild(xml, SHEET_ORDER, 'sheetFormatPr');
    node.attributes.defaultRowHeight ??= '15';
    return node;
  };
  const { defaultColumnWidth: width = BLANK_COLUMN_WIDTH, defaultRowHeight: height } = settings;
  const writers: Partial<Record<keyof SheetSettings, () => unknown>> = {
    zoom: () => setAttributes(viewOf(out), { zoomScale: Math.round(zoomOf(settings) * 100) }),
    tabColor: () =>
      putChildren(properties(), PROPERTIES_ORDER, 'tabColor', book.styles.color('tabColor', settings.tabColor)),
    ...(xml.name !== 'chartsheet' && {
      hidesGridlines: () => setAttributes(viewOf(out), { showGridLines: !settings.hidesGridlines }),
      hidesZeros: () => setAttributes(viewOf(out), { showZeros: !settings.hidesZeros }),
      isRightToLeft: () => setAttributes(viewOf(out), { rightToLeft: Boolean(settings.isRightToLeft) }),
      frozen: () => freeze(viewOf(out), settings.frozen),
      defaultColumnWidth: () => setAttributes(sizes(), { defaultColWidth: roundTo15Digits(width / PIXELS_PER_DIGIT) }),
      defaultRowHeight: () =>
        height &&
        setAttributes(sizes(), { defaultRowHeight: roundTo15Digits(height / PIXELS_PER_POINT), customHeight: true }),
      summaryRowsAbove: () => setAttributes(outline(), { summaryBelow: !settings.summaryRowsAbove }),
      summaryColumnsLeft: () => setAttributes(outline(), { summaryRight: !settings.summaryColumnsLeft }),
      protection: () => protect(out, settings),
    }),
  };
  for (const key of Object.keys(writers) as (keyof SheetSettings)[])
    if (!isSameData(settings[key] || undefined, old[key] || undefined)) writers[key]?.();
}
