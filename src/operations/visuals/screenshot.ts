import * as v from 'valibot';
import { fail } from '../../base/failure.js';
import { locateRange } from '../cells/blocks.js';
import { defineAnswer } from '../define.js';

export const screenshot = defineAnswer({
  name: 'screenshot',
  kind: 'read',
  description: 'See a range as a picture, with its formats and charts. Or see one chart, by its id.',
  guide:
    'The default is the used cells. Rows are in stored order, with no view. Use it to check looks, and read values with other tools. Call it on its own, not in a batch or a script.',
  input: v.strictObject({ range: v.optional(v.string()), chart: v.optional(v.string()) }),
  needs: 'screenshot',
  isNotable: true,
  async prepare({ range, chart }, context) {
    const { workbook, sheet, isRedacted, ports } = context;
    const located = range === undefined ? { sheet } : locateRange(context, range);
    return ports.screenshot?.({ workbook, chart, isRedacted, ...located });
  },
  run: (_input, _context, taken) => taken ?? fail('unsupported', 'There is no grid here to draw it.'),
});
