import { fail } from '../base/failure.js';
import type { Field } from '../store/workbook.js';
import { isOption, type Option, type OptionSearch } from '../values/labels.js';
import { quote } from '../values/names.js';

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
