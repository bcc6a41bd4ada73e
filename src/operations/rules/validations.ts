import { fail } from '../../base/failure.js';
import { STEP, type Sliced } from '../../base/slices.js';
import { withEqualsSign } from '../../formula/syntax/tokenize.js';
import { areasOf, valueOfCell, withAreas } from '../../rules/anchors.js';
import { attachmentPatch, detach, newAttachmentId } from '../../rules/attach.js';
import { constantOf, textLiteral } from '../../rules/literals.js';
import { Validator } from '../../rules/validator.js';
import { filledArea } from '../../store/filled-cells.js';
import type { Validation } from '../../store/looks/rules.js';
import type { Sheet } from '../../store/workbook.js';
import { areaAddress, cellAddress } from '../../values/address.js';
import type { WriteContext } from '../define.js';
import type { ValidationInput } from './inputs.js';
import { boundsOf, checkFormulasOf, placeOfRange } from './places.js';

/** Excel's limit on a list that is written out. */
const LONGEST_LIST = 255;
const FAILURES_LISTED = 20;

function listFormula({ options, formula }: ValidationInput): string {
  if (formula && !options) return withEqualsSign(formula);
  if (!options?.length || formula) fail('invalid_argument', 'A list needs either "options" or "formula".');
  const text = options.join(',');
  if (text.length > LONGEST_LIST || options.some((option) => String(option).includes(','))) {
    const limit = `Options can't hold commas, or more than ${LONGEST_LIST} characters in all.`;
    fail('invalid_argument', `${limit} Put them in cells, and give those as a formula such as "=Lists!$A$2:$A$90".`);
  }
  return `=${textLiteral(text)}`;
}

function conditionOf(
  input: ValidationInput,
  context: WriteContext,
): Pick<Validation, 'type' | 'operator' | 'formulas'> {
  const { type = input.options ? 'list' : undefined, formula, values } = input;
  if (!type) fail('invalid_argument', 'Give "type", "options" or "clear".');
  if (type === 'none') return { type };
  if (type === 'list') return { type, formulas: [listFormula(input)] };
  if (type === 'custom')
    return { type, formulas: [withEqualsSign(formula || fail('invalid_argument', 'A custom rule needs "formula".'))] };
  const { operator = 'between' } = input;
  const formulas = boundsOf(operator, values, context);
  if (formulas.some((bound) => typeof constantOf(bound) === 'string'))
    fail('invalid_argument', 'Each of "values" must be a number, an ISO date, a time such as "08:30", or a formula.');
  return { type, operator, formulas };
}

/** The first few cells that hold what the rule wouldn't take. */
function* failingCells(rule: Validation, sheet: Sheet, { workbook, byAgent }: WriteContext): Sliced<string[]> {
  const [validator, failing] = [new Validator(rule, { workbook, sheet, byAgent }), new Array<string>()];
  let judged = 0;
  for (const { top, left, bottom, right } of areasOf(rule).flatMap((area) => filledArea(sheet, area) ?? [])) {
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        if (++judged % STEP === 0) yield (row - top) / (bottom - top);
        const cell = { row, column };
        if (validator.judge(cell, valueOfCell(sheet, cell)) !== 'fails') continue;
        if (failing.push(cellAddress(row, column)) === FAILURES_LISTED) return failing;
      }
    }
  }
  return failing;
}

export function* runSetValidation(
  input: ValidationInput,
  context: WriteContext,
): Sliced<{ id?: string; cellsFailing?: string[] }> {
  const { sheet, areas } = placeOfRange(context, input.range);
  detach(context.edit, sheet.id, 'validation', areas);
  if (input.clear) return {};
  const { severity = 'stop', dropdown, errorTitle, error, promptTitle, prompt } = input;
  const given: Validation = {
    id: newAttachmentId('validation'),
    kind: 'validation',
    ranges: areas.map(areaAddress),
    ...conditionOf(input, context),
    allowsBlank: true,
    hidesDropdown: dropdown === false || undefined,
    severity: severity === 'none' ? undefined : severity,
    showsPrompt: Boolean(prompt) || undefined,
    errorTitle: errorTitle || undefined,
    error: error || undefined,
    promptTitle: promptTitle || undefined,
    prompt: prompt || undefined,
  };
  const rule = withAreas(given, areas) ?? given;
  checkFormulasOf(rule, context, sheet);
  context.edit.apply(attachmentPatch(sheet.id, rule.id, rule));
  const cellsFailing = yield* failingCells(rule, sheet, context);
  return { id: rule.id, ...(cellsFailing.length > 0 && { cellsFailing }) };
}
