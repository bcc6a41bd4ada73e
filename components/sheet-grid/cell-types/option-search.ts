import { toOpError } from '../../../src/base/failure.js';
import { searchOptions } from '../../../src/controller/search-options.js';
import type { Column } from '../../../src/store/tables/table.js';
import type { CellChoices, Grid } from '../grid.js';

/** How long typing has to pause before the server is asked. */
const SEARCH_DELAY = 150;

interface Search {
  readonly labels: Column['labels'];
  readonly text: string;
  readonly cancellation: AbortController;
  choices: CellChoices;
}

/** Offers in the editor what a server finds for the typed text. */
export class OptionSearch {
  #latest?: Search;

  constructor(private readonly grid: Grid) {}

  /** Ends a search whose editor has closed. */
  follow(): void {
    if (this.grid.editor.state) return;
    this.#latest?.cancellation.abort();
    this.#latest = undefined;
  }

  get choices(): CellChoices | undefined {
    const { editor, strings } = this.grid;
    const { column, text: entry = '' } = editor.state ?? {};
    if (!column?.searchOptions || editor.isFormula) return undefined;
    const text = entry === editor.activeText ? '' : entry;
    const earlier = this.#latest?.labels === column.labels ? this.#latest : undefined;
    if (earlier?.text === text) return earlier.choices;
    this.#latest?.cancellation.abort();
    // What was found for the last text stays in sight, but Enter doesn't take it.
    const options = earlier?.choices.options ?? [];
    const choices = { options, isFound: true, isOpen: true, status: strings.searchingOptions };
    const search = (this.#latest = { labels: column.labels, text, choices, cancellation: new AbortController() });
    setTimeout(() => void this.#run(column, search), earlier ? SEARCH_DELAY : 0);
    return choices;
  }

  async #run(column: Column, search: Search): Promise<void> {
    const { editor, strings } = this.grid;
    const { signal } = search.cancellation;
    if (signal.aborted) return;
    search.choices = await searchOptions(column, search.text, { signal }).then(
      (found) => ({
        options: found.map(({ label }) => label),
        isFound: true,
        status: found.length === 0 ? strings.noOptions : undefined,
      }),
      (thrown: unknown) => ({ options: [], status: toOpError(thrown).message }),
    );
    if (this.#latest === search) editor.refreshChoices();
  }
}
