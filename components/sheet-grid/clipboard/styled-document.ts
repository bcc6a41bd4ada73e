// Pasted HTML as a document in which nothing runs, loads or is laid out, so its CSS has to be read by hand.

/** CSS values by property. */
export type Declarations = Readonly<Partial<Record<string, string>>>;

export interface StyledDocument {
  readonly body: HTMLElement;
  /** What the style sheet says of every cell. */
  readonly cellDefaults: Declarations;
  /** What an element's tag, old attributes, classes and `style` say. Nothing is inherited. */
  cssOf(element: Element): Declarations;
}

const DECLARATION = /([\w-]+)\s*:\s*((?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\\.|[^;])*)/gs;

const [BOLD, ITALIC] = [{ 'font-weight': 'bold' }, { 'font-style': 'italic' }];
const STRUCK = { 'text-decoration-line': 'line-through' };
const TAGS: Partial<Record<string, Declarations>> = {
  TH: BOLD,
  B: BOLD,
  STRONG: BOLD,
  I: ITALIC,
  EM: ITALIC,
  U: { 'text-decoration': 'underline' },
  S: STRUCK,
  STRIKE: STRUCK,
  DEL: STRUCK,
  PRE: { 'white-space': 'pre' },
};
const ATTRIBUTES = Object.entries({
  bgcolor: 'background-color',
  color: 'color',
  face: 'font-family',
  align: 'text-align',
  valign: 'vertical-align',
});

function declarationsOf(css = ''): Declarations {
  return Object.fromEntries(
    Array.from(css.matchAll(DECLARATION), ([, name, value]) => [name.toLowerCase(), value.trim()]),
  );
}

/** A CSS string or word without its quotes and escapes. Excel's escapes have four digits, whatever follows them. */
export function cssText(value: string): string {
  return value
    .replace(/^(["'])(.*)\1$/s, '$2')
    .replace(/\\(?:([\da-f]{4})|(.))/gis, (_, code: string | undefined, character: string) =>
      code ? String.fromCharCode(parseInt(code, 16)) : character,
    );
}

export function parseStyled(html: string): StyledDocument {
  const rules = new Map<string, Declarations>();
  // A strict content security policy reports styles even in a document that is only parsed.
  const unstyled = html
    .replace(/<style[^]*?(?:<\/style>|$)/gi, (sheet) => {
      for (const rule of sheet.split('}')) {
        const [selectors, css] = rule.split('{');
        rules.set(
          selectors
            .trim()
            .split(/[\s>]|<!--/)
            .at(-1) ?? '',
          declarationsOf(css),
        );
      }
      return '';
    })
    .replace(/<[a-z][^<>]*>/gi, (tag) => tag.replace(/\sstyle\s*=/gi, ' data-style='));
  // The parser would drop the tags of rows that come without their table.
  const whole = /<table/i.test(unstyled) || !/<t[dh][\s>]/i.test(unstyled) ? unstyled : `<table>${unstyled}</table>`;
  const known = new Map<string, Declarations>();
  return {
    body: new DOMParser().parseFromString(whole, 'text/html').body,
    cellDefaults: rules.get('td') ?? {},
    cssOf(element) {
      const inline = element.getAttribute('data-style') ?? '';
      if (!known.has(inline)) known.set(inline, declarationsOf(inline));
      const css = { ...TAGS[element.tagName] };
      for (const [attribute, property] of ATTRIBUTES) {
        const value = element.getAttribute(attribute);
        if (value) css[property] = value;
      }
      if (element.hasAttribute('hidden')) css.display = 'none';
      for (const name of element.classList) Object.assign(css, rules.get(`.${name}`));
      return Object.assign(css, known.get(inline));
    },
  };
}
