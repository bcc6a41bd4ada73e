// The XML of conditional formats that no file has given.

import type { ConditionalFormat, Threshold } from '../../../store/looks/rules.js';
import { element, type Attributes, type XmlNode } from '../package/xml.js';
import { NAMESPACES } from '../excel.js';
import type { SheetOutput } from './output.js';

const DATA_BAR_EXTENSION = '{B025F937-C7B1-47D3-B67F-A62EFF666E3E}';
/** The writer makes each id unique. */
const FIRST_ID = '{00000000-0000-4000-8000-000000000000}';
/** The icon sets that came with Excel 2010 stand in an extension. */
const NEWER_SETS = ['3Stars', '3Triangles', '5Boxes'];

function thresholdXml(
  { type, formula, isExclusive }: Threshold,
  texts: readonly string[],
  isExtended = false,
): XmlNode {
  const [value, gte] = [formula === undefined ? undefined : texts[formula], isExclusive ? false : undefined];
  if (isExtended) return element('x14:cfvo', { type, gte }, [value !== undefined && element('xm:f', {}, [value])]);
  return element('cfvo', { type: type === 'autoMin' ? 'min' : type === 'autoMax' ? 'max' : type, val: value, gte });
}

function dataBarXml(
  format: ConditionalFormat,
  texts: readonly string[],
  colors: XmlNode[],
  out: SheetOutput,
): XmlNode[] {
  const { type, thresholds = [], hidesValue, bar } = format;
  const ends = (isExtended: boolean): XmlNode[] => thresholds.map((end) => thresholdXml(end, texts, isExtended));
  const link = element('ext', { uri: DATA_BAR_EXTENSION, 'xmlns:x14': NAMESPACES.x14 }, [
    element('x14:id', {}, [FIRST_ID]),
  ]);
  const { styles } = out.book;
  const extension = element('x14:dataBar', { minLength: 0, maxLength: 100, gradient: false }, [
    ...ends(true),
    ...styles.color('x14:negativeFillColor', bar?.negativeColor ?? '#ff0000'),
    ...styles.color('x14:axisColor', '#000000'),
  ]);
  const plain = element('dataBar', { showValue: hidesValue ? false : undefined }, [...ends(false), ...colors]);
  return [
    element('cfRule', { type }, [plain, element('extLst', {}, [link])]),
    element('x14:cfRule', { type, id: FIRST_ID }, [extension]),
  ];
}

function iconSetXml(
  { type, icons, thresholds = [], hidesValue }: ConditionalFormat,
  texts: readonly string[],
): XmlNode {
  const isExtended = NEWER_SETS.includes(icons?.set ?? '');
  const prefix = isExtended ? 'x14:' : '';
  const attributes = { iconSet: icons?.set, showValue: hidesValue ? false : undefined, reverse: icons?.isReversed };
  const set = element(
    `${prefix}iconSet`,
    attributes,
    thresholds.map((step) => thresholdXml(step, texts, isExtended)),
  );
  return element(`${prefix}cfRule`, { type, id: isExtended ? FIRST_ID : undefined }, [set]);
}

/** A rule and its extension, without priority or style. None if it has a colour that a file can't hold. */
export function newRuleXml(format: ConditionalFormat, out: SheetOutput): XmlNode[] {
  const { type, operator, top, average, thresholds = [], formulas = [] } = format;
  const texts = formulas.map((formula) => out.spellRule(formula, format));
  const colors = (format.colors ?? []).flatMap((color) => out.book.styles.color('color', color));
  if (colors.length !== (format.colors?.length ?? 0)) return [];
  if (type === 'dataBar') return dataBarXml(format, texts, colors, out);
  if (type === 'iconSet') return [iconSetXml(format, texts)];
  if (type === 'colorScale') {
    const stops = thresholds.map((stop) => thresholdXml(stop, texts));
    return [element('cfRule', { type }, [element('colorScale', {}, [...stops, ...colors])])];
  }
  const attributes: Attributes = {
    type,
    operator,
    ...(top && { rank: top.rank, percent: top.isPercent, bottom: top.isBottom }),
    ...(average?.isBelow && { aboveAverage: false }),
  };
  return [
    element(
      'cfRule',
      attributes,
      texts.map((text) => element('formula', {}, [text])),
    ),
  ];
}
