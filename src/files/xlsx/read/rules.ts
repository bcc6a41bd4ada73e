import type { ConditionalFormat, RuleOperator, Threshold, Validation } from '../../../store/looks/rules.js';
import { fromFileText } from '../package/text.js';
import { child, children, descendants, flagOf, numberOf, textOf, type XmlNode } from '../package/xml.js';
import { defined, ifSet } from '../plain.js';
import { extensionItems, formulaSitesOf, rangesOf } from '../sheet-xml.js';
import { asFormula, identity, type SheetSource } from './context.js';

export function readValidations({ frame, fragment }: SheetSource): Validation[] {
  const nodes = [...children(child(frame, 'dataValidations')), ...extensionItems(frame, 'dataValidations')];
  return nodes.map((node) => {
    const { type = 'none', operator, errorStyle = 'stop' } = node.attributes;
    const text = (key: string): string | undefined => node.attributes[key] && fromFileText(node.attributes[key]);
    const holders = [...children(node, 'formula1'), ...children(node, 'formula2')];
    return defined({
      ...identity('validation'),
      ranges: rangesOf(node),
      formulas: holders.map((holder) => asFormula(textOf(child(holder, 'f') ?? holder))),
      type: type as Validation['type'],
      operator: operator as RuleOperator | undefined,
      allowsBlank: ifSet(flagOf(node, 'allowBlank')),
      // The attribute says the opposite of its name.
      hidesDropdown: ifSet(flagOf(node, 'showDropDown')),
      severity: flagOf(node, 'showErrorMessage') ? (errorStyle as Validation['severity']) : undefined,
      errorTitle: text('errorTitle'),
      error: text('error'),
      showsPrompt: ifSet(flagOf(node, 'showInputMessage')),
      promptTitle: text('promptTitle'),
      prompt: text('prompt'),
      source: fragment(node),
    });
  });
}

/** The fields of scales, bars and icons. */
function gradingOf(rule: XmlNode, extension: XmlNode | undefined, { styles }: SheetSource): Partial<ConditionalFormat> {
  const grading = child(rule, rule.attributes.type);
  if (!grading) return {};
  const sites = formulaSitesOf(rule);
  const extended = child(extension, rule.attributes.type) ?? grading;
  const thresholds = children(grading, 'cfvo').map((node, index): Threshold => {
    const at = sites.findIndex((site) => site.node === node);
    const newer = children(extended, 'cfvo').at(index)?.attributes.type;
    const type = (newer?.startsWith('auto') ? newer : node.attributes.type) as Threshold['type'];
    return defined({ type, formula: at < 0 ? undefined : at, isExclusive: ifSet(flagOf(node, 'gte') === false) });
  });
  const hidesValue = ifSet(flagOf(grading, 'showValue') === false);
  if (rule.attributes.type === 'iconSet') {
    const set = grading.attributes.iconSet ?? '3TrafficLights1';
    const chosen = children(grading, 'cfIcon').map((node) => ({
      set: node.attributes.iconSet,
      index: numberOf(node, 'iconId') ?? 0,
    }));
    const [isReversed, custom] = [ifSet(flagOf(grading, 'reverse')), chosen.length > 0 ? chosen : undefined];
    return { thresholds, hidesValue, icons: defined({ set, isReversed, custom }) };
  }
  const colors = [...children(grading, 'color'), ...children(grading, 'fillColor')];
  const bar = defined({
    shortest: (numberOf(extended, 'minLength') ?? 10) / 100,
    longest: (numberOf(extended, 'maxLength') ?? 90) / 100,
    negativeColor: styles.palette.color(child(extended, 'negativeFillColor')),
  });
  return {
    thresholds,
    hidesValue,
    colors: colors.map((node) => styles.palette.color(node) ?? '#000000'),
    ...(rule.attributes.type === 'dataBar' && { bar }),
  };
}

function rankingOf(rule: XmlNode): Partial<ConditionalFormat> {
  const [isPercent, isBottom, orEqual] = ['percent', 'bottom', 'equalAverage'].map((key) => ifSet(flagOf(rule, key)));
  const { type } = rule.attributes;
  if (type === 'top10') return { top: defined({ rank: numberOf(rule, 'rank') ?? 10, isPercent, isBottom }) };
  if (type !== 'aboveAverage') return {};
  const isBelow = ifSet(flagOf(rule, 'aboveAverage') === false);
  return { average: defined({ isBelow, orEqual, deviations: numberOf(rule, 'stdDev') }) };
}

export function readConditionalFormats(source: SheetSource): ConditionalFormat[] {
  const { frame, fragment, styles } = source;
  const blocks = [...children(frame, 'conditionalFormatting'), ...extensionItems(frame, 'conditionalFormattings')];
  const rules = blocks.flatMap((block) => children(block, 'cfRule').map((rule) => ({ rule, block })));
  // A data bar is two rules: an ordinary one, and an extension that it names by id.
  const extensionIdOf = (rule: XmlNode): string => textOf(descendants(rule, 'id').at(0));
  const named = new Set(rules.map(({ rule }) => extensionIdOf(rule)));
  const byId = new Map(rules.map(({ rule }) => [rule.attributes.id, rule]));
  return rules
    .filter(({ rule }) => !named.has(rule.attributes.id))
    .map(({ rule, block }) => {
      const { type = 'expression', operator } = rule.attributes;
      const [extension, listed] = [byId.get(extensionIdOf(rule)), styles.dxf(numberOf(rule, 'dxfId'))];
      const dxf = listed ?? child(rule, 'dxf');
      const sites = [rule, ...(extension ? [extension] : [])].flatMap(formulaSitesOf);
      return defined({
        ...identity('conditionalFormat'),
        ranges: rangesOf(block),
        formulas: sites.map(({ text }) => asFormula(text)),
        type,
        priority: numberOf(rule, 'priority') ?? 1,
        stopIfTrue: ifSet(flagOf(rule, 'stopIfTrue')),
        operator: type === 'cellIs' ? (operator as RuleOperator) : undefined,
        style: dxf && styles.differential(dxf),
        ...rankingOf(rule),
        ...gradingOf(rule, extension, source),
        source: defined({
          rule: fragment(rule),
          style: listed && styles.fragment(listed),
          extension: extension && fragment(extension),
        }),
      });
    });
}
