import { PROTECTED_ACTIONS } from '../../../store/looks/rules.js';
import type { SheetProtection, SheetSettings } from '../../../store/looks/settings.js';
import { PIXELS_PER_DIGIT, PIXELS_PER_POINT } from '../excel.js';
import { child, flagOf, numberOf, type XmlNode } from '../package/xml.js';
import { defined, ifSet } from '../plain.js';
import type { Palette } from '../styles/colors.js';
import { pixelsOf } from './line-formats.js';

/** Excel's columns are eight digits wide, and this much for their margins. */
const MARGINS = 8;

function protectionOf(node: XmlNode | undefined): SheetProtection | undefined {
  if (!node || !flagOf(node, 'sheet')) return undefined;
  // An attribute says what is denied. Only `objects` is allowed where it is missing.
  const allows = PROTECTED_ACTIONS.filter((action) => !(flagOf(node, action) ?? action !== 'objects'));
  const { algorithmName: algorithm, hashValue, saltValue: salt, password: legacy = '' } = node.attributes;
  const salted = hashValue && defined({ algorithm, hash: hashValue, salt, spinCount: numberOf(node, 'spinCount') });
  return defined({ allows, password: salted || (parseInt(legacy, 16) ? { hash: legacy } : undefined) });
}

function frozenOf(pane: XmlNode | undefined): SheetSettings['frozen'] {
  if (!pane?.attributes.state?.startsWith('frozen')) return undefined;
  return { rows: numberOf(pane, 'ySplit') ?? 0, columns: numberOf(pane, 'xSplit') ?? 0 };
}

/** What a worksheet's XML says about the whole sheet. */
export function settingsOf(frame: XmlNode, palette: Palette): SheetSettings {
  const [view, sizes] = [child(frame, 'sheetViews', 'sheetView'), child(frame, 'sheetFormatPr')];
  const outline = child(frame, 'sheetPr', 'outlinePr');
  const zoom = numberOf(view, 'zoomScale') || 100;
  return defined({
    hidesGridlines: ifSet(flagOf(view, 'showGridLines') === false),
    hidesZeros: ifSet(flagOf(view, 'showZeros') === false),
    isRightToLeft: ifSet(flagOf(view, 'rightToLeft')),
    frozen: frozenOf(child(view, 'pane')),
    zoom: zoom === 100 ? undefined : zoom / 100,
    tabColor: palette.color(child(frame, 'sheetPr', 'tabColor')),
    defaultColumnWidth:
      pixelsOf(sizes, 'defaultColWidth', PIXELS_PER_DIGIT) ??
      (numberOf(sizes, 'baseColWidth') ?? 8) * PIXELS_PER_DIGIT + MARGINS,
    defaultRowHeight: pixelsOf(sizes, 'defaultRowHeight', PIXELS_PER_POINT),
    summaryRowsAbove: ifSet(flagOf(outline, 'summaryBelow') === false),
    summaryColumnsLeft: ifSet(flagOf(outline, 'summaryRight') === false),
    protection: protectionOf(child(frame, 'sheetProtection')),
    isChartSheet: ifSet(frame.name === 'chartsheet'),
  });
}
