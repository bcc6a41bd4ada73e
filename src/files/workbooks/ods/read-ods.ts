import { SaxesParser } from 'saxes';
import { fail } from '../../../base/failure.js';
import type { NamedFormula, Sheet } from '../../../store/workbook.js';
import type { Contents, ReadJob, WorkOptions } from '../../types.js';
import { child, element, parseXml, type XmlNode } from '../../xlsx/package/xml.js';
import type { Entry } from '../../xlsx/package/zip.js';
import { defined } from '../../xlsx/plain.js';
import { finishReading } from '../../xlsx/read/finish.js';
import { formulaFromOds, referenceFromOds } from './formulas.js';
import { OdsStyles } from './styles.js';
import { TableReader } from './table-reader.js';

/** What isn't read, by the element that shows that the document has some. */
const LEFT_OUT = new Map(
  Object.entries({
    'draw:object': 'charts',
    'draw:image': 'pictures',
    'draw:custom-shape': 'shapes',
    'office:annotation': 'comments',
    'text:a': 'links',
    'calcext:conditional-format': 'conditional formats',
    'table:content-validation': 'validations',
    'table:database-range': 'filters',
    'table:data-pilot-table': 'pivots (their cells stay)',
  }),
);
const ALWAYS_LEFT_OUT = 'row heights, frozen panes, print set-up, protection and macros';
const TAKEN = /^(?:office:automatic-styles|table:(?:table|table-column|table-row|named-range|named-expression))$/;

/** Takes the content apart as it is unpacked. Rows may lie in groups at any depth, and are dropped once read. */
class ContentReader {
  readonly sheets: Sheet[] = [];
  readonly names: NamedFormula[] = [];
  readonly leftOut = new Set<string>();
  readonly #parser = new SaxesParser({ position: false });
  /** Elements that are complete, each with the sheet that it is in. */
  readonly #ready: [node: XmlNode, table?: XmlNode][] = [];
  #table?: TableReader;
  #localNames: NamedFormula[] = [];

  constructor(private readonly styles: OdsStyles) {
    const open = [element('')];
    this.#parser.on('opentag', ({ name, attributes }) => {
      open.push({ name, attributes: attributes as XmlNode['attributes'], children: [] });
      const kind = LEFT_OUT.get(name);
      if (kind) this.leftOut.add(kind);
    });
    this.#parser.on('text', (text) => open[open.length - 1].children.push(text));
    this.#parser.on('closetag', () => {
      const node = open.pop() as XmlNode;
      if (!TAKEN.test(node.name)) return void open[open.length - 1].children.push(node);
      const tables = [...open, node].filter(({ name }) => name === 'table:table');
      // The copies of other files' cells are tables too, and are named by their address.
      if (tables.length < 2 && !tables[0]?.attributes['table:name']?.includes("'#"))
        this.#ready.push([node, tables[0]]);
    });
  }

  async read(piece: string | null, pause: () => Promise<void>): Promise<void> {
    this.#parser.write(piece);
    let rows = 0;
    for (const [node, table] of this.#ready.splice(0)) {
      const reader = table && (this.#table ??= new TableReader(table, this.styles));
      if (node.name === 'office:automatic-styles') this.styles.add(node);
      else if (node.name.includes('named')) this.#addName(node, reader ? this.#localNames : this.names);
      else if (node.name === 'table:table-column') reader?.addColumns(node);
      else if (reader && node === table) this.#finishSheet(reader);
      else for (const run = reader?.addRows(node); run?.next().done === false;) if (++rows % 256 === 0) await pause();
    }
    await pause();
  }

  #addName({ attributes }: XmlNode, names: NamedFormula[]): void {
    const { 'table:name': name, 'table:cell-range-address': range, 'table:expression': text = '' } = attributes;
    // A relative reference counts from a cell of the name's own choice, where ours count from A1.
    const isRelative = /\.[A-Z]+\$?\d|\.\$[A-Z]+\d/.test((range ?? text).replace(/'[^']*'|"[^"]*"/g, ''));
    if (isRelative) this.leftOut.add('names with relative references');
    else names.push({ name, formula: `=${range ? referenceFromOds(range) : formulaFromOds(text)}` });
  }

  #finishSheet(reader: TableReader): void {
    const sheet = reader.sheet.finish();
    this.sheets.push(sheet);
    for (const name of this.#localNames.splice(0)) this.names.push(defined({ ...name, scope: sheet.id }));
    this.#table = undefined;
  }
}

/** Reads an OpenDocument spreadsheet: its values, formulas, names and the common formats. */
export async function readOds(entries: readonly Entry[], job: ReadJob, work: WorkOptions): Promise<Contents> {
  const entryAt = (wanted: string): Entry | undefined => entries.find(({ path }) => path === wanted);
  const textAt = async (path: string): Promise<string> => new TextDecoder().decode(await entryAt(path)?.bytes());
  if ((await textAt('META-INF/manifest.xml')).includes('encryption-data'))
    fail('unsupported', "An .ods file with a password can't be opened. Save it as .xlsx, or without the password.");
  const content = entryAt('content.xml');
  if (!content || /opendocument\.(?!spreadsheet)/.test(await textAt('mimetype')))
    fail('unsupported', 'The file is an OpenDocument file, but not a spreadsheet.');
  const styles = new OdsStyles();
  if (entryAt('styles.xml')) styles.add(child(parseXml(await textAt('styles.xml')), 'styles'));
  const reader = new ContentReader(styles);
  let done = 0;
  await content.stream((piece) => {
    work.onProgress?.(Math.min(1, (done += piece.length) / content.size));
    return reader.read(piece, job.pause);
  });
  await reader.read(null, job.pause);
  const { sheets, names, leftOut } = reader;
  const contents = await finishReading({ sheets, names, settings: {} }, job);
  const lost = [...leftOut, ALWAYS_LEFT_OUT].join(', ');
  const message = `An .ods file is saved in another format. Its ${lost} are left out.`;
  return { ...contents, notes: [{ kind: 'left_out', message }, ...contents.notes] };
}
