// The limits on any call's input, checked before a schema or an operation walks it.
import { checkLimit } from '../../base/limits.js';

/** Conditions nest two levels of JSON for each of theirs. */
const JSON_LEVELS_PER_NESTING = 2;

/** Lists of cells and rows, which cost one step an item. An item of any other list may cost a pass over a table. */
const DATA_LISTS = new Set('cells patches rows values formats merges mappings from options steps'.split(' '));
/** Lists that are only looked up in, and may be as long as a sheet. */
const KEY_LISTS = new Set(['rowIds', 'value']);
/** A list of data is of one shape, so its first items stand for the rest. */
const ITEMS_PROBED = 64;

/** Refuses a field that is past a limit. */
export function checkSize(field: string, value: unknown, depth = 0): void {
  if (typeof value !== 'object' || value === null) return;
  checkLimit('nestingDepth', Math.floor(depth / JSON_LEVELS_PER_NESTING) - 2, 'Flatten the condition.');
  if (!Array.isArray(value)) {
    const fields = Object.entries(value);
    checkLimit('itemsInList', fields.length, `Give "${field}" fewer fields.`);
    for (const [key, inner] of fields) checkSize(key, inner, depth + 1);
    return;
  }
  const isLong = DATA_LISTS.has(field) || KEY_LISTS.has(field);
  if (!isLong) checkLimit('itemsInList', value.length, `Shorten "${field}".`);
  else if (KEY_LISTS.has(field)) checkLimit('rowsInSheet', value.length);
  else checkLimit('cellsInWrite', value.length, 'Use update_rows with a formula, or several calls.');
  for (const item of isLong ? value.slice(0, ITEMS_PROBED) : value) checkSize(field, item, depth + 1);
}
