import { AnchoredFormula } from '../formula/anchored.js';
import { Range } from '../formula/evaluate/range.js';
import type { SheetScope } from '../formula/scope.js';
import type { Anchor } from '../formula/syntax/area-reference.js';
import { formulaText } from '../formula/syntax/template.js';
import { tokenize } from '../formula/syntax/tokenize.js';
import { columnAt, recordTableAt } from '../store/tables/table.js';
import type { Sheet } from '../store/workbook.js';
import type { Area } from '../values/address.js';
import { safeUrl } from '../values/safe-url.js';
import { attachmentAt } from './anchors.js';

/** Where a link leads. One that is neither a `url` nor a `place` is never followed. */
export interface LinkTarget {
  /** As it was written. */
  readonly address: string;
  readonly url?: string;
  readonly place?: { readonly sheet: Sheet; readonly area: Area };
}

/** Marks the result of a formula as an address. No text in a file can hold it. */
const MARK = '\uffff';

/** The cells that a reference or a name stands for. */
export function placeNamedBy(reference: string, cell: Anchor, scope: SheetScope): LinkTarget['place'] {
  const found = new AnchoredFormula(reference, cell, scope).readAt(cell, (result) => {
    if (!(result instanceof Range)) return null;
    const { sheet, top, left, bottom, right } = result;
    return { sheet, area: { top, left, bottom, right } };
  });
  return typeof found === 'object' && found && 'area' in found ? found : undefined;
}

/** A cell's formula if it calls HYPERLINK, with the cell that it is written for. */
function linkFormulaAt(sheet: Sheet, cell: Anchor): { text: string; anchor: Anchor; byAgent?: boolean } | undefined {
  if (cell.row >= sheet.order.count || cell.column >= sheet.columns.length) return undefined;
  const slot = sheet.order.slotAt(cell.row);
  const column = columnAt(sheet, cell.column, slot);
  const own = column.formulas.get(slot);
  if (!/HYPERLINK/i.test(own?.template ?? column.formula ?? '')) return undefined;
  if (own) return { text: formulaText(own, cell.row, cell.column), anchor: cell, byAgent: own.byAgent };
  const row = recordTableAt(sheet, column, slot)?.records.top ?? cell.row;
  return { text: column.formula ?? '', anchor: { ...cell, row }, byAgent: column.formulaByAgent };
}

/** The address of the HYPERLINK that gives a cell its value, which may be one branch of several. */
function computedAddress(scope: SheetScope, cell: Anchor): string | undefined {
  const formula = linkFormulaAt(scope.sheet, cell);
  if (!formula) return undefined;
  const tokens = tokenize(formula.text, formula.anchor).filter(
    ({ kind }, at, all) => kind !== 'space' || all[at - 1]?.kind !== 'function',
  );
  const isLink = (at: number): boolean => {
    const token = tokens.at(at);
    return at >= 0 && token?.kind === 'function' && token.name.toUpperCase() === 'HYPERLINK';
  };
  // HYPERLINK(address, label) gives the label. In its place, this gives the marked address.
  const text = tokens.map((token, at) => (isLink(at) ? 'CHOOSE' : isLink(at - 1) ? `(1,"${MARK}"&` : token.text));
  const byAgent = scope.byAgent === true || formula.byAgent;
  const result = new AnchoredFormula(text.join(''), formula.anchor, { ...scope, byAgent }).valueAt(cell);
  return typeof result === 'string' && result.startsWith(MARK) ? result.slice(1) : undefined;
}

/** Where a cell leads, by its link or by HYPERLINK. */
export function linkTargetAt(scope: SheetScope, cell: Anchor): LinkTarget | undefined {
  const link = attachmentAt(scope.sheet, cell, 'link');
  const place = link?.formulas?.at(0)?.slice(1);
  const own = link && (place ? `#${place}` : [link.url, link.fragment].filter(Boolean).join('#'));
  const address = own ?? computedAddress(scope, cell);
  if (!address) return undefined;
  if (!address.startsWith('#')) return { address, url: safeUrl(address) };
  return { address: address.slice(1), place: placeNamedBy(address.slice(1), cell, scope) };
}
