import { fail } from '../../base/failure.js';
import { withEqualsSign } from '../../formula/syntax/tokenize.js';
import { anchorOf, areasOf, withAreas } from '../../rules/anchors.js';
import { without } from '../../rules/areas.js';
import { attachmentPatch, newAttachmentId } from '../../rules/attach.js';
import { isGraded } from '../../rules/conditional-looks.js';
import { textLiteral } from '../../rules/literals.js';
import { objectsOf } from '../../store/looks/objects.js';
import type { ConditionalFormat, Threshold } from '../../store/looks/rules.js';
import type { CellStyle } from '../../store/looks/style.js';
import { areaAddress, cellAddress } from '../../values/address.js';
import { quote } from '../../values/names.js';
import type { WriteContext } from '../define.js';
import type { ConditionalFormatInput } from './inputs.js';
import { boundsOf, checkFormulasOf, formulaOfValue, placeOfRange, totalsRowsOf } from './places.js';
import { defaultThresholds, takesValue, type GivenThresholds } from './thresholds.js';

type Input = ConditionalFormatInput;
type Condition = Omit<ConditionalFormat, 'id' | 'kind' | 'ranges' | 'priority'>;

const STYLE_FIELDS = ['background', 'color', 'bold', 'italic', 'underline', 'strikethrough', 'numberFormat'] as const;
/** What a change without a `type` can give. */
const PARTIAL_FIELDS: readonly string[] = ['id', 'range', 'stopIfTrue', 'position', ...STYLE_FIELDS];
const DEFAULT_STYLE = { background: '#ffe9a8' };
const DEFAULT_SCALE = ['#f8b4b4', '#fff3c4', '#a7e0b8'];
const DEFAULT_BAR = '#638ec6';

function graded(
  { thresholds: given }: Input,
  defaults: GivenThresholds,
  context: WriteContext,
): Pick<Condition, 'thresholds' | 'formulas'> {
  if (given && given.length !== defaults.length)
    fail('invalid_argument', `This rule needs ${defaults.length} thresholds, lowest first.`);
  const formulas: string[] = [];
  const thresholds = (given ?? defaults).map(({ type, value, exclusive }): Threshold => {
    if (!takesValue(type)) return { type };
    if (value === undefined) fail('invalid_argument', `A threshold of the type "${type}" needs a value.`);
    return { type, formula: formulas.push(formulaOfValue(value, context)) - 1, isExclusive: exclusive || undefined };
  });
  return { thresholds, formulas };
}

function gradingOf(input: Input, context: WriteContext): Condition {
  const hidesValue = input.hideValue || undefined;
  if (input.type === 'bar') {
    const ends = graded(input, defaultThresholds('bar', 2), context);
    return { type: 'dataBar', colors: [input.colors?.[0] || DEFAULT_BAR], hidesValue, ...ends };
  }
  if (input.type === 'scale') {
    const { colors = DEFAULT_SCALE } = input;
    if (colors.filter(Boolean).length < Math.max(2, colors.length))
      fail('invalid_argument', 'A scale needs two or three colors, lowest first.');
    return { type: 'colorScale', colors, ...graded(input, defaultThresholds('scale', colors.length), context) };
  }
  const { icons: set = '3TrafficLights1', reverse } = input;
  return {
    type: 'iconSet',
    icons: { set, isReversed: reverse || undefined },
    hidesValue,
    ...graded(input, defaultThresholds('icons', Number(set[0])), context),
  };
}

/** `cell` is the address that formulas are written for. */
function conditionOf(input: Input, cell: string, context: WriteContext): Condition {
  const { type, operator = 'equal', rank = 10, percent } = input;
  const needed = (field: 'text' | 'formula'): string =>
    input[field] || fail('invalid_argument', `A rule of the type "${field}" needs "${field}".`);
  switch (type) {
    case 'cell':
      return { type: 'cellIs', operator, formulas: boundsOf(operator, input.values, context) };
    case 'text': {
      const sought = textLiteral(needed('text').replace(/[~*?]/g, '~$&'));
      return { type: 'expression', formulas: [`=ISNUMBER(SEARCH(${sought},${cell}))`] };
    }
    case 'formula':
      return { type: 'expression', formulas: [withEqualsSign(needed('formula'))] };
    case 'top':
    case 'bottom':
      if (percent && rank > 100) fail('invalid_argument', 'A rank in percent is at most 100.');
      return {
        type: 'top10',
        top: { rank, isPercent: percent || undefined, isBottom: type === 'bottom' || undefined },
      };
    case 'aboveAverage':
    case 'belowAverage':
      return { type: 'aboveAverage', average: { isBelow: type === 'belowAverage' || undefined } };
    case 'duplicates':
    case 'unique':
      return { type: type === 'unique' ? 'uniqueValues' : 'duplicateValues' };
    default:
      return gradingOf(input, context);
  }
}

