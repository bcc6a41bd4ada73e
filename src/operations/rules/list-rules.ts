// Rules, links and notes in the terms in which they are set.

import { areasOf } from '../../rules/anchors.js';
import { isAttachment, type Attachment } from '../../rules/attachment.js';
import { overlapsAny } from '../../rules/areas.js';
import { takesTwoValues } from '../../rules/comparison.js';
import { constantOf, itemsOf } from '../../rules/literals.js';
import { notationOf } from '../../store/cell-style.js';
import { objectsOf } from '../../store/looks/objects.js';
import { ICON_SETS, type ConditionalFormat, type Validation } from '../../store/looks/rules.js';
import type { Sheet, Workbook } from '../../store/workbook.js';
import type { Area } from '../../values/address.js';
import { displayText } from '../../values/text.js';
import { locateRange } from '../cells/blocks.js';
import type { Context } from '../define.js';
import type { ConditionalFormatInput, RuleValue, ValidationInput } from './inputs.js';
import { formulaOfValue } from './places.js';

const MOST_LISTED = 200;
const FORMATS: Partial<Record<Validation['type'], string>> = { date: 'yyyy-mm-dd', time: 'hh:mm:ss' };

/** The plainest value that would give the formula again. */
function valueOfFormula(formula: string, workbook: Workbook, format?: string): RuleValue {
  const constant = constantOf(formula);
  if (constant === undefined) return formula;
  const written = format ? displayText(constant, notationOf({ type: 'any', format }, workbook)) : constant;
  if (written !== '' && formulaOfValue(written, { workbook }) === formula) return written;
  return typeof constant === 'number' ? constant : formula;
}

function conditionInput(rule: ConditionalFormat, workbook: Workbook): ConditionalFormatInput {
  const { formulas = [], operator = 'equal', top, average, colors, icons, hidesValue: hideValue } = rule;
  const values = formulas.map((formula) => valueOfFormula(formula, workbook));
  const thresholds = rule.thresholds?.map(({ type, formula, isExclusive }) => ({
    type,
    value: formula === undefined ? undefined : values[formula],
    exclusive: isExclusive,
  }));
  switch (rule.type) {
    case 'cellIs':
      return { type: 'cell', operator, values: values.slice(0, takesTwoValues(operator) ? 2 : 1) };
    case 'top10':
      return { type: top?.isBottom ? 'bottom' : 'top', rank: top?.rank, percent: top?.isPercent };
    case 'aboveAverage':
      return { type: average?.isBelow ? 'belowAverage' : 'aboveAverage' };
    case 'duplicateValues':
    case 'uniqueValues':
      return { type: rule.type === 'uniqueValues' ? 'unique' : 'duplicates' };
    case 'colorScale':
    case 'dataBar':
      return { type: rule.type === 'dataBar' ? 'bar' : 'scale', colors: colors && [...colors], thresholds, hideValue };
    case 'iconSet':
      return {
        type: 'icons',
        icons: ICON_SETS.find((set) => set === icons?.set),
        reverse: icons?.isReversed,
        thresholds,
        hideValue,
      };
    default:
      return { type: 'formula', formula: formulas[0] };
  }
}

export function conditionalFormatAsInput(rule: ConditionalFormat, workbook: Workbook): ConditionalFormatInput {
  const {
    id,
    ranges,
    style: { background, color, bold, italic, underline, strikethrough, numberFormat } = {},
    stopIfTrue,
  } = rule;
  const look = { background, color, bold, italic, underline: underline && true, strikethrough, numberFormat };
  return { id, range: ranges.join(','), ...conditionInput(rule, workbook), ...look, stopIfTrue };
}

export function validationAsInput(rule: Validation, workbook: Workbook): ValidationInput {
  const { type, operator = 'between', formulas = [], severity = 'none', errorTitle, error, showsPrompt } = rule;
  const constant = constantOf(formulas[0] ?? '');
  const bounds = formulas.slice(0, takesTwoValues(operator) ? 2 : 1);
  const condition =
    type === 'list' && constant !== undefined
      ? { options: itemsOf(String(constant)) }
      : type === 'list' || type === 'custom' || type === 'none'
        ? { formula: formulas.at(0) }
        : { operator, values: bounds.map((formula) => valueOfFormula(formula, workbook, FORMATS[type])) };
  const prompts = showsPrompt && { promptTitle: rule.promptTitle, prompt: rule.prompt };
  const dropdown = rule.hidesDropdown ? false : undefined;
  return { range: rule.ranges.join(','), type, ...condition, dropdown, severity, errorTitle, error, ...prompts };
}

function listed(object: Attachment, workbook: Workbook): object {
  const place = { id: object.id, range: object.ranges.join(',') };
  switch (object.kind) {
    case 'conditionalFormat':
      return conditionalFormatAsInput(object, workbook);
    case 'validation':
      return { ...place, ...validationAsInput(object, workbook) };
    case 'link': {
      const url = object.url && [object.url, object.fragment].filter(Boolean).join('#');
      return { ...place, url, place: object.formulas?.[0].slice(1), tooltip: object.tooltip };
    }
    case 'note':
      return { ...place, text: object.text, author: object.author };
    case 'sparkline':
      return { ...place, type: object.type, data: object.formulas?.[0].slice(1) };
  }
}

export function runListRules(range: string | undefined, context: Context): object {
  const { sheet, area } = range === undefined ? { sheet: context.sheet, area: undefined } : locateRange(context, range);
  return listRulesOn(context.workbook, sheet, area);
}

/** The rules, links and notes of a sheet, or those that reach into an area of it. */
export function listRulesOn(workbook: Workbook, sheet: Sheet, area: Area | undefined): object {
  const objects = sheet.objects.filter(isAttachment).filter((object) => !area || overlapsAny(areasOf(object), [area]));
  const lists = {
    conditionalFormats: objectsOf({ objects }, 'conditionalFormat').sort((a, b) => a.priority - b.priority),
    validations: objectsOf({ objects }, 'validation'),
    links: objectsOf({ objects }, 'link'),
    notes: objectsOf({ objects }, 'note'),
    sparklines: objectsOf({ objects }, 'sparkline'),
  };
  const entries = Object.entries<Attachment[]>(lists);
  const cut = entries.flatMap(([name, { length }]) => (length > MOST_LISTED ? `${length} ${name}` : []));
  const { protection } = sheet.settings;
  const editable = objectsOf(sheet, 'editableRange').flatMap(({ ranges }) => ranges);
  const answer = {
    ...Object.fromEntries(
      entries.map(([name, all]) => [name, all.slice(0, MOST_LISTED).map((one) => listed(one, workbook))]),
    ),
    protection: protection && {
      allows: protection.allows,
      hasPassword: protection.password !== undefined,
      editableRanges: editable.length > 0 ? editable : undefined,
    },
    note:
      cut.length > 0
        ? `There are ${cut.join(' and ')}, of which the first ${MOST_LISTED} are listed. Give a range.`
        : undefined,
  };
  return JSON.parse(JSON.stringify(answer)) as object;
}
