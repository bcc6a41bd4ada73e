import { foldCase } from '../../values/compare.js';
import { spend } from '../runtime.js';

/** A stretch of a pattern between two stars. `null` stands for `?`. */
type Segment = (string | null)[];

/** Whether text has a `*`, `?` or `~`, and so may match more than itself. */
export function hasWildcards(text: string): boolean {
  return /[*?~]/.test(text);
}

function segmentsOf(pattern: string): Segment[] {
  const segments: Segment[] = [[]];
  for (const [token] of pattern.matchAll(/~[^]?|[^]/g)) {
    if (token === '*') segments.push([]);
    else if (token !== '~') segments[segments.length - 1].push(token === '?' ? null : token[token.length - 1]);
  }
  return segments;
}

function isAt(text: string, segment: Segment, start: number): boolean {
  if (start + segment.length > text.length) return false;
  let matched = 0;
  while (matched < segment.length && (segment[matched] === null || segment[matched] === text[start + matched]))
    matched++;
  spend(matched + 1);
  return matched === segment.length;
}

function indexOfSegment(text: string, segment: Segment, from: number): number {
  for (let at = from; at + segment.length <= text.length; at++) if (isAt(text, segment, at)) return at;
  return -1;
}

/** Where the segments end if each is taken as early as it can be, or -1. The earliest is never wrong, so nothing backtracks. */
function endOfSegments(text: string, segments: readonly Segment[], from: number): number {
  let at = from;
  for (const segment of segments) {
    at = indexOfSegment(text, segment, at);
    if (at < 0) return -1;
    at += segment.length;
  }
  return at;
}

/** A test of whole texts against a pattern with `*`, `?` and `~`, ignoring case. */
export function wildcardMatcher(pattern: string): (text: string) => boolean {
  const [first, ...middle] = segmentsOf(foldCase(pattern));
  const last = middle.pop();
  return (original) => {
    const text = foldCase(original);
    if (!isAt(text, first, 0)) return false;
    if (!last) return text.length === first.length;
    const end = endOfSegments(text, middle, first.length);
    return end >= 0 && end + last.length <= text.length && isAt(text, last, text.length - last.length);
  };
}

/** Lower case of the same length, so that positions hold: "İ" alone would grow. */
const foldInPlace = (text: string): string => foldCase(text.replaceAll('İ', 'i'));

/** Where a pattern first occurs in text at or after `from`, ignoring case, or -1. */
export function searchWildcards(pattern: string, within: string, from: number): number {
  const text = foldInPlace(within);
  if (!hasWildcards(pattern)) return text.indexOf(foldInPlace(pattern), from);
  const [first, ...rest] = segmentsOf(foldInPlace(pattern));
  const start = indexOfSegment(text, first, from);
  return start >= 0 && endOfSegments(text, rest, start + first.length) >= 0 ? start : -1;
}
