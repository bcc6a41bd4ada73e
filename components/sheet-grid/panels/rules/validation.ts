import { nothing } from 'lit';
import type { ValidationInput } from '../../../../src/operations/rules/inputs.js';
import type { PanelContext } from '../panel-context.js';
import { bind, checkField, selectField, textField } from '../widgets/fields.js';
import type { Form } from '../widgets/forms.js';
import { choicesOf } from '../widgets/menu-item.js';
import { ComparisonFields } from './comparison-fields.js';

/** Validates the selection or, given the active cell's rule, changes that on all its cells. */
export function validationForm(context: PanelContext, rule: ValidationInput = {}): Form<{ cellsFailing?: string[] }> {
  const { strings } = context;
  const {
    range = '',
    type = 'list',
    formula = '',
    severity = 'stop',
    error = '',
    prompt = '',
    errorTitle,
    promptTitle,
  } = rule;
  const kind: keyof typeof strings.validationKinds = type === 'list' && formula ? 'source' : type;
  const comparison = new ComparisonFields(rule.operator ?? 'between', rule.values, context.screen.locale);
  const values = { range, kind, formula, severity, error, prompt, lines: rule.options?.join('\n') ?? '' };
  const flags: { dropdown?: boolean } = { dropdown: rule.dropdown !== false };

  const condition = (): ValidationInput => {
    const { kind: chosen } = values;
    const options = values.lines.split('\n').flatMap((line) => line.trim() || []);
    if (chosen === 'list') return { type: 'list', options, ...flags };
    if (chosen === 'source') return { type: 'list', formula: values.formula, ...flags };
    if (chosen === 'custom') return { type: chosen, formula: values.formula };
    return chosen === 'none' ? { type: chosen } : { type: chosen, ...comparison.input };
  };
  const conditionFields = (): unknown => {
    const dropdown = checkField(strings.validationDropdown, bind(flags, 'dropdown'));
    const formulaField = (label: string, placeholder: string): unknown =>
      textField(label, bind(values, 'formula'), {
        code: 'formula',
        isRequired: true,
        placeholder,
        hint: strings.ruleFormulaHint,
      });
    if (values.kind === 'list')
      return [textField(strings.validationOptions, bind(values, 'lines'), { lines: 4, isRequired: true }), dropdown];
    if (values.kind === 'source') return [formulaField(strings.validationSource, '=Lists!$A$2:$A$20'), dropdown];
    if (values.kind === 'custom') return formulaField(strings.ruleFormula, '=COUNTIF(A:A,A2)=1');
    return values.kind === 'none' ? nothing : comparison.render(strings);
  };
  const call = (input: ValidationInput) =>
    ['grid_set_validation', { range: values.range || undefined, ...input }] as const;

  return {
    title: strings.validation,
    fields: () => [
      selectField(strings.ruleKind, bind(values, 'kind'), choicesOf(strings.validationKinds)),
      conditionFields(),
      selectField(strings.validationSeverity, bind(values, 'severity'), choicesOf(strings.validationSeverities)),
      textField(strings.validationError, bind(values, 'error')),
      textField(strings.validationPrompt, bind(values, 'prompt')),
      textField(strings.ruleRange, bind(values, 'range'), { hint: strings.ruleRangeHint }),
    ],
    call: () =>
      call({
        ...condition(),
        severity: values.severity,
        error: values.error,
        prompt: values.prompt,
        errorTitle,
        promptTitle,
      }),
    other: { label: strings.remove, call: () => call({ clear: true }) },
    report: ({ cellsFailing }) => (cellsFailing ? strings.validationFailing(cellsFailing) : ''),
  };
}
