import { shortened } from '../../../../src/base/shortened.js';
import { runsOf, type FontStyle } from '../../../../src/store/looks/style.js';
import type { PanelContext } from '../panel-context.js';
import { bind, checkField, selectField, textField } from '../widgets/fields.js';
import type { Form } from '../widgets/forms.js';
import { choicesOf, type MenuItem } from '../widgets/menu-item.js';
import { optionalColorField } from '../widgets/optional-color.js';

const tool = 'grid_format_text';

/** `fontAt` gives the font of the text's letter at a position. Only what the person changes is sent. */
function textPartForm({ strings }: PanelContext, whole: string, fontAt: (at: number) => FontStyle): Form {
  const values = { text: whole.split(/\s/)[0] || whole, occurrence: 0 };
  const changes: { -readonly [Field in keyof FontStyle]: FontStyle[Field] } = {};
  const count = (): number => (values.text ? whole.split(values.text).length - 1 : 0);
  const font = (): FontStyle => {
    const before = whole.split(values.text, Math.max(1, values.occurrence)).join(values.text);
    return { ...fontAt(before.length), ...changes };
  };
  const times = (): [number, string][] =>
    Array.from({ length: count() }, (_, i) => [i + 1, strings.textPartTime(i + 1)]);
  let size: string | undefined;
  return {
    title: strings.formatTextPart,
    fields: () => [
      textField(strings.textPart, bind(values, 'text'), {
        isRequired: true,
        hint: strings.textPartHint(shortened(whole, 200)),
      }),
      count() > 1
        ? selectField(strings.textPartWhere, bind(values, 'occurrence'), [[0, strings.textPartEverywhere], ...times()])
        : undefined,
      choicesOf(strings.formatFontStyles).map(([field, label]) =>
        checkField(label, { get: () => Boolean(font()[field]), set: (isOn) => (changes[field] = isOn) }),
      ),
      optionalColorField(
        strings.formatTextColor,
        { get: () => font().color ?? '', set: (color) => (changes.color = color) },
        '#c62828',
      ),
      textField(
        strings.fontSize,
        { get: () => size ?? String(font().fontSize ?? ''), set: (typed) => (size = typed) },
        { placeholder: strings.defaultFont },
      ),
      selectField(
        strings.textScript,
        { get: () => font().script ?? 'baseline', set: (script) => (changes.script = script) },
        choicesOf(strings.textScripts),
      ),
    ],
    call: () => [
      tool,
      {
        ...changes,
        text: values.text,
        occurrence: (count() > 1 && values.occurrence) || undefined,
        fontSize: size === '' ? 0 : size,
      },
    ],
  };
}

export function textPartItem(context: PanelContext): MenuItem {
  const { strings, screen, activeCell } = context;
  const entered = activeCell?.column.input.get(activeCell.slot);
  const text = typeof entered === 'string' ? entered : '';
  const fontAt = (at: number): FontStyle => {
    const style = activeCell ? screen.cell(activeCell.slot, activeCell.column).style : {};
    let end = 0;
    return runsOf(style, text)?.find(({ length }) => at < (end += length))?.font ?? style;
  };
  return {
    label: `${strings.formatTextPart}…`,
    tool,
    isDisabled: text === '',
    run: () => context.openForm(textPartForm(context, text, fontAt)),
  };
}
