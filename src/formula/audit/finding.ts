import type { Region } from '../graph/trace.js';

export type FindingKind =
  'error' | 'typed_over' | 'inconsistent_formula' | 'short_range' | 'double_count' | 'number_as_text';

/** Cells that look wrong. */
export interface Suspect extends Region {
  readonly kind: FindingKind;
  /** Suspects of one kind and cause are told together. */
  readonly cause: string;
  /** What is wrong with the first cell. It is worked out only for the findings that are told. */
  readonly explain: () => string;
}
