import { StillLoading, downloaded } from '../../base/loading.js';
import type { Field } from '../../store/workbook.js';
import type { Labels } from '../../values/labels.js';
import { quote } from '../../values/names.js';

/** For how long after the last search a label that wasn't found counts as missing. */
const MISSING_MS = 5000;

const searches = new WeakMap<Labels, { readonly texts: Set<string>; readonly at: number }>();

/** Has the call wait while the server is asked for a label, unless it just has been. */
export function awaitSearch(field: Field, labels: Labels, text: string): void {
  const latest = searches.get(labels);
  const texts = latest && Date.now() - latest.at < MISSING_MS ? latest.texts : new Set<string>();
  if (texts.has(text)) return;
  const searched = downloaded('The search for options', import('../search-options.js'))
    .then(({ searchOptions }) => searchOptions(field, text, {}))
    .then(() => searches.set(labels, { texts: texts.add(text), at: Date.now() }));
  throw new StillLoading(`The option ${quote(text)}`, searched);
}
