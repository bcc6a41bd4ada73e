import { Failure, fail } from '../base/failure.js';
import { findColumn, isForbidden, readableColumns, requireColumn } from '../store/lookup.js';
import type { Workbook } from '../store/workbook.js';
import { nearestNames, quote } from '../values/names.js';
import type { Program, UnknownName } from './evaluate/program.js';
import { functionNames } from './functions/loading.js';
import { writeColumns } from './syntax/column-reference.js';

function candidatesFor({ kind, sheet }: UnknownName, { sheets, names }: Workbook): string[] {
  const defined = names.map(({ name }) => name);
  if (kind === 'function') return [...functionNames(), ...defined];
  if (kind === 'sheet') return sheets.map(({ name }) => name);
  const columns = readableColumns(sheets[sheet]);
  if (kind === 'column') return columns.map(({ id }) => id);
  return [...defined, ...columns.map(({ id }) => writeColumns({ columns: [id], isThisRow: true }))];
}

function refuseUnknown(problem: UnknownName, workbook: Workbook): never {
  const { kind, name, at } = problem;
  const nearest = nearestNames(name, candidatesFor(problem, workbook));
  const column = kind === 'name' ? findColumn(readableColumns(workbook.sheets[problem.sheet]), name) : undefined;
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

/** Refuses a program that is wrongly written, or that names a column which the caller may not read. */
export function checkProgram({ problem, reads }: Program, workbook: Workbook): void {
  if (problem instanceof Failure) throw problem;
  if (problem) refuseUnknown(problem, workbook);
  for (const { sheet, left, right } of reads) {
    const forbidden = workbook.sheets[sheet].columns.slice(left, right).find(isForbidden);
    if (forbidden) requireColumn(workbook.sheets[sheet], forbidden.id);
  }
}
