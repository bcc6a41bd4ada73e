import * as v from 'valibot';
import { downloaded } from '../../base/loading.js';
import { defineWrite } from '../define.js';
import { canRunScripts } from './support.js';

export const runScript = defineWrite({
  name: 'runScript',
  kind: 'write',
  isSupported: canRunScripts,
  description:
    "Run JavaScript, for a job that needs loops: an async function's body, whose result comes back. " +
    "const rows = await grid.getValues('Data!A2:C99') is a 2-D array: blanks are null, dates ISO text. " +
    "await grid.setValues('E2', rows) writes one from that cell; null clears. setFormulas also takes '=…'. " +
    "(await grid.execute('grid_query', {…})).value runs any tool. After any error nothing has changed.",
  guide:
    'grid.getFormulas reads formulas in place of results. console.log comes back as logs. There is no Intl, timer or network.',
  input: v.strictObject({ code: v.string() }),
  async prepare({ code }, context) {
    const { runOnGrid } = await downloaded('The code for scripts', import('./grid-calls.js'));
    return runOnGrid(code, context);
  },
  run(_, { versions }, outcome) {
    versions.merge();
    return outcome;
  },
});
