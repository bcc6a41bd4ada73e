import { SaxesParser } from 'saxes';
import { spend } from '../../runtime.js';

const STEPS_PER_CHARACTER = 16;

export interface XmlNode {
  readonly kind: 'root' | 'element' | 'attribute' | 'text';
  readonly name: string;
  readonly parent?: XmlNode;
  /** Its place in the document's list of nodes, where an element's attributes and descendants follow it. */
  readonly start: number;
  end: number;
  /** All the text in it. */
  text: string;
}

/** The nodes of a document in order, the root first. Nothing if it isn't well formed. */
export function parseDocument(xml: string): XmlNode[] | undefined {
  spend(xml.length * STEPS_PER_CHARACTER);
  const nodes: XmlNode[] = [];
  const open: XmlNode[] = [];
  const add = (kind: XmlNode['kind'], name = '', text = ''): XmlNode => {
    const node = { kind, name, parent: open.at(-1), start: nodes.length, end: nodes.length + 1, text };
    return (nodes.push(node), node);
  };
  const addText = (text: string): void => {
    if (text.trim() !== '') open[open.length - 1].text += add('text', '', text).text;
  };
  let isWellFormed = true;
  const parser = new SaxesParser({ position: false });
  parser.on('error', () => (isWellFormed = false));
  parser.on('opentag', ({ name, attributes }) => {
    open.push(add('element', name));
    for (const [key, value] of Object.entries(attributes)) add('attribute', key, value);
  });
  parser.on('closetag', () => {
    const closed = open.pop() as XmlNode;
    closed.end = nodes.length;
    open[open.length - 1].text += closed.text;
  });
  parser.on('text', addText);
  parser.on('cdata', addText);
  open.push(add('root'));
  parser.write(xml).close();
  nodes[0].end = nodes.length;
  return isWellFormed ? nodes : undefined;
}
