// Where things are in a worksheet's XML, for reading and for writing.

import { child, children, descendants, textOf, type XmlNode } from './package/xml.js';

export const wordsOf = (text: string): string[] => text.split(/\s+/).filter(Boolean);

/** The order that the schema gives a worksheet's elements. */
export const SHEET_ORDER =
  wordsOf(`sheetPr dimension sheetViews sheetFormatPr cols sheetData sheetCalcPr sheetProtection
  protectedRanges scenarios autoFilter sortState dataConsolidate customSheetViews mergeCells phoneticPr
  conditionalFormatting dataValidations hyperlinks printOptions pageMargins pageSetup headerFooter rowBreaks colBreaks
  customProperties cellWatches ignoredErrors smartTags drawing legacyDrawing legacyDrawingHF drawingHF picture oleObjects
  controls webPublishItems tableParts extLst`);

/** The extensions that are modelled, by the name of the list that each holds, in Excel's order. */
export const EXTENSIONS = {
  conditionalFormattings: '{78C0D931-6437-407d-A8EE-F0AAD7539E65}',
  dataValidations: '{CCE6A557-97BC-4b89-ADB6-D9C93CAAB3DF}',
  sparklineGroups: '{05C60535-1F16-4fd2-B633-F4F36F0B64E0}',
} as const;

/** The items of one of those lists. */
export function extensionItems(frame: XmlNode, list: keyof typeof EXTENSIONS): XmlNode[] {
  return children(child(frame, 'extLst')).flatMap((extension) => children(child(extension, list)));
}

/** The ranges that a rule or a sparkline is on. */
export function rangesOf(node: XmlNode): string[] {
  return wordsOf(node.attributes.sqref ?? textOf(child(node, 'sqref')));
}

/** A place in some XML that holds a formula. */
export interface FormulaSite {
  readonly node: XmlNode;
  readonly text: string;
  set(text: string): void;
}

const textSite = (node: XmlNode): FormulaSite => ({
  node,
  text: textOf(node),
  set: (text) => void (node.children = [text]),
});

/** A conditional format's own formulas, and then those of its thresholds. */
export function formulaSitesOf(rule: XmlNode): FormulaSite[] {
  const thresholds = descendants(rule, 'cfvo').flatMap((node): FormulaSite[] => {
    const { val, type } = node.attributes;
    if (val === undefined || type === 'min' || type === 'max')
      return children(node, 'f').map((formula) => ({ ...textSite(formula), node }));
    return [{ node, text: val, set: (text) => void (node.attributes.val = text) }];
  });
  return [...[...children(rule, 'formula'), ...children(rule, 'f')].map(textSite), ...thresholds];
}

/** The kinds of link from a workbook to a sheet. */
export const SHEET_KINDS = ['worksheet', 'chartsheet', 'dialogsheet', 'xlMacrosheet', 'xlIntlMacrosheet'];
