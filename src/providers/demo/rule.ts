import type { DemoTable } from './table.js';

/** One tool call, and what to say about the value that it returns. */
export interface PlannedCall {
  tool: string;
  input: object;
  /** Left out for writes, which all report alike. */
  report?(value: never): string;
  /** Names a write, as in "I proposed the deletion of 3 rows". The default is a change to so many rows. */
  change?(value: never): string;
}

/** One kind of request that the demo understands. */
export interface Rule {
  /** Must match the whole request, so that no word of it is silently ignored. */
  pattern: RegExp;
  /** Gets the pattern's named groups. Throws `Unclear` if they don't fit the table, or passes with `undefined`. */
  plan(words: Words, table: DemoTable): PlannedCall | undefined;
  /** A request of this kind about the loaded columns, for the help text. */
  example?(names: { measure?: string; category?: string }): string | undefined;
}

/** Named groups; those that took no part in the match are empty. */
export type Words = Record<string, string>;

/** An optional condition at the end of a request, as the group `where`. */
export const WHERE = '(?: (?:where|when|whose|with|if|for) (?<where>.+))?';

/** Builds a rule's pattern. */
export function sentence(source: string): RegExp {
  return new RegExp(`^(?:${source})$`, 'i');
}
