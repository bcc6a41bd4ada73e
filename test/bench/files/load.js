// Loads one CSV file in a process of its own, so that the peak of memory is that of the load. Prints what it measured.
import { openAsBlob, readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { importBuilt } from '../lib/built.js';
import { valueOf } from '../lib/check.js';

const [contender, path] = process.argv.slice(2);

/** Each prepares off the clock, and gives the load. That gives the way to count rows and total `qty`. */
const LOADERS = {
  async 'agent-sheet'() {
    const [{ createGridController }, { importFile }] = await Promise.all(
      ['core', 'files'].map((entry) => importBuilt(`agent-sheet/${entry}`)),
    );
    const [controller, file] = [createGridController(), await openAsBlob(path)];
    return async () => {
      valueOf(await importFile(controller, file));
      const aggregate = [
        { fn: 'count', as: 'rows' },
        { fn: 'sum', column: 'qty', as: 'qty' },
      ];
      return () => valueOf(controller.query({ aggregate })).rows[0];
    };
  },
  // Its fastest way: the text is in memory before the clock starts, and rows are arrays of untyped text.
  papaparse() {
    const text = readFileSync(path, 'utf8');
    return () => {
      const { data } = Papa.parse(text);
      return () => {
        const [qty, rows] = [data[0].indexOf('qty'), data.slice(1, -1)];
        return [rows.length, rows.reduce((sum, row) => sum + Number(row[qty]), 0)];
      };
    };
  },
};

const load = await LOADERS[contender]();
const start = performance.now();
const count = await load();
const [ms, megabytes] = [performance.now() - start, process.resourceUsage().maxRSS / 1024];
console.log(JSON.stringify({ ms, megabytes, totals: count() }));
