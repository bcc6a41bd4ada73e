import { Failure, fail } from '../base/failure.js';
import { checkReadable, findColumn } from '../store/lookup.js';
import { tablesOf, type Table } from '../store/tables/table.js';
import type { Workbook } from '../store/workbook.js';
import { overlaps } from '../values/address.js';
import { nearestNames, quote } from '../values/names.js';
import type { Program, UnknownName } from './evaluate/program.js';
import { functionNames } from './functions/loading.js';
import { rowsRead } from './graph/graph.js';
import { writeColumns } from './syntax/column-reference.js';

/** The columns that the caller may read, where an unknown one was looked for. */
function columnsNear({ home }: UnknownName, { sheets }: Workbook): { id: string; header: string }[] {
  if (!home?.table) return [];
  const { id, columns } = home.table;
  return columns.filter(({ index }) => !sheets[home.sheet].columns[index].fields[id]?.isForbidden);
}

function candidatesFor(problem: UnknownName, workbook: Workbook): string[] {
  const { sheets, names } = workbook;
  const defined = names.map(({ name }) => name);
  if (problem.kind === 'function') return [...functionNames(), ...defined];
  if (problem.kind === 'sheet') return [...new Set([...sheets, ...sheets.flatMap(tablesOf)].map(({ name }) => name))];
  const columns = columnsNear(problem, workbook);
  if (problem.kind === 'column') return columns.map(({ id }) => id);
  return [...defined, ...columns.map(({ id }) => writeColumns({ columns: [id], isThisRow: true }))];
}

function refuseUnknown(problem: UnknownName, workbook: Workbook): never {
  const { kind, name, at } = problem;
  const nearest = nearestNames(name, candidatesFor(problem, workbook));
  const column = kind === 'name' ? findColumn(columnsNear(problem, workbook), name) : undefined;
  const advice = column
    ? `For this row's value in that column, write ${writeColumns({ columns: [column.id], isThisRow: true })}.`
    : `${kind === 'name' ? 'Text goes in double quotes. ' : ''}${nearest.length > 0 ? `Nearest: ${nearest.map(quote).join(', ')}.` : ''}`;
  const message = `The formula has the unknown ${kind} ${quote(name)} at position ${at + 1}. ${advice}`.trim();
  return fail(kind === 'column' || kind === 'sheet' ? 'not_found' : 'invalid_argument', message, {
    position: at + 1,
    nearest,
    ...(kind === 'column' && { unknownColumn: name }),
  });
}

/** Refuses a program that is wrongly written or that, from these rows, names cells which the caller may not read. */
export function checkProgram(
  program: Program,
  workbook: Workbook,
  rows: Pick<Table['records'], 'top' | 'bottom'>,
): void {
  const { problem, reads, namedColumns } = program;
  if (problem instanceof Failure) throw problem;
  if (problem) refuseUnknown(problem, workbook);
  const check = (sheet: number, tableId: string, left: number, right: number): void => {
    for (const { fields } of workbook.sheets[sheet].columns.slice(left, right))
      if (tableId in fields) checkReadable(fields[tableId]);
  };
  for (const { sheet, tableId, left, right } of namedColumns) check(sheet, tableId, left, right);
  for (const extent of reads) {
    const { sheet, left, right } = extent;
    const [top, bottom] = rowsRead(extent, rows.top, Math.max(rows.bottom, rows.top + 1));
    for (const { id, records } of tablesOf(workbook.sheets[sheet]))
      if (overlaps(records, { top, left, bottom, right })) check(sheet, id, left, right);
  }
}
