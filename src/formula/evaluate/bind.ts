import { LIMITS } from '../../base/limits.js';
import { columnPositions } from '../../store/lookup.js';
import { ERRORS, type CellError } from '../../values/scalar.js';
import { positionOf, type Coordinate } from '../syntax/area-reference.js';
import type { NodeOf } from '../syntax/parse.js';
import { constant, type Expression, type ReadExtent } from './frame.js';
import type { Findings, UnknownName } from './program.js';
import {
  TOP_ROW,
  BOTTOM_ROW,
  THIS_ROW,
  allRowsExpression,
  combinedExpression,
  extentExpression,
} from './references.js';
import { sheetsNamed, type WorkbookSchema } from './schema.js';

/** Where text is being compiled, which is what its references are relative to. */
export interface CompileSite {
  readonly schema: WorkbookSchema;
  readonly findings: Findings;
  /** The sheet of the formula that will run. */
  readonly formulaSheet: number;
  /** The sheet that references mean when they name none. */
  readonly sheet: number;
  readonly column: number;
  /** In a name's definition, `A1` is A1 wherever the name is used. */
  readonly isFixed: boolean;
}

/** Notes a name that stands for nothing, and gives what takes its place. */
export function unknown({ findings }: CompileSite, problem: UnknownName, error: CellError = ERRORS.ref): Expression {
  findings.problem ??= problem;
  return constant(error);
}

function sheetsOf({ schema, sheet }: CompileSite, prefix: string | undefined): number[] {
  return prefix === undefined
    ? [sheet]
    : sheetsNamed(schema.sheets, prefix).map((found) => schema.sheets.indexOf(found));
}

function bindArea(site: CompileSite, { reference }: NodeOf<'area'>, sheets: number[]): Expression {
  const from = reference.left ? positionOf(reference.left, site.column) : 0;
  const to = reference.right ? positionOf(reference.right, site.column) : LIMITS.columnsInSheet - 1;
  const [left, right] = [Math.min(from, to), Math.max(from, to) + 1];
  if (left < 0 || right > LIMITS.columnsInSheet) return constant(ERRORS.ref);
  const rowOf = (row: Coordinate): Coordinate => (site.isFixed ? { ...row, isAbsolute: true } : row);
  const [top, bottom] = [rowOf(reference.top ?? TOP_ROW), rowOf(reference.bottom ?? BOTTOM_ROW)];
  const perSheet = sheets.map((sheet) => extentExpression({ sheet, left, right, top, bottom }, site.formulaSheet));
  return perSheet.length === 1 ? perSheet[0] : combinedExpression('union', perSheet);
}

function bindColumns(site: CompileSite, { reference, at }: NodeOf<'columns'>, sheet: number): Expression {
  const { columns } = site.schema.sheets[sheet];
  const indexes = columnPositions(columns, reference.columns);
  const missing = indexes.indexOf(-1);
  if (missing >= 0) return unknown(site, { kind: 'column', name: reference.columns[missing], at, sheet });
  const [left, right] =
    indexes.length > 0 ? [Math.min(...indexes), Math.max(...indexes) + 1] : [0, columns.length || 1];
  const rows = reference.isThisRow ? { top: THIS_ROW, bottom: THIS_ROW } : { top: TOP_ROW, bottom: BOTTOM_ROW };
  const extent: ReadExtent = { sheet, left, right, ...rows };
  return reference.isThisRow ? extentExpression(extent, site.formulaSheet) : allRowsExpression(extent);
}

/** Ties a reference to the sheets and columns that it names. */
export function bindReference(site: CompileSite, node: NodeOf<'area' | 'columns'>): Expression {
  const sheets = sheetsOf(site, node.reference.sheet);
  if (sheets.length === 0)
    return unknown(site, { kind: 'sheet', name: node.reference.sheet ?? '', at: node.at, sheet: 0 });
  return node.kind === 'area' ? bindArea(site, node, sheets) : bindColumns(site, node, sheets[0]);
}
