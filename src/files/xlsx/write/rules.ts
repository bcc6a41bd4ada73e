import { isSameData } from '../../../base/same.js';
import { highlightsOf } from '../../../operations/visuals/objects.js';
import { objectsOf } from '../../../store/looks/objects.js';
import type { ConditionalFormat, Validation } from '../../../store/looks/rules.js';
import { plain } from '../../stored/packing.js';
import { toFileAttribute } from '../package/text.js';
import {
  child,
  countedList,
  descendants,
  element,
  parseXml,
  removeChildren,
  setAttributes,
  type XmlNode,
} from '../package/xml.js';
import { remembered } from '../plain.js';
import { formulaSitesOf } from '../sheet-xml.js';
import { highlightAsFormats } from './highlights.js';
import { newRuleXml } from './new-rules.js';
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
  const texts = formulas.map((formula) => out.spellRule(formula, validation));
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

/** A file's rule and its extension, with the formulas that it has now. */
function keptRuleXml(format: ConditionalFormat, parts: readonly string[], out: SheetOutput): XmlNode[] {
  const { formulas = [] } = format;
  const nodes = parts.map((xml) => parseXml(xml));
  nodes.flatMap(formulaSitesOf).forEach((site, at) => {
    if (formulas[at] !== undefined && formulas[at] !== `=${site.text}`) site.set(out.spellRule(formulas[at], format));
  });
  return nodes;
}

/** A rule names its style by position, and one in an extension holds it. */
function setStyle(rule: XmlNode, { source, style }: ConditionalFormat, { book: { styles } }: SheetOutput): void {
  if (!isExtended(rule)) {
    const dxf = source?.style ? parseXml(source.style) : style && styles.differential(style);
    setAttributes(rule, { dxfId: dxf && styles.dxfOf(dxf) });
  } else if (
    style &&
    !isSameData(plain(style), plain(styles.known.differential(child(rule, 'dxf') ?? element('dxf'))))
  ) {
    removeChildren(rule, ({ name }) => name === 'x14:dxf');
    rule.children.push({ ...styles.differential(style), name: 'x14:dxf' });
  }
}

/** A rule, and its extension if it has one. */
function ruleXml(format: ConditionalFormat, out: SheetOutput, usedIds: Set<string>): XmlNode[] {
  const { source, priority, stopIfTrue } = format;
  const parts = source && [source.rule, ...(source.extension ? [source.extension] : [])];
  const nodes = parts ? keptRuleXml(format, parts, out) : newRuleXml(format, out);
  if (nodes.length === 0) {
    out.note(
      'left_out',
      `Not carried over: the conditional format on ${format.ranges.join(', ')}. Give its colours as #rrggbb.`,
    );
    return [];
  }
  setStyle(setAttributes(nodes[0], { priority, stopIfTrue }), format, out);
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
  return nodes;
}

export function writeConditionalFormats(out: SheetOutput): void {
  const [ordinary, extended] = [new Map<string, XmlNode[]>(), new Map<string, XmlNode[]>()];
  const usedIds = new Set<string>();
  // Highlights lie over conditional formats, and later ones over earlier ones.
  const over = highlightsOf(out.sheet)
    .reverse()
    .flatMap((highlight) => highlightAsFormats(highlight, out));
  const own = objectsOf(out.sheet, 'conditionalFormat');
  for (const format of own) out.written.add(format);
  const formats = [
    ...over.map((format, at) => ({ ...format, priority: at + 1 })),
    ...own.map((format) => ({ ...format, priority: format.priority + over.length })),
  ];
  for (const format of formats) {
    for (const rule of ruleXml(format, out, usedIds))
      remembered(isExtended(rule) ? extended : ordinary, rangeList(format.ranges), () => []).push(rule);
  }
  out.put(
    'conditionalFormatting',
    Array.from(ordinary, ([sqref, rules]) => element('conditionalFormatting', { sqref }, rules)),
  );
  out.putExtension(
    'conditionalFormattings',
    Array.from(extended, ([sqref, rules]) =>
      element('x14:conditionalFormatting', {}, [...rules, element('xm:sqref', {}, [sqref])]),
    ),
  );
}
