import * as v from 'valibot';
import { fail } from '../../base/failure.js';
import { defineAnswer } from '../define.js';
import { scope } from '../input/fields.js';
import { lazyBodies } from '../load-bodies.js';
import { EXPORT_FORMATS } from '../ports.js';

export const exportInput = v.strictObject({
  format: v.optional(v.picklist(EXPORT_FORMATS), 'csv'),
  scope: v.optional(scope, 'all'),
});

export const exportFile = defineAnswer({
  name: 'exportFile',
  kind: 'read',
  description: 'Gives the person a file to download. You get no data from it.',
  guide:
    'With no table and scope "all", xlsx has every sheet with its formulas, and csv and tsv every value of one sheet. Otherwise, and always in json, the file has the records of one table. Private cells are left out.',
  input: exportInput,
  effects: ['grid.export'],
  takesTable: true,
  needs: 'writeFile',
  isNotable: true,
  prepare: async (input, context) => {
    const request = lazyBodies.get().exportRequest(input, context);
    return context.isDryRun ? undefined : context.ports.writeFile?.(request);
  },
  run(_input, { ports }, file) {
    if (!file || !ports.download) fail('unsupported', 'There is nobody here to hand a file to.');
    ports.download(file, file.name);
    return { downloaded: file.name };
  },
});
