// Gives cells the labels that weren't known when their values came. It loads only for a column with labels.

import * as v from 'valibot';
import { defineWrite } from '../operations/define.js';
import { relabel } from '../operations/host/relabel.js';
import { tablesOf } from '../store/tables/table.js';
import type { Labels } from '../values/labels.js';
import { callNow } from './pipeline/run.js';
import { searchOptions } from './search-options.js';
import type { GridState } from './state.js';

/** They may have to fit in an address. */
const VALUES_IN_REQUEST = 100;

/** By column, the values that the server has been asked about, so that one which it doesn't know is asked about once. */
const asked = new WeakMap<Labels, Set<unknown>>();

function rewriteCells(state: GridState, labels: Labels): void {
  const operation = defineWrite({
    name: 'relabel',
    kind: 'write',
    input: v.strictObject({}),
    run(_, { workbook, edit }) {
      for (const table of workbook.sheets.flatMap(tablesOf))
        for (const column of table.columns) if (column.labels === labels) relabel(edit, table, column, labels);
      labels.mayBeStale = false;
      return undefined;
    },
  });
  callNow(state, operation, {}, { source: { kind: 'system' }, isHostUpdate: true });
}

export async function refreshLabels(state: GridState, labels: Labels): Promise<void> {
  // Reading every cell also finds the values that have no label.
  rewriteCells(state, labels);
  const columns = state.committed.workbook.sheets.flatMap(tablesOf).flatMap((table) => table.columns);
  const column = columns.find((other) => other.labels === labels && other.searchOptions);
  const known = asked.get(labels) ?? new Set();
  const wanted = [...labels.unlabelled.values()].filter((value) => !known.has(value));
  if (!column || wanted.length === 0) return;
  asked.set(labels, known);
  for (const value of wanted) known.add(value);
  try {
    for (let at = 0; at < wanted.length; at += VALUES_IN_REQUEST) {
      const values = wanted.slice(at, at + VALUES_IN_REQUEST).filter((value) => labels.unlabelled.has(String(value)));
      if (values.length > 0) await searchOptions(column, '', { values });
    }
  } catch (error) {
    console.error(error);
    for (const value of wanted) known.delete(value);
  }
  rewriteCells(state, labels);
  // After a failure, the next change of data asks again.
  labels.mayBeStale ||= !known.has(wanted[0]);
}
