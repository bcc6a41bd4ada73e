import { Failure } from '../../base/failure.js';
import { isRecord } from '../../operations/input/lenient.js';
import { describeTable, findColumn, readableColumns } from '../../store/lookup.js';
import { tablesOf } from '../../store/tables/table.js';
import { readObjection } from './answer.js';
import type { Call } from './call.js';

/** Which other table has a column that this one lacks. */
function columnElsewhere({ workbook, table }: Call, name: string): string | undefined {
  if (findColumn(table.columns, name)) return undefined;
  const holder = workbook.sheets.flatMap(tablesOf).find((other) => findColumn(readableColumns(other), name));
  const field = holder?.def.name === undefined ? 'sheet' : 'table';
  return holder && `${describeTable(holder)} has that column: set ${field}, or bring it here with join_sheets.`;
}

/** What an operation threw, with what only the whole call knows about the cause. */
export function withAdvice(thrown: unknown, call: Call): unknown {
  if (!(thrown instanceof Failure)) return thrown;
  const { code, message, details } = thrown;
  const reason = code === 'denied' && !details ? readObjection(call) : undefined;
  if (reason !== undefined) return new Failure(code, `${message} (${reason})`);
  const name = isRecord(details) ? details.unknownColumn : undefined;
  const hint = typeof name === 'string' ? columnElsewhere(call, name) : undefined;
  return hint === undefined ? thrown : new Failure(code, `${message} ${hint}`, details);
}
