import { html, nothing } from 'lit';
import { isSameData } from '../../../../src/base/same.js';
import type { ConditionalFormatInput } from '../../../../src/operations/rules/inputs.js';
import { conditionalFormatAsInput } from '../../../../src/operations/rules/list-rules.js';
import { objectsOf } from '../../../../src/store/looks/objects.js';
import type { GridStrings } from '../../strings.js';
import { styled } from '../../styled.js';
import type { PanelContext } from '../panel-context.js';
import { button } from '../widgets/button.js';
import { bind, checkField, note, selectField, textField } from '../widgets/fields.js';
import type { Form } from '../widgets/forms.js';
import { ICONS } from '../widgets/icons.js';
import { choicesOf } from '../widgets/menu-item.js';
import { optionalColorField } from '../widgets/optional-color.js';
import { ComparisonFields } from './comparison-fields.js';
import { ThresholdFields } from './threshold-fields.js';

type Input = ConditionalFormatInput;

const NEW_RULE: Input = { type: 'cell', operator: 'greaterThan', background: '#ffe9a8' };
const GRADED: readonly Input['type'][] = ['scale', 'bar', 'icons'];

/** Adds a rule or, given one, changes it. */
export function conditionalFormatForm(context: PanelContext, rule: Input = NEW_RULE): Form {
  const { strings } = context;
  const { id, range = '', type = 'cell', text = '', formula = '', icons = '3TrafficLights1', colors = [] } = rule;
  const scale = type === 'scale' ? colors : ['#f8b4b4', '#fff3c4', '#a7e0b8'];
  const comparison = new ComparisonFields(rule.operator ?? 'greaterThan', rule.values, context.screen.locale);
  const thresholds = new ThresholdFields(rule, context.screen.locale);
  const values = {
    ...{ range, type, text, formula, icons, rank: String(rule.rank ?? 10) },
    ...{ low: scale[0], middle: scale.length > 2 ? scale[1] : '', high: scale[scale.length - 1] },
    bar: type === 'bar' ? colors[0] : '#638ec6',
  };
  const flags = Object.fromEntries(
    (['percent', 'reverse', 'hideValue', 'stopIfTrue', 'bold', 'italic', 'underline', 'strikethrough'] as const).map(
      (name) => [name, rule[name] === true],
    ),
  ) as Record<string, boolean | undefined>;
  const paints = { background: rule.background ?? '', color: rule.color ?? '' };

  const condition = (): Input => {
    const { type: kind, low, middle, high } = values;
    const { percent, reverse, hideValue } = flags;
    const rank = { rank: Number(values.rank), percent };
    const own: Partial<Record<typeof kind, Input>> = {
      cell: comparison.input,
      text: { text: values.text },
      formula: { formula: values.formula },
      top: rank,
      bottom: rank,
      scale: { colors: [low, middle, high].filter(Boolean), thresholds: thresholds.inputOf('scale', middle ? 3 : 2) },
      bar: { colors: [values.bar], hideValue, thresholds: thresholds.inputOf('bar', 2) },
      icons: {
        icons: values.icons,
        reverse,
        hideValue,
        thresholds: thresholds.inputOf('icons', Number(values.icons[0])),
      },
    };
    return { type: kind, ...own[kind] };
  };
  const look = (): Input => {
    const { bold, italic, underline, strikethrough, stopIfTrue } = flags;
    return GRADED.includes(values.type) ? {} : { ...paints, bold, italic, underline, strikethrough, stopIfTrue };
  };
  const [firstCondition, firstLook] = [condition(), look()];

  const conditionFields = (): unknown => {
    const color = (label: string, key: 'low' | 'high' | 'bar'): unknown =>
      textField(label, bind(values, key), { type: 'color' });
    const { low, middle, high } = strings.formatScaleColors;
    const hideValue = checkField(strings.formatHideValue, bind(flags, 'hideValue'));
    const rank = [
      textField(strings.formatRank, bind(values, 'rank'), { isRequired: true }),
      checkField(strings.formatPercent, bind(flags, 'percent')),
    ];
    const fields: Partial<Record<typeof type, unknown>> = {
      cell: comparison.render(strings),
      text: textField(strings.formatText, bind(values, 'text'), { isRequired: true }),
      formula: textField(strings.ruleFormula, bind(values, 'formula'), {
        code: 'formula',
        isRequired: true,
        hint: strings.ruleFormulaHint,
      }),
      top: rank,
      bottom: rank,
      scale: [
        color(low, 'low'),
        optionalColorField(middle, bind(values, 'middle'), '#ffffff'),
        color(high, 'high'),
        thresholds.render(
          strings,
          'scale',
          (values.middle ? [low, middle, high] : [low, high]).map(strings.thresholdOfColor),
        ),
      ],
      bar: [
        color(strings.formatFill, 'bar'),
        thresholds.render(strings, 'bar', [strings.barEnds.shortest, strings.barEnds.longest]),
        hideValue,
      ],
      icons: [
        selectField(strings.formatIconSet, bind(values, 'icons'), choicesOf(strings.formatIconSets)),
        thresholds.render(
          strings,
          'icons',
          Array.from({ length: Number(values.icons[0]) }, (_, at) =>
            at > 0 ? strings.thresholdOfIcon(at + 1) : undefined,
          ),
        ),
        checkField(strings.formatReverse, bind(flags, 'reverse')),
        hideValue,
      ],
    };
    return fields[values.type] ?? nothing;
  };
  const lookFields = (): unknown => [
    optionalColorField(strings.formatFill, bind(paints, 'background'), '#ffe9a8'),
    optionalColorField(strings.formatTextColor, bind(paints, 'color'), '#9c0006'),
    choicesOf(strings.formatFontStyles).map(([name, label]) => checkField(label, bind(flags, name))),
    checkField(strings.formatStop, bind(flags, 'stopIfTrue')),
  ];

  return {
    title: strings.conditionalFormat,
    fields: () => [
      selectField(strings.ruleKind, bind(values, 'type'), choicesOf(strings.formatKinds)),
      conditionFields(),
      GRADED.includes(values.type) ? nothing : lookFields(),
      textField(strings.ruleRange, bind(values, 'range'), id ? { isRequired: true } : { hint: strings.ruleRangeHint }),
    ],
    // What wasn't touched isn't sent, so that a file's rule keeps all that the form has no field for.
    call: () => [
      'grid_set_conditional_format',
      {
        id,
        range: values.range === range ? undefined : values.range,
        ...(!id || !isSameData(condition(), firstCondition) ? condition() : {}),
        ...(!id || !isSameData(look(), firstLook) ? look() : {}),
      },
    ],
  };
}

