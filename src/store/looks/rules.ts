import type { AnchoredObject } from './sheet-object.js';
import type { CellStyle } from './style.js';

/** Each compares a cell with the first formula or, for the two kinds of `between`, with the first two. */
export const RULE_OPERATORS = [
  'between',
  'notBetween',
  'equal',
  'notEqual',
  'greaterThan',
  'greaterThanOrEqual',
  'lessThan',
  'lessThanOrEqual',
] as const;
export type RuleOperator = (typeof RULE_OPERATORS)[number];

/** Excel's icon sets. Each name starts with how many icons it has. */
export const ICON_SETS = [
  '3TrafficLights1',
  '3TrafficLights2',
  '3Arrows',
  '3ArrowsGray',
  '3Triangles',
  '3Flags',
  '3Signs',
  '3Symbols',
  '3Symbols2',
  '3Stars',
  '4TrafficLights',
  '4Arrows',
  '4ArrowsGray',
  '4RedToBlack',
  '4Rating',
  '5Arrows',
  '5ArrowsGray',
  '5Rating',
  '5Quarters',
  '5Boxes',
] as const;

/** What a protected sheet can allow, by Excel's names. `objects` are charts, pictures and notes. */
export const PROTECTED_ACTIONS = [
  'formatCells',
  'formatColumns',
  'formatRows',
  'insertColumns',
  'insertRows',
  'insertHyperlinks',
  'deleteColumns',
  'deleteRows',
  'sort',
  'autoFilter',
  'pivotTables',
  'objects',
] as const;
export type ProtectedAction = (typeof PROTECTED_ACTIONS)[number];

/** Cells that a file lets anyone edit on its protected sheet, locked or not. They are saved with its kept part. */
export interface EditableRange extends AnchoredObject {
  readonly kind: 'editableRange';
}

/** What may be entered in some cells. A list is its first formula: a range, or text such as `="a,b,c"`. */
export interface Validation extends AnchoredObject {
  readonly kind: 'validation';
  readonly type: 'none' | 'list' | 'whole' | 'decimal' | 'date' | 'time' | 'textLength' | 'custom';
  /** `between` by default. */
  readonly operator?: RuleOperator;
  readonly allowsBlank?: boolean;
  readonly hidesDropdown?: boolean;
  /** What a wrong entry meets. With none, it is taken without a word. */
  readonly severity?: 'stop' | 'warning' | 'information';
  readonly errorTitle?: string;
  readonly error?: string;
  /** Whether the prompt shows when a cell is selected. */
  readonly showsPrompt?: boolean;
  readonly promptTitle?: string;
  readonly prompt?: string;
  /** Its XML in a file. Saving lays the fields above over it. */
  readonly source?: string;
}

/** A point on a colour scale, a data bar or an icon set. */
export interface Threshold {
  readonly type: 'min' | 'max' | 'num' | 'percent' | 'percentile' | 'formula' | 'autoMin' | 'autoMax';
  /** Which of the rule's formulas gives its value. */
  readonly formula?: number;
  /** A value must be above it, not just reach it. */
  readonly isExclusive?: boolean;
}

/** One icon of one of Excel's sets, counted from the lowest. */
export interface RuleIcon {
  readonly set: string;
  readonly index: number;
}

/** One rule that formats cells by their values. Types have Excel's names. */
export interface ConditionalFormat extends AnchoredObject {
  readonly kind: 'conditionalFormat';
  /**
   * `cellIs`, `top10`, `aboveAverage`, `duplicateValues`, `uniqueValues`, `colorScale`, `dataBar` or `iconSet`. Any
   * other, such as `expression` or `containsText`, holds where its first formula is true.
   */
  readonly type: string;
  /** Among the sheet's rules, the lowest goes first and wins. */
  readonly priority: number;
  readonly stopIfTrue?: boolean;
  readonly operator?: RuleOperator;
  /** Only the fields that the rule sets. */
  readonly style?: CellStyle;
  readonly top?: { readonly rank: number; readonly isPercent?: boolean; readonly isBottom?: boolean };
  readonly average?: { readonly isBelow?: boolean; readonly orEqual?: boolean; readonly deviations?: number };
  readonly thresholds?: readonly Threshold[];
  /** One for each threshold of a scale, or a bar's. */
  readonly colors?: readonly string[];
  /** `custom` has an icon from any set for each threshold. */
  readonly icons?: { readonly set: string; readonly isReversed?: boolean; readonly custom?: readonly RuleIcon[] };
  /** The lengths are fractions of the cell's width, 0 and 1 by default. */
  readonly bar?: { readonly shortest?: number; readonly longest?: number; readonly negativeColor?: string };
  /** Only the bar or the icon shows. */
  readonly hidesValue?: boolean;
  /**
   * Its XML in a file: the rule, its style, and the extension that a data bar has. It is saved with the current ranges,
   * formulas and priority, so drop it when anything else changes.
   */
  readonly source?: { readonly rule: string; readonly style?: string; readonly extension?: string };
}
