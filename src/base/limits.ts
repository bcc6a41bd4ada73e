import { fail } from './failure.js';

/** Every limit of the product. Past one, a call answers `limit_exceeded` and changes nothing. */
export const LIMITS = {
  rowsInSheet: 10_000_000,
  rowsEverInSheet: 60_000_000,
  columnsInSheet: 16_384,
  cellsInSheet: 200_000_000,
  charactersInCell: 1_000_000,
  charactersInFormula: 8_192,
  nestingDepth: 64,
  charactersInPattern: 1_000,
  charactersInSearch: 8_192,
  charactersInReplacement: 100_000_000,
  itemsInList: 16_384,
  stepsInFormula: 200_000_000,
  stepsInExpression: 1_500_000_000,
  stepsInCalculation: 20_000_000_000,
  charactersInCalculation: 1_000_000_000,
  cellsInArray: 10_000_000,
  nestedLambdaCalls: 1_024,
  bytesInFile: 2 ** 30,
  cellsInWrite: 250_000,
  cellsInFormatChange: 20_000_000,
  cellsInCopy: 2_000_000,
  notesInPaste: 10_000,
  cellsInRangeRead: 65_536,
  cellsInQueryResult: 20_000_000,
  columnsInSplit: 100,
  columnsInPivot: 1_000,
  cellsInPivot: 10_000_000,
  inputsInAiColumn: 100_000,
  charactersInStatement: 1_000_000,
  rowsInDatabaseCall: 10_000,
  groupsInDatabaseView: 10_000,
  cellsInWhatIf: 1_000,
  secondsInGoalSeek: 10,
  charactersInScript: 1_000_000,
  secondsInScript: 10,
  bytesInScript: 256 * 2 ** 20,
  cellsInScriptRead: 1_000_000,
  bytesInToolResult: 16_000,
  bytesInBridgeCall: 8 * 2 ** 20,
  bytesInHistory: 256 * 2 ** 20,
} as const;

export type LimitName = keyof typeof LIMITS;

/** What a limit counts, in words: "rows in one sheet". */
export function describeLimit(limit: LimitName): string {
  if (limit === 'nestingDepth') return 'levels of nesting in a formula or a condition';
  if (limit === 'itemsInList') return 'columns, conditions or other settings in one list';
  if (limit === 'charactersInReplacement') return 'characters that one replacement adds to a sheet';
  if (limit === 'rowsEverInSheet') return 'rows in one sheet, with all that were deleted';
  if (limit === 'inputsInAiColumn') return 'distinct inputs in one AI column';
  const words = limit.replace(/In([A-Z])/, ' in one $1').replace(/(?<=[a-z])[A-Z]/g, ' $&');
  return words.toLowerCase();
}

/** Refuses an amount that is past a limit. `advice` says what to do instead. */
export function checkLimit(limit: LimitName, amount: number, advice = ''): void {
  const max = LIMITS[limit];
  if (amount <= max) return;
  const figures = `${amount.toLocaleString('en')} is past the limit of ${max.toLocaleString('en')}`;
  fail('limit_exceeded', `${figures} ${describeLimit(limit)}. ${advice}`.trim(), { limit, max, amount });
}
