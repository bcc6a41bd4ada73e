import { readXlsx } from 'hucre/xlsx';
import { nameInFile } from '../../../src/files/xlsx/formulas/function-names.js';
import { zip } from '../../../src/files/xlsx/package/zip.js';
import type { Value } from '../../../src/values/scalar.js';
import { savedByLibreOffice } from '../../support/libreoffice.js';
import { DATA, addressOf, blockAt, rowOf, type Block } from './sheet.js';

const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;

const escaped = (text: string) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

const relation = (type: string, target: string) =>
  `<Relationships xmlns="${SCHEMAS}/package/2006/relationships"><Relationship Id="r1" Type="${RELATIONS}/${type}" Target="${target}"/></Relationships>`;

const contentType = (part: string, type: string) =>
  `<Override PartName="/xl/${part}.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`;

function dataCell(value: (typeof DATA)[0][0], cell: string): string {
  if (value === null) return '';
  if (typeof value !== 'string')
    return `<c r="${cell}" t="${typeof value === 'boolean' ? 'b' : 'n'}"><v>${+value}</v></c>`;
  if (value.startsWith('=')) return `<c r="${cell}"><f>${escaped(value.slice(1))}</f></c>`;
  return `<c r="${cell}" t="inlineStr"><is><t xml:space="preserve">${escaped(value)}</t></is></c>`;
}

/** LibreOffice doesn't spill, so each formula is an array formula of a given size. */
function formulaRow(formula: string, row: number, size: Block): string {
  const text = formula.replace(/"[^"]*"|([A-Z][A-Z\d.]*)(?=\()/g, (all, name) => (name ? nameInFile(name) : all));
  const [first, last] = [addressOf(row, 0), addressOf(row + size.length - 1, size[0].length - 1)];
  return `<row r="${row + 1}"><c r="${first}"><f t="array" ref="${first}:${last}">${escaped(text)}</f></c></row>`;
}

/** Written by hand, so that the oracle owes nothing to our own export. */
function workbookOf(rows: string[]): Promise<Blob> {
  const types = contentType('workbook', 'sheet.main') + contentType('sheet', 'worksheet');
  const parts = [
    ['[Content_Types].xml', `<Types xmlns="${SCHEMAS}/package/2006/content-types">${types}</Types>`],
    ['_rels/.rels', relation('officeDocument', 'xl/workbook.xml')],
    ['xl/_rels/workbook.xml.rels', relation('worksheet', 'sheet.xml')],
    [
      'xl/workbook.xml',
      `<workbook ${MAIN} xmlns:r="${RELATIONS}"><sheets><sheet name="Sheet1" sheetId="1" r:id="r1"/></sheets></workbook>`,
    ],
    ['xl/sheet.xml', `<worksheet ${MAIN}><sheetData>${rows.join('')}</sheetData></worksheet>`],
  ];
  return zip(parts.map(([path, xml]) => [path, new TextEncoder().encode(xml)]));
}

export async function computeInLibreOffice(formulas: string[], sizes: Block[]): Promise<Block[]> {
  const file = await workbookOf([
    ...DATA.map(
      (values, y) => `<row r="${y + 1}">${values.map((v, x) => dataCell(v, addressOf(y, x))).join('')}</row>`,
    ),
    ...formulas.map((formula, index) => formulaRow(formula, rowOf(index), sizes[index])),
  ]);
  const { sheets } = await readXlsx(savedByLibreOffice(new Uint8Array(await file.arrayBuffer())));
  return formulas.map((_, index) =>
    blockAt(index, (row, column) => {
      const value = (sheets[0].rows[row]?.[column] ?? null) as Value;
      return typeof value === 'string' && /^#[A-Z]/.test(value) ? { error: value } : value;
    }),
  );
}
