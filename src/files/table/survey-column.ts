import { newSurvey, tally, type Survey } from '../../values/reading/survey.js';
import { blocksOfCells, type RecordSlots, type SpelledColumn } from './spelled-column.js';

const DISTINCT_PER_PAUSE = 2048;

/** Looks at each distinct value once, and stops as soon as most cells are known to be words. */
export async function surveyColumn(
  column: SpelledColumn,
  records: RecordSlots,
  pause: () => Promise<void>,
): Promise<Survey> {
  const { vector, plain } = column;
  const { values } = vector.dictionary;
  const cellsWith = new Uint32Array(values.length);
  for (const [, { codes }] of blocksOfCells(vector, records)) {
    if (codes) for (let i = 0; i < codes.length; i++) cellsWith[codes[i]]++;
    await pause();
  }
  const survey = newSurvey();
  survey.numbers.count = plain.count;
  survey.numbers.only[0] = plain.pointOnly;
  survey.numbers.twoWays = plain.twoWaysExample;
  survey.hasPaddedDecimals = plain.paddedExample !== undefined;
  for (let code = 0; code < values.length && survey.words <= records.rowCount / 2; code++) {
    const text = values[code];
    if (typeof text === 'string' && cellsWith[code] > 0) tally(survey, text, cellsWith[code]);
    if (code % DISTINCT_PER_PAUSE === 0) await pause();
  }
  return survey;
}
