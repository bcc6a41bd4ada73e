import { fail } from '../../base/failure.js';
import { parseCell } from '../../values/address.js';
import { quote } from '../../values/names.js';

/** Refuses what Excel doesn't take as the name of a range or a table. */
export function checkDefinedName(name: string): void {
  if (
    /^[\p{L}_][\p{L}\p{N}_.]{0,254}$/u.test(name) &&
    !parseCell(name) &&
    !/^(?:true|false|r\d*(?:c\d*)?|c\d*)$/i.test(name)
  )
    return;
  fail(
    'invalid_argument',
    `${quote(name)} can't be a name. Start with a letter, use no spaces, and avoid what reads as a cell.`,
  );
}
