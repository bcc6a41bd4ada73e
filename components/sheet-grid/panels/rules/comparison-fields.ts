import { nothing } from 'lit';
import type { RuleValue } from '../../../../src/operations/rules/inputs.js';
import { takesTwoValues } from '../../../../src/rules/comparison.js';
import type { RuleOperator } from '../../../../src/store/looks/rules.js';
import type { GridStrings } from '../../strings.js';
import { bind, selectField, textField } from '../widgets/fields.js';
import { choicesOf } from '../widgets/menu-item.js';

/** A rule's value as a person would type it. */
export function typedValue(value: RuleValue | undefined, locale: string): string {
  return typeof value === 'number'
    ? value.toLocaleString(locale, { useGrouping: false, maximumSignificantDigits: 17 })
    : String(value ?? '');
}

/** An operator with its one or two values, as a form holds them. */
export class ComparisonFields {
  operator: RuleOperator;
  first: string;
  second: string;

  constructor(operator: RuleOperator, values: readonly RuleValue[] = [], locale = 'en') {
    const typed = (at: number): string => typedValue(values.at(at), locale);
    [this.operator, this.first, this.second] = [operator, typed(0), typed(1)];
  }

  get input(): { operator: RuleOperator; values: string[] } {
    const { operator, first, second } = this;
    return { operator, values: takesTwoValues(operator) ? [first, second] : [first] };
  }

  render(strings: GridStrings): unknown {
    return [
      selectField(
        strings.ruleOperator,
        bind<ComparisonFields, 'operator'>(this, 'operator'),
        choicesOf(strings.ruleOperators),
      ),
      textField(strings.ruleValue, bind<ComparisonFields, 'first'>(this, 'first'), { isRequired: true }),
      takesTwoValues(this.operator)
        ? textField(strings.ruleSecondValue, bind<ComparisonFields, 'second'>(this, 'second'), { isRequired: true })
        : nothing,
    ];
  }
}
