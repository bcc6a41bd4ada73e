import { LIMITS } from '../../base/limits.js';
import { findColumn } from '../../store/lookup.js';
import { CellError, ERRORS } from '../../values/scalar.js';
import { EXCEL_ROWS, isOtherFile, positionOf, type Coordinate } from '../syntax/area-reference.js';
import type { NodeOf } from '../syntax/parse.js';
import { tokenize } from '../syntax/tokenize.js';
import { constant, type Expression, type ReadExtent } from './frame.js';
import type { Findings, FormulaSource, UnknownName } from './program.js';
import {
  BOTTOM_ROW,
  THIS_ROW,
  TOP_ROW,
  combinedExpression,
  extentExpression,
  tableRowsExpression,
  withinRows,
} from './references.js';
import { rowsOfSections, sheetsNamed, tableMeant, type WorkbookSchema } from './schema.js';

/** Where text is being compiled, which is what its references are relative to. */
export interface CompileSite {
  readonly schema: WorkbookSchema;
  readonly findings: Findings;
  /** The formula that will run. */
  readonly source: FormulaSource;
  /** The sheet that references mean when they name none. */
  readonly sheet: number;
  /** The id of the sheet whose own names are in reach. */
  readonly scope?: string;
  /** In a name's definition, relative references wrap round the sheet: `XFD1` is the cell to the left. */
  readonly isInName?: boolean;
}

const OUTSIDE_RECORDS = CellError.of('#VALUE!', "[@name] works only in the rows of its table's records.");

/** Notes a name that stands for nothing, and gives what takes its place. */
export function unknown({ findings }: CompileSite, problem: UnknownName, error: CellError = ERRORS.ref): Expression {
  findings.problem ??= problem;
  findings.isForeign ||= problem.kind === 'function' || (problem.kind === 'sheet' && isOtherFile(problem.name));
  return constant(error);
}

function sheetsOf({ schema, sheet, source, isInName }: CompileSite, prefix: string | undefined): number[] {
  if (prefix === undefined) return [sheet];
  if (prefix === '' && isInName) return [source.sheet];
  return sheetsNamed(schema.sheets, prefix).map((found) => schema.sheets.indexOf(found));
}

const wrappedRow = (row: Coordinate): Coordinate =>
  !row.isAbsolute && row.index > EXCEL_ROWS / 2 ? { ...row, index: row.index - EXCEL_ROWS } : row;

function bindArea(site: CompileSite, { reference, at }: NodeOf<'area'>): Expression {
  const { source, isInName } = site;
  const sheets = sheetsOf(site, reference.sheet);
  if (sheets.length === 0) return unknown(site, { kind: 'sheet', name: reference.sheet ?? '', at });
  const columnOf = (side: Coordinate): number =>
    positionOf(side, source.column) % (isInName ? LIMITS.columnsInSheet : Infinity);
  const from = reference.left ? columnOf(reference.left) : 0;
  const to = reference.right ? columnOf(reference.right) : LIMITS.columnsInSheet - 1;
  const [left, right] = [Math.min(from, to), Math.max(from, to) + 1];
  if (left < 0 || right > LIMITS.columnsInSheet) return constant(ERRORS.ref);
  const [top, bottom] = [reference.top ?? TOP_ROW, reference.bottom ?? BOTTOM_ROW];
  const rows = isInName ? { top: wrappedRow(top), bottom: wrappedRow(bottom), wraps: true } : { top, bottom };
  const perSheet = sheets.map((sheet) => extentExpression({ sheet, left, right, ...rows }, source.sheet));
  return perSheet.length === 1 ? perSheet[0] : combinedExpression('union', perSheet);
}

function bindColumns(site: CompileSite, { reference, at }: NodeOf<'columns'>): Expression {
  const { schema, source, findings } = site;
  const meant = tableMeant(schema.sheets, reference, site.sheet === source.sheet ? source : site);
  if (!meant) return unknown(site, { kind: 'sheet', name: reference.sheet ?? '', at });
  const { sheet, table } = meant;
  const columns = table?.columns ?? [];
  const named = reference.columns.map((name) => findColumn(columns, name)?.index ?? -1);
  const indexes = named.length > 0 ? named : columns.map(({ index }) => index);
  if (!table || indexes.length === 0 || named.includes(-1))
    return unknown(site, { kind: 'column', name: reference.columns[named.indexOf(-1)] ?? '', at, home: meant });
  const span = { sheet, left: Math.min(...indexes), right: Math.max(...indexes) + 1 };
  if (!reference.sections) findings.namedColumns.push({ ...span, tableId: table.id });
  if (reference.isThisRow) {
    const cells = extentExpression({ ...span, top: THIS_ROW, bottom: THIS_ROW }, source.sheet);
    if (source.isInRecords && table.id === source.table?.id) return cells;
    findings.uses.add(`@${table.top}:${table.bottom}`);
    findings.usesPosition = true;
    return withinRows(cells, sheet, table, OUTSIDE_RECORDS);
  }
  const rows = rowsOfSections(table, reference.sections ?? ['Data']);
  findings.uses.add(`#${rows?.join(':')}`);
  return rows ? tableRowsExpression(span, rows[0], rows[1]) : constant(ERRORS.ref);
}

/** Ties a reference to the sheets and columns that it names. */
export function bindReference(site: CompileSite, node: NodeOf<'area' | 'columns'>): Expression {
  return node.kind === 'area' ? bindArea(site, node) : bindColumns(site, node);
}

/** Notes the input cells of `TABLE(row input, column input)`, and gives what its cells show if they are gone. */
export function bindDataTable(site: CompileSite, { height, width }: { height: number; width: number }): Expression {
  const { source, findings } = site;
  const tokens = tokenize(source.text);
  const comma = tokens.find(({ text }) => text === ',')?.start ?? Infinity;
  const inputs: (ReadExtent | undefined)[] = [];
  for (const token of tokens) {
    if (token.kind === 'area') inputs[Number(token.start > comma)] = bindArea(site, { ...token, at: 0 }).reach?.[0];
  }
  const { sheet, column: left } = source;
  if (left === 0 || !inputs.some(Boolean) || tokens.some(({ kind }) => kind === 'error')) return constant(ERRORS.ref);
  const above = { index: -1, isAbsolute: false };
  findings.whatIf = { rowInput: inputs[0], columnInput: inputs[1] };
  findings.reads
    .add({ sheet, left, right: left + width, top: above, bottom: above })
    .add({ sheet, left: left - 1, right: left, top: above, bottom: { index: height - 1, isAbsolute: false } });
  for (const input of inputs) if (input) findings.reads.add(input);
  return constant(ERRORS.ref);
}
