import { FIRST_CELL } from '../../../formula/syntax/area-reference.js';
import type { NamedFormula, Sheet } from '../../../store/workbook.js';
import { fromFile, type IsDefined } from '../formulas/spelling.js';
import { fromFileText } from '../package/text.js';
import { flagOf, numberOf, textOf, type XmlNode } from '../package/xml.js';
import { defined, ifSet } from '../plain.js';
import { asFormula } from './context.js';

/** A defined name's formula as the workbook holds it. */
export function formulaOfName(node: XmlNode, isDefined: IsDefined): string {
  return asFormula(fromFile(fromFileText(textOf(node)), isDefined, FIRST_CELL).text);
}

/** Print areas and the like are names too, so they follow their cells and their sheets as all names do. */
export function readNames(nodes: readonly XmlNode[], sheets: readonly Sheet[], isDefined: IsDefined): NamedFormula[] {
  return nodes.flatMap((node) => {
    const [{ name }, at] = [node.attributes, numberOf(node, 'localSheetId')];
    if (at !== undefined && !sheets[at]) return [];
    const isHidden = ifSet(flagOf(node, 'hidden') || name.startsWith('_xl'));
    return defined({ name, formula: formulaOfName(node, isDefined), scope: sheets[at ?? -1]?.id, isHidden });
  });
}
