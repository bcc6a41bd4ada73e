import { html, nothing } from 'lit';
import type { OpResult } from '../../../../src/base/failure.js';
import type { ProfileAnswer } from '../../../../src/operations/analysis/profile.js';
import type { CountedValue } from '../../../../src/query/profile/profile.js';
import type { Column } from '../../../../src/store/tables/table.js';
import type { Value } from '../../../../src/values/scalar.js';
import type { PanelContext } from '../panel-context.js';
import { fieldGroup, note } from '../widgets/fields.js';
import type { Form } from '../widgets/forms.js';
import { Latest } from '../widgets/latest-answer.js';
import { choicesOf } from '../widgets/menu-item.js';
import { textOfValue, withVisibleSpaces } from '../widgets/value-text.js';
import { columnField, defaultScope, scopeField } from './common-fields.js';

const VALUES_SHOWN = 8;
const COUNTS = ['rows', 'blanks', 'distinct'];

function profileView(context: PanelContext, { rowCount, columns: [profile] }: ProfileAnswer): unknown {
  const { strings, screen } = context;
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
            <dd class="sp-detail">${context.count(count)}</dd>
          </div>`,
      )}
    </dl>`;
  const facts = choicesOf(strings.profileFacts).flatMap(([key, label]) => {
    const value = key === 'rows' ? rowCount : profile[key];
    return value === undefined
      ? []
      : html`<div>
          <dt class="sp-hint">${label}</dt>
          <dd>${COUNTS.includes(key) ? context.count(value as number) : textOf(value)}</dd>
        </div>`;
  });
  const findings = choicesOf(strings.profileFindings).map(([key, label]) => {
    const finding = profile[key];
    return finding ? fieldGroup(`${label}: ${context.count(finding.count)}`, bars(finding.top)) : nothing;
  });
  const { top, spellings } = profile;
  const alike = spellings?.top
    .slice(0, VALUES_SHOWN)
    .map((set) => html`<div>${set.map(([value]) => textOf(value)).join(' · ')}</div>`);
  return [
    html`<dl class="sp-facts">${facts}</dl>`,
    top.length > 0 ? fieldGroup(strings.commonestValues, bars(top)) : nothing,
    findings,
    spellings ? fieldGroup(`${strings.similarSpellings}: ${context.count(spellings.count)}`, alike) : nothing,
  ];
}

/** What a column holds. */
export function profileForm(context: PanelContext, { id }: Column): Form {
  const values = { column: id, scope: defaultScope(context) };
  const profile = new Latest<OpResult<ProfileAnswer>>();
  const load = (): Promise<OpResult<ProfileAnswer>> =>
    context.grid.controller.execute('grid_profile', { columns: [values.column], scope: values.scope });
  return {
    title: context.strings.profile,
    isWide: true,
    fields(refresh) {
      profile.ask(JSON.stringify(values), load, refresh);
      const result = profile.answer;
      const shown = result?.ok
        ? profileView(context, result.value)
        : note(result ? context.strings.refusal(result) : context.strings.loading);
      return [columnField(context, values), scopeField(context, values), shown];
    },
  };
}
