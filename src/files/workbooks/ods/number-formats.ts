import { children, flagOf, localName, numberOf, textOf, type XmlNode } from '../../xlsx/package/xml.js';

const MOST_DIGITS = 30;
/** The short and the long code of each part of a date. */
const DATE_PARTS: Readonly<Record<string, readonly [string, string]>> = {
  year: ['yy', 'yyyy'],
  month: ['m', 'mm'],
  day: ['d', 'dd'],
  'day-of-week': ['ddd', 'dddd'],
  hours: ['h', 'hh'],
  minutes: ['m', 'mm'],
  seconds: ['s', 'ss'],
  'am-pm': ['AM/PM', 'AM/PM'],
};

const countOf = (node: XmlNode, key: string, usual = 0): number =>
  Math.max(0, Math.min(MOST_DIGITS, numberOf(node, `number:${key}`) ?? usual));
const literal = (text: string): string => (/^[-/:() $]*$/.test(text) ? text : `"${text.replaceAll('"', '"\\""')}"`);

function decimalsOf(node: XmlNode): string {
  const places = countOf(node, 'decimal-places');
  const least = Math.min(places, countOf(node, 'min-decimal-places', places));
  return places === 0 ? '' : `.${'0'.repeat(least).padEnd(places, '#')}`;
}

function digitsOf(node: XmlNode): string {
  const whole = '0'.repeat(countOf(node, 'min-integer-digits', 1));
  const grouped = flagOf(node, 'number:grouping') ? whole.padStart(4, '#').replace(/...$/, ',$&') : whole || '#';
  const thousands = Math.round(Math.log10(Math.max(1, numberOf(node, 'number:display-factor') ?? 1)) / 3);
  return grouped + decimalsOf(node) + ','.repeat(thousands);
}

function partOf(node: XmlNode, style: XmlNode): string {
  const name = localName(node.name);
  if (name === 'number')
    return 'number:decimal-places' in node.attributes || flagOf(node, 'number:grouping') ? digitsOf(node) : 'General';
  if (name === 'scientific-number') return `${digitsOf(node)}E+${'0'.repeat(countOf(node, 'min-exponent-digits', 2))}`;
  if (name === 'fraction') {
    const digits = '?'.repeat(countOf(node, 'min-denominator-digits', 1));
    return `# ${digits}/${numberOf(node, 'number:denominator-value') ?? digits}`;
  }
  if (name === 'text-content') return '@';
  if (name === 'text-properties') return node.attributes['fo:color'] === '#ff0000' ? '[Red]' : '';
  if (name === 'text' && style.name === 'number:percentage-style')
    return textOf(node).split('%').map(literal).join('%');
  if (name === 'text' || name === 'currency-symbol') return literal(textOf(node));
  if (!Object.hasOwn(DATE_PARTS, name)) return '';
  const code = DATE_PARTS[name][Number(node.attributes['number:style'] === 'long')];
  const isElapsed = flagOf(style, 'number:truncate-on-overflow') === false && node === children(style)[0];
  return (flagOf(node, 'number:textual') ? `mm${code}` : isElapsed ? `[${code}]` : code) + decimalsOf(node);
}

const sectionOf = (style: XmlNode): string =>
  children(style)
    .map((node) => partOf(node, style))
    .join('');

/** The Excel format for a data style, which hands numbers that meet its conditions to other styles. */
export function numberFormatOf(style: XmlNode, styles: ReadonlyMap<string, XmlNode>): string | undefined {
  const maps = children(style, 'map');
  const conditions = maps.map(({ attributes }) =>
    attributes['style:condition'].replace('value()', '').replace('!=', '<>'),
  );
  const areSigns = ['>=0', '>0,<0', '>0,<0,=0'].includes(conditions.join());
  const sections = maps.map(({ attributes }, at) => {
    const other = styles.get(attributes['style:apply-style-name']);
    return (areSigns || at > 1 ? '' : `[${conditions[at]}]`) + (other ? sectionOf(other) : 'General');
  });
  const format = [...sections, sectionOf(style)].join(';');
  return format === '' || format === 'General' ? undefined : format;
}
