import { html, nothing } from 'lit';
import type { OpResult } from '../../../../src/base/failure.js';
import type { ProfileAnswer } from '../../../../src/operations/analysis/profile.js';
import type { CountedValue } from '../../../../src/query/profile/profile.js';
import type { Column } from '../../../../src/store/workbook.js';
import type { Value } from '../../../../src/values/scalar.js';
import { fieldGroup, note } from '../kit/fields.js';
import type { Form } from '../kit/forms.js';
import { Latest } from '../kit/latest.js';
import { choicesOf } from '../kit/menu-item.js';
import type { Shell } from '../kit/shell.js';
import { textOfValue, withVisibleSpaces } from '../kit/value-text.js';
import { columnField, defaultScope, scopeField } from './shared.js';

const VALUES_SHOWN = 8;
const COUNTS = ['rows', 'blanks', 'distinct'];

function profileView(shell: Shell, { rowCount, columns: [profile] }: ProfileAnswer): unknown {
  const { strings, screen } = shell;
  const textOf = (value: Value): string =>
    typeof value === 'number'
      ? value.toLocaleString(screen.locale, {
          useGrouping: 'min2',
          maximumSignificantDigits: Math.abs(value) < 1 ? 4 : undefined,
        })
      : withVisibleSpaces(textOfValue(value)) || strings.blank;
  const bars = (values: readonly CountedValue[]): unknown =>
    html`<dl class="sp-bars">
      ${values.slice(0, VALUES_SHOWN).map(
        ([value, count]) =>
          html`<div .style=${`--_share: ${(count / values[0][1]) * 100}%`}>
            <dt class="sp-label">${textOf(value)}</dt>
            <dd class="sp-detail">${shell.count(count)}</dd>
          </div>`,
      )}
    </dl>`;
  const facts = choicesOf(strings.profileFacts).flatMap(([key, label]) => {
    const value = key === 'rows' ? rowCount : profile[key];
    return value === undefined
      ? []
      : html`<div>
          <dt class="sp-hint">${label}</dt>
          <dd>${COUNTS.includes(key) ? shell.count(value as number) : textOf(value)}</dd>
        </div>`;
  });
  const findings = choicesOf(strings.profileFindings).map(([key, label]) => {
    const finding = profile[key];
    return finding ? fieldGroup(`${label}: ${shell.count(finding.count)}`, bars(finding.top)) : nothing;
  });
  const { top, spellings } = profile;
  const alike = spellings?.top
    .slice(0, VALUES_SHOWN)
    .map((set) => html`<div>${set.map(([value]) => textOf(value)).join(' · ')}</div>`);
  return [
    html`<dl class="sp-facts">${facts}</dl>`,
    top.length > 0 ? fieldGroup(strings.commonestValues, bars(top)) : nothing,
    findings,
    spellings ? fieldGroup(`${strings.similarSpellings}: ${shell.count(spellings.count)}`, alike) : nothing,
  ];
}

/** What a column holds. */
export function profileForm(shell: Shell, { id }: Column): Form {
  const values = { column: id, scope: defaultScope(shell) };
  const profile = new Latest<OpResult<ProfileAnswer>>();
  const load = (): Promise<OpResult<ProfileAnswer>> =>
    shell.grid.controller.execute('grid_profile', { columns: [values.column], scope: values.scope });
  return {
    title: shell.strings.profile,
    isWide: true,
    fields(refresh) {
      profile.ask(JSON.stringify(values), load, refresh);
      const result = profile.answer;
      const shown = result?.ok ? profileView(shell, result.value) : note(result?.message ?? shell.strings.loading);
      return [columnField(shell, values), scopeField(shell, values), shown];
    },
  };
}
