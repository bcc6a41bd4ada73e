import DOMPurify, { type Config } from 'dompurify';
import { Marked } from 'marked';

// Cell text can steer a model, so a reply must not be able to make a request: no tag or attribute here loads anything.
const INERT: Config = {
  ALLOWED_TAGS:
    'p br hr strong em del code pre blockquote ul ol li a h1 h2 h3 h4 h5 h6 table thead tbody tr th td'.split(' '),
  ALLOWED_ATTR: ['href', 'start', 'align'],
  ADD_URI_SAFE_ATTR: ['start', 'align'],
  ALLOWED_URI_REGEXP: /^(https?:\/\/|mailto:)/i,
  ALLOW_DATA_ATTR: false,
  ALLOW_ARIA_ATTR: false,
};

const CELL_REFERENCE = /(?<![\w$/.-])((?:(?:'[^'\n]+'|\w+)!)?[A-Z]{1,3}[1-9]\d*(?::[A-Z]{1,3}[1-9]\d*)?)(?![\w(-])/;

/** A star that multiplies, as in `2*3*4`, or is a wildcard, as in `"*lamp*"` and `COUNT(*)`, with the character before it. */
const OPERATOR_STAR = /^(?:[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{Sc}\d)\]}%#"]\*(?!\*)|\(\*\)|[\d*]\*+\d)/u;

/** A formula up to its first space. It also ends where Markdown is plainly meant: at code, an escape or bold. */
const FORMULA = /^=(?!\*)(?:[^\s`\\*]|\*(?!\*))+/;
const FORMULA_START = /(?<!\w)=/;

const markdown = new Marked({
  breaks: true,
  extensions: [
    {
      name: 'formula',
      level: 'inline',
      start: (source) => FORMULA_START.exec(source)?.index,
      tokenizer(source) {
        const raw = FORMULA.exec(source)?.[0];
        return raw ? { type: 'formula', raw } : undefined;
      },
      renderer: ({ raw }) => raw.replaceAll('&', '&amp;').replaceAll('<', '&lt;'),
    },
  ],
  // A tokenizer that gives `undefined` finds no token, and one that gives `false` leaves it to the usual one.
  tokenizer: {
    // With no HTML tokens, markup in a reply is shown as the text that it is.
    html: () => undefined,
    tag: () => undefined,
    emStrong: (source, _, before = '') => (OPERATOR_STAR.test(before + source.slice(0, 3)) ? undefined : false),
    // One tilde means "about", or makes a range.
    del: (source) => (source.startsWith('~~') ? false : undefined),
  },
  renderer: {
    image(token) {
      return this.link({ ...token, type: 'link' });
    },
    checkbox: ({ checked }) => (checked ? '☑ ' : '☐ '),
  },
});

/** Turns references such as `B2:C9` into links. */
export interface CellLinks {
  exists(reference: string): boolean;
  select(reference: string): void;
}

/** Renders a reply as inert DOM. Its links open only on a click, and show where they lead. */
export function renderMarkdown(source: string, cells: CellLinks): DocumentFragment {
  const unsafe = markdown.parse(source, { async: false });
  const fragment = DOMPurify.sanitize(unsafe, { ...INERT, RETURN_DOM_FRAGMENT: true }) as DocumentFragment;
  for (const link of fragment.querySelectorAll('a')) showDestination(link);
  // Whatever can scroll sideways must be within reach of the keyboard.
  for (const wide of fragment.querySelectorAll<HTMLElement>('pre, table')) wide.tabIndex = 0;
  for (const parent of fragment.querySelectorAll(':not(a, a *, pre *)')) {
    for (const node of [...parent.childNodes]) if (node instanceof Text) linkCells(node, cells);
  }
  return fragment;
}

function showDestination(link: HTMLAnchorElement): void {
  const destination = link.getAttribute('href');
  if (!destination) return link.replaceWith(...link.childNodes);
  Object.assign(link, { target: '_blank', rel: 'noopener noreferrer' });
  if (link.textContent === destination.replace(/^mailto:/, '')) return;
  link.append(' ', Object.assign(document.createElement('small'), { textContent: `(${link.href})` }));
}

function linkCells(node: Text, cells: CellLinks): void {
  const pieces = node.data.split(CELL_REFERENCE);
  if (pieces.length === 1) return;
  node.replaceWith(
    ...pieces.map((piece, index) => (index % 2 && cells.exists(piece) ? cellLink(piece, cells) : piece)),
  );
}

function cellLink(reference: string, cells: CellLinks): HTMLElement {
  const link = Object.assign(document.createElement('button'), { className: 'cell', textContent: reference });
  link.part.add('cell-link');
  link.addEventListener('click', () => cells.select(reference));
  return link;
}
