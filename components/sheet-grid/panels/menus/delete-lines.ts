import type { PanelContext } from '../panel-context.js';

/** Deletes whole rows or columns, given by their ascending positions, in one undo step. `nameOf` writes one in A1 notation. */
export async function deleteLines(
  { grid, screen }: PanelContext,
  label: string,
  positions: Iterable<number>,
  nameOf: (position: number) => string,
): Promise<void> {
  const runs: [first: number, last: number][] = [];
  for (const position of positions) {
    const run = runs.at(-1);
    if (run?.[1] === position - 1) run[1] = position;
    else runs.push([position, position]);
  }
  // From the end, so that no deletion moves what a later one names.
  const inputs = runs.reverse().map((run) => ({ sheet: screen.sheet.name, range: run.map(nameOf).join(':') }));
  const steps = inputs.map((input) => ({ tool: 'grid_delete_cells', input }));
  const result = await (steps.length === 1
    ? grid.controller.execute(steps[0].tool, steps[0].input, { label })
    : grid.controller.execute('grid_batch', { steps }, { label }));
  if (!result.ok) grid.notify(result);
}
