import { ERRORS } from '../../../values/scalar.js';
import { booleanFromText, numberFromText } from '../../coerce.js';
import { buildGrid, type Operand } from '../../grid.js';
import { define, text } from '../define.js';
import type { Family } from '../family.js';
import { parseDocument } from './document.js';
import { selectNodes } from './xpath.js';

/** Excel's limit. */
const LONGEST_PATH = 1024;

function filterXml(xml: string, path: string): Operand {
  const all = path.length > LONGEST_PATH ? undefined : parseDocument(xml);
  const found = all ? selectNodes(all, path) : [];
  if (found.length === 0) return ERRORS.value;
  return buildGrid(found.length, 1, (row) => {
    const content = found[row].text.trim();
    return content === '' ? ERRORS.value : (numberFromText(content) ?? booleanFromText(content) ?? content);
  });
}

export const xmlFunctions: Family = {
  category: 'Text',
  functions: [
    define('FILTERXML', 'The values that an XPath selects in XML text.', [text('xml'), text('xpath')], filterXml),
  ],
};
