import type { OpResult } from '../base/failure.js';
import { LIMITS } from '../base/limits.js';
import { isRecord } from '../operations/input/lenient.js';
import { shortened } from '../base/shortened.js';

const NOTE =
  'The result was cut to fit. Get the rest with offset, a smaller range or fewer columns, or aggregate with grid_query.';
const encoder = new TextEncoder();

/** The size of a value as JSON, or Infinity as soon as it is known to pass `max`, so that measuring stays cheap. */
function bytesWithin(value: unknown, max: number): number {
  let seen = 0;
  const count = (_: string, item: unknown): unknown => {
    seen += typeof item === 'string' ? item.length + 1 : 1;
    if (seen > max) throw new RangeError();
    return item;
  };
  try {
    return encoder.encode(JSON.stringify(value, count)).length;
  } catch (thrown) {
    if (thrown instanceof RangeError) return Infinity;
    throw thrown;
  }
}

/** How much of each list, record and text a cut keeps. */
interface Allowance {
  readonly items: number;
  readonly innerItems: number;
  readonly characters: number;
}

function cut(value: unknown, allowance: Allowance, depth: number): unknown {
  if (typeof value === 'string')
    return value.length > allowance.characters
      ? `${shortened(value, allowance.characters)} (cut from ${value.length} characters)`
      : value;
  if (typeof value !== 'object' || value === null) return value;
  const count = depth === 0 && !Array.isArray(value) ? Infinity : depth <= 1 ? allowance.items : allowance.innerItems;
  if (Array.isArray(value)) return value.slice(0, count).map((item) => cut(item, allowance, depth + 1));
  // A list of column names describes each row, so it is cut as rows are inside.
  const depthOf = (key: string, item: unknown): number =>
    key === 'columns' && Array.isArray(item) && typeof item[0] === 'string' ? 2 : depth + 1;
  const entries = Object.entries(value).slice(0, Math.max(count, depth === 1 ? 20 : 0));
  return Object.fromEntries(entries.map(([key, item]) => [key, cut(item, allowance, depthOf(key, item))]));
}

/** The largest count from 1 to `max` that passes a test which smaller counts pass too; 0 if none does. */
function largestPassing(max: number, passes: (count: number) => boolean): number {
  // Searches from small counts up, since testing a count takes time in proportion to it.
  let low = 0;
  while (low < max && passes(Math.min(max, low * 2 + 1))) low = Math.min(max, low * 2 + 1);
  let high = Math.min(max, low * 2);
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (passes(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

function longestList(value: unknown): number {
  if (Array.isArray(value) || typeof value === 'string') return value.length;
  return isRecord(value)
    ? Math.max(0, ...Object.values(value).map((item) => (Array.isArray(item) ? item.length : 0)))
    : 0;
}

function withCut(result: OpResult, allowance: Allowance): OpResult {
  if (!result.ok) return { ...result, message: cut(result.message, allowance, 1) as string, details: undefined };
  const { value } = result;
  const kept = cut(value, allowance, 0);
  const total = isRecord(value) && typeof value.total === 'number' ? value.total : longestList(value);
  if (typeof kept === 'string') return { ...result, value: `${kept}\n${NOTE}` };
  return { ...result, value: { ...(isRecord(kept) ? kept : { items: kept }), truncated: true, total, note: NOTE } };
}

/** A result that fits a model's context. Whole items go first, then long text, then wide rows; a cut always says so. */
export function cutResult(result: OpResult, max: number = LIMITS.bytesInToolResult): OpResult {
  if (bytesWithin(result, max) <= max) return result;
  const fits = (allowance: Allowance): boolean => bytesWithin(withCut(result, allowance), max) <= max;
  const attempts: ((count: number) => Allowance)[] = [
    (items) => ({ items, innerItems: Infinity, characters: 4000 }),
    (items) => ({ items, innerItems: Infinity, characters: 200 }),
    (innerItems) => ({ items: Math.min(3, innerItems), innerItems, characters: 80 }),
  ];
  if (!result.ok || typeof result.value === 'string')
    attempts.unshift((characters) => ({ items: 0, innerItems: 0, characters }));
  for (const allowanceFor of attempts) {
    const count = largestPassing(max / 2, (candidate) => fits(allowanceFor(candidate)));
    if (count > 0) return withCut(result, allowanceFor(count));
  }
  return withCut(result, { items: 0, innerItems: 0, characters: 80 });
}
