// Workbooks spelled out by hand, and a look inside saved ones.

import { descendants, parseXml, textOf } from '../../../src/files/xlsx/package/xml.js';
import { unzip, zip } from '../../../src/files/xlsx/package/zip.js';
import type { GridController } from '../../../src/entries/core.js';
import { exported, ok } from '../support.js';

const OFFICE = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
export const NAMESPACES = `xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main" xmlns:r="${OFFICE}"`;

/** Links by id are `rId1`, `rId2` and so on. */
export const links = (...items: [kind: string, target: string][]) =>
  `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${items
    .map(([kind, target], at) => {
      const type = kind.includes('/') ? kind : `${OFFICE}/${kind}`;
      return `<Relationship Id="rId${at + 1}" Type="${type}" Target="${target}"${kind === 'hyperlink' ? ' TargetMode="External"' : ''}/>`;
    })
    .join('')}</Relationships>`;

/** Rows from A1 on. Text that starts with `<` is a cell's XML from its attributes on, without the `<`. */
export const rows = (...lines: (string | number | null)[][]) =>
  `<sheetData>${lines
    .map((line, row) => {
      const cells = line.map((value, column) => {
        const start = `<c r="${String.fromCharCode(65 + column)}${row + 1}"`;
        if (value === null) return '';
        if (typeof value === 'number') return `${start}><v>${value}</v></c>`;
        return value[0] === '<'
          ? `${start} ${value.slice(1)}</c>`
          : `${start} t="inlineStr"><is><t>${value}</t></is></c>`;
      });
      return `<row r="${row + 1}">${cells.join('')}</row>`;
    })
    .join('')}</sheetData>`;

export interface Plan {
  /** The content of each worksheet, by its name. */
  sheets: Record<string, string>;
  hidden?: string;
  /** What the workbook's part has before and after its sheets. */
  book?: [before: string, after: string];
  bookLinks?: [kind: string, target: string][];
  parts?: Record<string, string>;
  change?: (xml: string) => string;
}

export function workbook({ sheets, hidden, book = ['', ''], bookLinks = [], parts, change = (xml) => xml }: Plan) {
  const names = Object.keys(sheets);
  const list = names.map(
    (name, at) =>
      `<sheet name="${name}" sheetId="${at + 1}" r:id="rId${at + 1}"${name === hidden ? ' state="veryHidden"' : ''}/>`,
  );
  const files = {
    '[Content_Types].xml':
      '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"><Default Extension="xml" ContentType="application/xml"/></Types>',
    '_rels/.rels': links(['officeDocument', 'xl/workbook.xml']),
    'xl/workbook.xml': `<workbook ${NAMESPACES}>${book[0]}<sheets>${list.join('')}</sheets>${book[1]}</workbook>`,
    'xl/_rels/workbook.xml.rels': links(
      ...names.map((_, at): [string, string] => ['worksheet', `worksheets/sheet${at + 1}.xml`]),
      ...bookLinks,
    ),
    ...Object.fromEntries(
      names.map((name, at) => [
        `xl/worksheets/sheet${at + 1}.xml`,
        `<worksheet ${NAMESPACES}>${sheets[name]}</worksheet>`,
      ]),
    ),
    ...parts,
  };
  return zip(Object.entries(files).map(([path, xml]) => [path, new TextEncoder().encode(change(xml))]));
}

export async function partsOf(file: Blob) {
  const parts: Record<string, string> = {};
  for (const entry of await unzip(file)) parts[entry.path] = new TextDecoder().decode(await entry.bytes());
  return parts;
}

/** Saves a workbook, and gives ways to look into the file. */
export async function saved(controller: GridController) {
  const { file, notes } = await exported(controller, { format: 'xlsx' });
  const parts = await partsOf(file);
  const nodes = (path: string, name: string) =>
    descendants({ name: '', attributes: {}, children: [parseXml(parts[`xl/${path}`])] }, name);
  return {
    file,
    notes,
    parts,
    nodes,
    all: Object.values(parts).join(''),
    texts: (path: string, name: string) => nodes(path, name).map(textOf),
    values: (path: string, name: string, key: string) => nodes(path, name).map(({ attributes }) => attributes[key]),
  };
}

export const cellsIn = (controller: GridController, range: string) => ok(controller.readRange({ range }));
export const run = async (controller: GridController, tool: string, input: object) =>
  ok(await controller.execute(`grid_${tool}`, input));
