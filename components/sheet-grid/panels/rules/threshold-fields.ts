import { html, nothing } from 'lit';
import type { ConditionalFormatInput } from '../../../../src/operations/rules/inputs.js';
import { defaultThresholds, takesValue } from '../../../../src/operations/rules/thresholds.js';
import type { GridStrings } from '../../strings.js';
import { bind, fieldGroup, selectField, textField } from '../widgets/fields.js';
import { choicesOf } from '../widgets/menu-item.js';
import { typedValue } from './comparison-fields.js';

type Given = NonNullable<ConditionalFormatInput['thresholds']>[number];
type Kind = 'scale' | 'bar' | 'icons';

interface TypedThreshold {
  type: Given['type'];
  value: string;
  exclusive: boolean;
}

/** The thresholds of a scale, a bar or an icon set, as a form holds them. Each kind and number of them keeps its own. */
export class ThresholdFields {
  readonly #lists = new Map<string, TypedThreshold[]>();

  constructor(
    private readonly rule: ConditionalFormatInput,
    private readonly locale: string,
  ) {}

  inputOf(kind: Kind, count: number): Given[] {
    return this.#listOf(kind, count).map(({ type, value, exclusive }) =>
      takesValue(type) ? { type, value: value.trim() || undefined, exclusive } : { type },
    );
  }

  /** One line for each label. An icon set's first threshold has none, since its icon takes all that is below the second. */
  render(strings: GridStrings, kind: Kind, labels: readonly (string | undefined)[]): unknown {
    return this.#listOf(kind, labels.length).map((threshold, at) => {
      const label = labels[at];
      if (label === undefined) return nothing;
      const end = kind === 'icons' ? undefined : at === 0 ? 'min' : at === labels.length - 1 ? 'max' : undefined;
      const isOffered = (type: Given['type']): boolean =>
        takesValue(type) ||
        type === threshold.type ||
        type === end ||
        (kind === 'bar' && type.toLowerCase() === `auto${end}`);
      const types = choicesOf(strings.thresholdTypes).filter(([type]) => isOffered(type));
      const { thresholdPart } = strings;
      return fieldGroup(
        label,
        html`<div class="sp-row">
          ${
            kind === 'icons'
              ? selectField(
                  thresholdPart(label, strings.ruleOperator),
                  bind(threshold, 'exclusive'),
                  [
                    [false, strings.ruleOperators.greaterThanOrEqual],
                    [true, strings.ruleOperators.greaterThan],
                  ],
                  { isBare: true },
                )
              : nothing
          }
          ${selectField(thresholdPart(label, strings.ruleKind), bind(threshold, 'type'), types, { isBare: true })}
          ${takesValue(threshold.type) ? textField(thresholdPart(label, strings.ruleValue), bind(threshold, 'value'), { isBare: true, isRequired: true }) : nothing}
        </div>`,
      );
    });
  }

  #listOf(kind: Kind, count: number): TypedThreshold[] {
    const { type, thresholds } = this.rule;
    const key = `${kind} ${count}`;
    const list =
      this.#lists.get(key) ??
      (type === kind && thresholds?.length === count ? thresholds : defaultThresholds(kind, count)).map((given) => ({
        type: given.type,
        value: typedValue(given.value, this.locale),
        exclusive: given.exclusive === true,
      }));
    this.#lists.set(key, list);
    return list;
  }
}
