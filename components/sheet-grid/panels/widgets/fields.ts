import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { repeat } from 'lit/directives/repeat.js';
import type { Column } from '../../../../src/store/tables/table.js';
import type { GridStrings } from '../../strings.js';
import { button, icon } from './button.js';
import { ICONS } from './icons.js';

/** The object and the key under which a field keeps its value. */
export interface Binding<T> {
  get(): T;
  set(value: T): void;
}

export function bind<Values, Key extends keyof Values>(values: Values, key: Key): Binding<Values[Key]> {
  return { get: () => values[key], set: (value) => void (values[key] = value) };
}

/** Each choice is its value and its label. */
export type Choices<T> = readonly (readonly [T, string])[];

export function columnChoices(columns: readonly Column[]): Choices<string> {
  return columns.map(({ id, header }) => [id, header]);
}

export interface FieldOptions {
  readonly hint?: string;
  readonly placeholder?: string;
  /** The label names the field without being shown, as in a row of a list. */
  readonly isBare?: boolean;
}

export interface TextOptions extends FieldOptions {
  readonly type?: 'text' | 'search' | 'color' | 'password';
  readonly lines?: number;
  /** Long lines wrap. In a list of values they don't, since each line is one value. */
  readonly isProse?: boolean;
  /** A formula gets suggestions as it is typed. */
  readonly code?: 'formula' | 'pattern';
  readonly isRequired?: boolean;
}

const inputOf = ({ target }: Event): HTMLInputElement => target as HTMLInputElement;

function labelled(label: string, control: TemplateResult, { hint, isBare }: FieldOptions): TemplateResult {
  if (isBare) return control;
  return html`<div class="sp-field">
    <label class="sp-field"><span class="sp-caption">${label}</span>${control}</label>
    ${hint ? note(hint) : nothing}
  </div>`;
}

export function note(text: string): TemplateResult {
  return html`<p class="sp-hint">${text}</p>`;
}

export function textField(label: string, value: Binding<string>, options: TextOptions = {}): TemplateResult {
  const { type = 'text', lines, placeholder = '', code, isProse, isRequired = false } = options;
  const typed = (event: Event): void => value.set(inputOf(event).value);
  const className = code ? `sp-control sp-code sp-${code}-field` : 'sp-control';
  const control = lines
    ? html`<textarea
        class=${className}
        rows=${lines}
        wrap=${isProse ? 'soft' : 'off'}
        aria-label=${label}
        placeholder=${placeholder}
        ?required=${isRequired}
        .value=${live(value.get())}
        @input=${typed}
      ></textarea>`
    : html`<input
        class=${className}
        type=${type}
        autocomplete="off"
        spellcheck="false"
        aria-label=${label}
        placeholder=${placeholder}
        ?required=${isRequired}
        .value=${live(value.get())}
        @input=${typed}
      />`;
  return labelled(label, control, options);
}

export function selectField<T>(
  label: string,
  value: Binding<T>,
  choices: Choices<T>,
  options: FieldOptions = {},
): TemplateResult {
  const chosen = ({ target }: Event): void => value.set(choices[(target as HTMLSelectElement).selectedIndex][0]);
  const control = html`<select class="sp-control" aria-label=${label} @input=${chosen}>
    ${choices.map(([choice, text]) => html`<option .selected=${live(choice === value.get())}>${text}</option>`)}
  </select>`;
  return labelled(label, control, options);
}

/** `undefined` shows as partly checked. */
export function checkField(label: string, value: Binding<boolean | undefined>, detail?: string): TemplateResult {
  return html`<label class="sp-check">
    <input
      type="checkbox"
      .checked=${live(value.get() === true)}
      .indeterminate=${live(value.get() === undefined)}
      @input=${(event: Event) => value.set(inputOf(event).checked)}
    />
    <span class="sp-label">${label}</span>
    ${detail === undefined ? nothing : html`<span class="sp-detail">${detail}</span>`}
  </label>`;
}

/** Fields under one caption. */
export function fieldGroup(label: string, fields: unknown): TemplateResult {
  return html`<div class="sp-field" role="group" aria-label=${label}>
    <span class="sp-caption">${label}</span>${fields}
  </div>`;
}

/** Any number of the choices. The value lists them in the choices' order. */
export function checklistField(
  strings: GridStrings,
  label: string,
  value: Binding<string[]>,
  choices: Choices<string>,
): TemplateResult {
  const keys = choices.map(([key]) => key);
  const chosen = new Set(value.get());
  const checkbox = (own: string[]): Binding<boolean | undefined> => ({
    get: () => (own.every((key) => chosen.has(key)) ? true : own.some((key) => chosen.has(key)) ? undefined : false),
    set(isOn) {
      for (const key of own) chosen[isOn ? 'add' : 'delete'](key);
      value.set(keys.filter((key) => chosen.has(key)));
    },
  });
  const lines = choices.map(([key, text]) => checkField(text, checkbox([key])));
  return fieldGroup(
    label,
    html`<div class="sp-checklist">${checkField(strings.selectAll, checkbox(keys))}${lines}</div>`,
  );
}

export interface ListOptions<Item> {
  /** Changed in place. */
  readonly items: Item[];
  row(item: Item): unknown;
  readonly addLabel: string;
  /** The item to add, or `undefined` if there is none left. */
  next(): Item | undefined;
}

/** Rows of bare fields, which can be added and removed. */
export function listField<Item extends object>(
  strings: GridStrings,
  label: string,
  options: ListOptions<Item>,
): TemplateResult {
  const { items, row, addLabel, next } = options;
  const changed = ({ currentTarget }: Event): Element | null => {
    const list = (currentTarget as Element).closest('.sp-list');
    list?.dispatchEvent(new Event('input', { bubbles: true }));
    return list;
  };
  const add = (event: Event): void => {
    const item = next();
    if (item) items.push(item);
    changed(event)?.querySelector<HTMLElement>('.sp-row:last-of-type > .sp-control')?.focus();
  };
  const remove = (item: Item, event: Event): void => {
    items.splice(items.indexOf(item), 1);
    changed(event)?.querySelector<HTMLElement>('.sp-add')?.focus();
  };
  const line = (item: Item): TemplateResult =>
    html`<div class="sp-row">
      ${row(item)}${button(strings.remove, (event) => remove(item, event), { icon: ICONS.close })}
    </div>`;
  return fieldGroup(
    label,
    html`<div class="sp-list">
      ${repeat(items, (item) => item, line)}
      <button type="button" class="sp-button sp-add" aria-disabled=${!next() || nothing} @click=${add}>
        ${icon(ICONS.add)}${addLabel}
      </button>
    </div>`,
  );
}
