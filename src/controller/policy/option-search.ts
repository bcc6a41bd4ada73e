// Asking a host's server for a column's options.

import { fail } from '../../base/failure.js';
import { StillLoading } from '../../base/loading.js';
import type { Field } from '../../store/workbook.js';
import { isOption, type Labels, type Option, type OptionSearch } from '../../values/labels.js';
import { quote } from '../../values/names.js';

/** For how long after the last search a label that wasn't found counts as missing. */
const MISSING_MS = 5000;

const searches = new WeakMap<Labels, { readonly texts: Set<string>; readonly at: number }>();

/** The options that the server has for a text, as they are shown. They are valid entries from then on. */
export async function searchOptions(
  { id, labels, searchOptions: search }: Field,
  ...request: Parameters<OptionSearch>
): Promise<Option[]> {
  try {
    const found = (await search?.(...request)) ?? [];
    if (!found.every(isOption)) throw new Error('Expected a list of { value, label }.');
    return found.map((option) => labels?.learn(option) ?? option);
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    return fail('internal', `The options of column ${quote(id)} could not be searched. ${cause}`);
  }
}

/** Has the call wait while the server is asked for a label, unless it just has been. */
export function awaitSearch(field: Field, labels: Labels, text: string): void {
  const latest = searches.get(labels);
  const texts = latest && Date.now() - latest.at < MISSING_MS ? latest.texts : new Set<string>();
  if (texts.has(text)) return;
  const searched = searchOptions(field, text, {}).then(() =>
    searches.set(labels, { texts: texts.add(text), at: Date.now() }),
  );
  throw new StillLoading(`The option ${quote(text)}`, searched);
}
