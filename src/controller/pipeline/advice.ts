import { Failure } from '../../base/failure.js';
import { isRecord } from '../../operations/input/lenient.js';
import { findColumn, readableColumns } from '../../store/lookup.js';
import { foldCase } from '../../values/compare.js';
import { quote } from '../../values/names.js';
import { readObjection } from './answer.js';
import type { Call } from './call.js';

/** Where else the column is that a refusal names, if this sheet lacks it. */
function columnElsewhere({ workbook, sheet }: Call, message: string): string | undefined {
  const said = foldCase(message);
  const isMeant = (name: string): boolean =>
    said.includes(`column ${foldCase(quote(name))}`) && !findColumn(sheet.columns, name);
  const holder = workbook.sheets.find((other) =>
    readableColumns(other).some(({ id, header }) => isMeant(id) || isMeant(header)),
  );
  return holder && `Sheet ${quote(holder.name)} has that column: set sheet, or bring it here with join_sheets.`;
}

/** What an operation threw, with what only the whole call knows about the cause. */
export function withAdvice(thrown: unknown, call: Call): unknown {
  if (!(thrown instanceof Failure)) return thrown;
  const { code, message, details } = thrown;
  const reason = code === 'denied' && !details ? readObjection(call) : undefined;
  if (reason !== undefined) return new Failure(code, `${message} (${reason})`);
  const hint = isRecord(details) && 'nearest' in details ? columnElsewhere(call, message) : undefined;
  return hint === undefined ? thrown : new Failure(code, `${message} ${hint}`, details);
}
