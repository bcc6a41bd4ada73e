import { defineWrite } from '../define.js';
import { aiColumnInput } from './input.js';
import { lazyBodies } from '../load-bodies.js';

export const aiColumn = defineWrite({
  name: 'aiColumn',
  takesTable: true,
  kind: 'write',
  effects: ['grid.set_cell'],
  needs: 'model',
  actsAsAgent: 'AI column',
  isNotable: true,
  description:
    'Fill a column by asking a model about other columns, row by row: classify, extract, translate. Use a formula where one would do.',
  guide: [
    'Example: {prompt:"Is this review positive?",columns:["review"],into:"Mood",options:["positive","negative"]}.',
    'into is a new header or an existing column. Only blank cells are filled unless overwrite is true, so the same call resumes a run that was stopped. The person is told the number of requests, and asked first.',
  ].join('\n'),
  input: aiColumnInput,
  prepare: (input, context) => lazyBodies.get().askForAnswers(input, context),
  run: (input, context, asked) => lazyBodies.get().fillWithAnswers(input, context, asked),
});
