import { createGridController } from '../../../src/entries/core.js';
import { ok } from '../../controller/support.js';

/** A new sheet, with what a person does in it. */
export function blankSheet(options = {}) {
  const controller = createGridController(options);
  const run = async (tool, input) => ok(await controller.execute(`grid_${tool}`, input));
  const read = (range, more = {}) => ok(controller.readRange({ range, ...more }));
  return {
    controller,
    run,
    read,
    async type(cells) {
      for (const [range, text] of Object.entries(cells)) await run('enter_text', { range, text });
    },
    paste: (range, lines) => run('paste_range', { range, text: lines.join('\n') }),
    values: (range) => read(range).values.flat(),
    shown: (range) => read(range, { display: true }).values.flat(),
  };
}