/** The style with the fields that are given. `false` and empty text take a field out. */
function styleOf(input: Input, old: CellStyle | undefined): CellStyle | undefined {
  const given = STYLE_FIELDS.filter((field) => input[field] !== undefined);
  if (given.length === 0) return old;
  return { ...old, ...Object.fromEntries(given.map((field) => [field, input[field] || undefined])) };
}

/** Gives the rules the priorities 1, 2, 3 in this order, as far as they aren't in order already. */
function inOrder(rules: readonly ConditionalFormat[]): ConditionalFormat[] {
  let last = 0;
  return rules.map((rule) => {
    last = Math.max(last + 1, rule.priority);
    return last === rule.priority ? rule : { ...rule, priority: last };
  });
}

function ruleOf(
  input: Input,
  old: ConditionalFormat | undefined,
  ranges: string[],
  context: WriteContext,
): ConditionalFormat {
  const style = styleOf(input, old?.style);
  const stopIfTrue = (input.stopIfTrue ?? old?.stopIfTrue) || undefined;
  if (old && !input.type) {
    const stray = Object.entries(input).find(
      ([field, value]) => value !== undefined && !PARTIAL_FIELDS.includes(field),
    );
    if (stray) fail('invalid_argument', `To change "${stray[0]}", give "type" and all of the rule's condition.`);
    const source = style === old.style ? old.source : old.source && { ...old.source, style: undefined };
    return { ...old, style, stopIfTrue, source };
  }
  if (!input.type) fail('invalid_argument', 'Give "type", or the "id" of a rule to change.');
  const base = {
    id: old?.id ?? newAttachmentId('conditionalFormat'),
    kind: 'conditionalFormat',
    ranges,
    priority: 0,
    type: '',
  } as const;
  const { row, column } = anchorOf(base);
  const condition = conditionOf(input, cellAddress(row, column), context);
  return { ...base, ...condition, ...(!isGraded(condition) && { style: style ?? DEFAULT_STYLE, stopIfTrue }) };
}

export function runSetConditionalFormat(input: Input, context: WriteContext): { id: string; range: string } {
  const { id, range, position } = input;
  const place = id !== undefined && range === undefined ? undefined : placeOfRange(context, range);
  const sheet = place?.sheet ?? context.sheet;
  const rules = objectsOf(sheet, 'conditionalFormat').sort((a, b) => a.priority - b.priority);
  const old = rules.find((rule) => rule.id === id);
  if (id !== undefined && !old)
    fail(
      'not_found',
      `Sheet ${quote(sheet.name)} has no conditional format ${quote(id)}. grid_list_rules gives the ids.`,
    );
  const areas = place?.areas ?? (old ? areasOf(old) : []);
  const made = ruleOf(input, old, areas.map(areaAddress), context);
  // A total would be the top of every scale, and leave all the records at its bottom.
  const isRelative = made.type !== 'cellIs' && (isGraded(made) || !made.formulas?.length);
  const records = isRelative && place ? without(areas, totalsRowsOf(sheet)) : areas;
  const rule = (place && withAreas(made, records.length > 0 ? records : areas)) ?? made;
  if (input.type) checkFormulasOf(rule, context, sheet);

  const at = position === undefined ? (old ? rules.indexOf(old) : 0) : position - 1;
  const placed = { ...rule, priority: old && position === undefined ? old.priority : 0 };
  const ordered = inOrder(rules.filter((other) => other !== old).toSpliced(at, 0, placed));
  const unchanged = new Set(rules);
  context.edit.applyAll(
    ordered.flatMap((each) =>
      unchanged.has(each) ? [] : { ...attachmentPatch(sheet.id, each.id, each), isFollowing: each.id !== rule.id },
    ),
  );
  return { id: rule.id, range: rule.ranges.join(',') };
}