function describeRule(
  { range, type = 'formula', operator, values = [], formula, rank }: Input,
  strings: GridStrings,
): string {
  const what = operator
    ? [strings.ruleOperators[operator], values.join(', ')]
    : formula
      ? [formula]
      : [strings.formatKinds[type], rank];
  return `${range ?? ''}: ${what.filter(Boolean).join(' ')}`;
}

/** The sheet's rules in their order, to change, reorder and remove. */
export function conditionalFormatList(context: PanelContext): Form {
  const { strings } = context;
  const line = (rule: Input, at: number, refresh: () => void): unknown => {
    const [{ id, background, color }, text] = [rule, describeRule(rule, strings)];
    const run = (tool: string, input: object) => (): unknown => context.run(tool, { id, ...input }).then(refresh);
    return html`<div class="sp-line">
      <span aria-hidden="true" ${styled({ background: background ?? rule.colors?.at(-1), color, padding: '0 4px' })}
        >Aa</span
      >
      <span class="sv-rule" title=${text}>${text}</span>
      ${button(strings.formatEdit(text), () => context.openForm(conditionalFormatForm(context, rule)), { icon: ICONS.edit })}
      ${button(strings.formatRaise(text), run('grid_set_conditional_format', { position: at }), { icon: ICONS.asc, isDisabled: at === 0 })}
      ${button(strings.formatRemove(text), run('grid_remove_rule', {}), { icon: ICONS.trash })}
    </div>`;
  };
  return {
    title: strings.conditionalFormats,
    isWide: true,
    fields(refresh) {
      const { sheet, workbook } = context.screen;
      const rules = objectsOf(sheet, 'conditionalFormat').sort((a, b) => a.priority - b.priority);
      return [
        note(rules.length > 0 ? strings.formatOrder : strings.formatNone),
        rules.map((rule, at) => line(conditionalFormatAsInput(rule, workbook), at, refresh)),
        button(strings.formatNew, () => context.openForm(conditionalFormatForm(context)), { className: 'sp-outlined' }),
      ];
    },
  };
}
