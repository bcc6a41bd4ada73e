import { objectsOf } from '../../../store/looks/objects.js';
import type { ConditionalFormat, Validation } from '../../../store/looks/rules.js';
import { toFileAttribute } from '../package/text.js';
import { countedList, descendants, element, parseXml, setAttributes, type XmlNode } from '../package/xml.js';
import { remembered } from '../plain.js';
import { formulaSitesOf } from '../sheet-xml.js';
import { rangeList, type SheetOutput } from './output.js';

/** Rules that name other sheets, and newer kinds of rule, stand in an extension under another prefix. */
const isExtended = ({ name }: XmlNode): boolean => name.includes(':');

function validationXml(validation: Validation, out: SheetOutput): XmlNode {
  const { type, operator, severity, source, ranges, formulas = [] } = validation;
  const node = source ? parseXml(source) : element('dataValidation');
  const text = (value: string | undefined): string | undefined => value && toFileAttribute(value);
  setAttributes(node, {
    type: type === 'none' && node.attributes.type !== 'none' ? undefined : type,
    operator,
    errorStyle: severity ?? node.attributes.errorStyle,
    allowBlank: validation.allowsBlank,
    showDropDown: validation.hidesDropdown,
    showInputMessage: validation.showsPrompt,
    showErrorMessage: severity && true,
    errorTitle: text(validation.errorTitle),
    error: text(validation.error),
    promptTitle: text(validation.promptTitle),
    prompt: text(validation.prompt),
  });
  const texts = formulas.map((formula) => out.spell(formula, validation));
  if (!isExtended(node)) {
    const children = texts.map((formula, at) => element(`formula${at + 1}`, {}, [formula]));
    return { ...setAttributes(node, { sqref: rangeList(ranges) }), children };
  }
  const holders = texts.map((formula, at) => element(`x14:formula${at + 1}`, {}, [element('xm:f', {}, [formula])]));
  return { ...node, children: [...holders, element('xm:sqref', {}, [rangeList(ranges)])] };
}

export function writeValidations(out: SheetOutput): void {
  const validations = objectsOf(out.sheet, 'validation');
  const nodes = validations.map((validation) => validationXml(validation, out));
  const extended = nodes.filter(isExtended);
  out.put(
    'dataValidations',
    countedList(
      'dataValidations',
      nodes.filter((node) => !isExtended(node)),
    ),
  );
  out.putExtension('dataValidations', extended, { count: extended.length });
  for (const validation of validations) out.written.add(validation);
}

/** A rule, and its extension if it has one. */
function ruleXml(format: ConditionalFormat, out: SheetOutput, usedIds: Set<string>): XmlNode[] {
  const { source, formulas = [], priority } = format;
  if (!source) return [];
  const nodes = [source.rule, ...(source.extension ? [source.extension] : [])].map((xml) => parseXml(xml));
  nodes.flatMap(formulaSitesOf).forEach((site, at) => {
    if (formulas[at] !== undefined && formulas[at] !== `=${site.text}`) site.set(out.spell(formulas[at], format));
  });
  setAttributes(nodes[0], { priority, dxfId: source.style && out.book.styles.dxfOf(parseXml(source.style)) });
  // A rule that was copied has its original's id.
  const extended = nodes.find(({ attributes }) => attributes.id);
  if (extended) {
    const { id: given } = extended.attributes;
    const id = usedIds.has(given)
      ? `{${usedIds.size.toString(16).padStart(8, '0').toUpperCase()}${given.slice(9)}`
      : given;
    usedIds.add((extended.attributes.id = id));
    for (const mention of descendants(nodes[0], 'id')) mention.children = [id];
  }
  out.written.add(format);
  return nodes;
}

export function writeConditionalFormats(out: SheetOutput): void {
  const [plain, extended] = [new Map<string, XmlNode[]>(), new Map<string, XmlNode[]>()];
  const usedIds = new Set<string>();
  for (const format of objectsOf(out.sheet, 'conditionalFormat')) {
    for (const rule of ruleXml(format, out, usedIds))
      remembered(isExtended(rule) ? extended : plain, rangeList(format.ranges), () => []).push(rule);
  }
  out.put(
    'conditionalFormatting',
    Array.from(plain, ([sqref, rules]) => element('conditionalFormatting', { sqref }, rules)),
  );
  out.putExtension(
    'conditionalFormattings',
    Array.from(extended, ([sqref, rules]) =>
      element('x14:conditionalFormatting', {}, [...rules, element('xm:sqref', {}, [sqref])]),
    ),
  );
}
