import { html, nothing } from 'lit';
import { fail, unwrap, type OpResult } from '../../../../src/base/failure.js';
import type { Where } from '../../../../src/query/view/view-types.js';
import type { Column } from '../../../../src/store/tables/table.js';
import { foldCase } from '../../../../src/values/compare.js';
import type { Value } from '../../../../src/values/scalar.js';
import type { PanelContext } from '../panel-context.js';
import { checkField, fieldGroup, note, textField, type Binding } from '../widgets/fields.js';
import { Latest } from '../widgets/latest-answer.js';
import { withVisibleSpaces } from '../widgets/value-text.js';
import type { ValueChoice } from './column-filter.js';
import type { ValueList as Listing } from '../../../../src/operations/analysis/value-list.js';

const VALUES_SHOWN = 200;
/** Past this many distinct texts, the commonest are listed: more useful than the first in the alphabet, and faster. */
const MOST_TEXTS_IN_ORDER = 20_000;

const keyOf = (value: Value): string => foldCase(JSON.stringify(value));

/** A column's distinct values with a checkbox each, and a search. While searching, only matches can pass, as in Excel. */
export class ValueChecklist {
  readonly #context: PanelContext;
  readonly #query: object;
  readonly #listed: Map<string, Value>;
  readonly #result = new Latest<OpResult<Listing>>();
  #isOnly: boolean;
  #search = '';

  /** `where` is the rest of the filter, so that the list holds only values that can be shown. */
  constructor(context: PanelContext, { id, values }: Column, where: Where | null, { isOnly, listed }: ValueChoice) {
    this.#context = context;
    const order = values.dictionary.values.length > MOST_TEXTS_IN_ORDER ? 'count' : 'value';
    this.#query = { ...context.target()('grid_list_values'), column: id, where: where ?? undefined, order };
    this.#isOnly = isOnly;
    this.#listed = new Map(listed.map((value) => [keyOf(value), value]));
  }

  async choice(): Promise<ValueChoice> {
    if (this.#search === '') return { isOnly: this.#isOnly, listed: [...this.#listed.values()] };
    const { values, truncated } = unwrap(await this.#fetch(Number.MAX_SAFE_INTEGER));
    // A database cuts a long list, and a filter made from part of it would hide rows that match.
    if (truncated) fail('limit_exceeded', this.#context.strings.tooManyValues);
    return { isOnly: true, listed: values.map(({ value }) => value).filter((value) => this.#passes(value)) };
  }

  render(refresh: () => void): unknown {
    const context = this.#context;
    const { strings } = context;
    this.#result.ask(this.#search, () => this.#fetch(VALUES_SHOWN), refresh);
    const { answer } = this.#result;
    const { values = [], total = 0, truncated = false } = this.#listing ?? {};
    const search: Binding<string> = { get: () => this.#search, set: (text) => this.#searchFor(text) };
    const lines = values.map(({ value, text, count }) =>
      checkField(withVisibleSpaces(text) || strings.blank, this.#checkbox(value), context.count(count)),
    );
    return fieldGroup(
      strings.values,
      html`${textField(strings.searchValues, search, { type: 'search', placeholder: strings.searchValues, isBare: true })}
        <div class="sp-checklist sp-values">
          ${values.length > 0 ? checkField(strings.selectAll, this.#allCheckbox()) : this.#listing ? note(strings.noValues) : nothing}
          ${lines}${truncated ? note(strings.moreValues(values.length, total)) : nothing}
          ${answer?.ok === false ? note(strings.refusal(answer)) : nothing}
        </div>`,
    );
  }

  get #listing(): Listing | undefined {
    const { answer } = this.#result;
    return answer?.ok ? answer.value : undefined;
  }

  /** A new search starts with all its matches checked, unless some values were already left out one by one. */
  #searchFor(text: string): void {
    if (this.#search === '' && this.#isOnly && this.#listed.size === 0) this.#isOnly = false;
    this.#search = text;
  }

  #fetch(limit: number): Promise<OpResult<Listing>> {
    return this.#context.grid.controller.execute<Listing>('grid_list_values', {
      ...this.#query,
      search: this.#search,
      limit,
    });
  }

  #passes(value: Value): boolean {
    return this.#listed.has(keyOf(value)) === this.#isOnly;
  }

  #checkbox(value: Value): Binding<boolean | undefined> {
    return {
      get: () => this.#passes(value),
      set: (isOn) =>
        void (isOn === this.#isOnly ? this.#listed.set(keyOf(value), value) : this.#listed.delete(keyOf(value))),
    };
  }

  #allCheckbox(): Binding<boolean | undefined> {
    const states = new Set(this.#listing?.values.map(({ value }) => this.#passes(value)));
    if (this.#listing?.truncated && this.#listed.size > 0) states.add(true).add(false);
    return {
      get: () => (states.size > 1 ? undefined : states.has(true)),
      set: (isOn) => {
        this.#isOnly = !isOn;
        this.#listed.clear();
      },
    };
  }
}
