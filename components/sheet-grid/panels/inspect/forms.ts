import { html, nothing } from 'lit';
import { fail, unwrap, type OpResult } from '../../../../src/base/failure.js';
import { wordRefusal } from '../../../../src/base/for-person.js';
import type { Screen } from '../../../../src/controller/view/screen.js';
import { valueAt } from '../../../../src/formula/cell-values.js';
import { regionAddress, regionOfRows, traceFrom, type Region } from '../../../../src/formula/graph/trace.js';
import type { GoalSeekAnswer, WhatIfAnswer } from '../../../../src/operations/inspect/what-if.js';
import { findSheet } from '../../../../src/store/lookup.js';
import { areaAddress, parseCell } from '../../../../src/values/address.js';
import { toValue } from '../../../../src/values/convert.js';
import { parseTyped } from '../../../../src/values/reading/entry.js';
import type { Value } from '../../../../src/values/scalar.js';
import { displayText, type Notation } from '../../../../src/values/text.js';
import { storedCellAt } from '../../rules/stored-cell.js';
import type { PanelContext } from '../panel-context.js';
import { bind, listField, note, textField } from '../widgets/fields.js';
import type { Form } from '../widgets/forms.js';
import { Latest } from '../widgets/latest-answer.js';
import { textOfValue } from '../widgets/value-text.js';
import { labelAt, notationIn } from './cell-words.js';

const RESULTS_OFFERED = 4;
const RESULTS_SHOWN = 20;

type Outcome = readonly [address: string, now: Value, then: Value];

/** The cell that an address names. Any other text gets a plain notation. */
function describe(
  { workbook, sheet: shown }: Screen,
  address: string,
): { label: string; notation: Notation; value: Value } {
  const { sheet: name = shown.name, row = Infinity, column = Infinity } = parseCell(address) ?? {};
  const sheet = findSheet(workbook.sheets, name) ?? shown;
  const [label, notation] = [labelAt(sheet, row, column), notationIn(workbook, sheet, row, column)];
  return { label, notation, value: toValue(valueAt(sheet, row, column), 'any') };
}

/** Text as it is read when typed into a cell, so that `5%` and dates work. */
const typedInto = (screen: Screen, address: string, text: string): Value =>
  toValue(parseTyped(text, describe(screen, address).notation), 'any');

function outcomeTable({ screen, strings }: PanelContext, outcomes: readonly Outcome[]): unknown {
  const line = ([address, ...values]: Outcome): unknown => {
    const { label, notation } = describe(screen, address);
    const shown = (value: Value): string =>
      typeof value === 'number' ? displayText(value, notation) : textOfValue(value);
    return html`<tr>
      <th scope="row">${label} <bdi class="sp-hint">${address}</bdi></th>
      ${values.map((value) => html`<td>${shown(value)}</td>`)}
    </tr>`;
  };
  const headings = [strings.whatIfCell, strings.whatIfNow, strings.whatIfThen];
  return html`<table class="sp-results" aria-live="polite">
    <tr>
      ${headings.map((heading) => html`<th scope="col" class="sp-hint">${heading}</th>`)}
    </tr>
    ${outcomes.slice(0, RESULTS_SHOWN).map(line)}
  </table>`;
}

/** The active cell as a result or as an input, with the results that follow from an input in the end. */
function startingCells({ screen, activeCell }: PanelContext): { input: string; results: string[] } {
  const { workbook, sheet } = screen;
  const cell = storedCellAt(screen, screen.selection.active);
  if (!cell || !activeCell) return { input: '', results: [] };
  const start = regionOfRows(
    { ...cell, sheet: workbook.sheets.findIndex(({ id }) => id === sheet.id) },
    cell.row,
    cell.row + 1,
  );
  const nameOf = (region: Region): string => {
    const last = { ...region, top: region.bottom - 1, left: region.right - 1 };
    return region.sheet === start.sheet ? areaAddress(last) : regionAddress(workbook, last);
  };
  if (screen.formulaAt(activeCell.slot, activeCell.column)) return { input: '', results: [nameOf(start)] };
  const readers = traceFrom(workbook, start, 'dependents', Infinity).links.map(({ reader }) => nameOf(reader));
  return { input: nameOf(start), results: [...new Set(readers)].slice(-RESULTS_OFFERED) };
}

export function whatIfForm(context: PanelContext): Form {
  const { strings, screen, grid } = context;
  const start = startingCells(context);
  const inputs = [{ cell: start.input, text: '' }];
  const values = { read: start.results.join(', ') };
  const answer = new Latest<OpResult<WhatIfAnswer>>();
  const sheet = screen.sheet.name;
  const entries = (): { cell: string; value: Value }[] =>
    inputs
      .filter(({ cell, text }) => cell.trim() && text.trim())
      .map(({ cell, text }) => ({ cell: cell.trim(), value: typedInto(screen, cell, text) }));
  const outcomes = (refresh: () => void): unknown => {
    const set = Object.fromEntries(entries().map(({ cell, value }) => [cell, value]));
    const read = (values.read.match(/(?:'[^']*'|[^,;])+/g) ?? []).map((range) => range.trim()).filter(Boolean);
    const input = { sheet, set, read };
    answer.ask(JSON.stringify(input), () => grid.controller.execute('grid_what_if', input), refresh);
    const result = answer.answer;
    if (!result || read.length === 0) return nothing;
    if (!result.ok) return note(wordRefusal(result, strings));
    const { values: then, before } = result.value;
    return outcomeTable(
      context,
      Object.keys(then).map((cell) => [cell, before[cell], then[cell]]),
    );
  };
  return {
    title: strings.whatIf,
    submit: strings.whatIfKeep,
    fields: (refresh) => [
      listField(strings, strings.whatIfInputs, {
        items: inputs,
        addLabel: strings.whatIfAdd,
        next: () => ({ cell: '', text: '' }),
        row: (item) => [
          textField(strings.whatIfCell, bind(item, 'cell'), { isBare: true, placeholder: strings.whatIfCell }),
          textField(strings.whatIfValue, bind(item, 'text'), { isBare: true, placeholder: strings.whatIfValue }),
        ],
      }),
      textField(strings.whatIfResults, bind(values, 'read'), { hint: strings.whatIfResultsHint }),
      outcomes(refresh),
    ],
    call: context.allows('grid_write_cells') ? () => ['grid_write_cells', { cells: entries() }] : undefined,
  };
}

export function goalSeekForm(context: PanelContext): Form {
  const { strings, screen, grid } = context;
  const start = startingCells(context);
  const values = { cell: start.results.at(-1) ?? '', goal: '', by: start.input };
  const answer = new Latest<OpResult<GoalSeekAnswer>>();
  const sheet = screen.sheet.name;
  const goal = (): Value => typedInto(screen, values.cell, values.goal);
  const seek = (): Promise<OpResult<GoalSeekAnswer>> =>
    grid.controller.execute('grid_goal_seek', { sheet, cell: values.cell, value: goal(), by: values.by });
  const outcome = (refresh: () => void): unknown => {
    const { cell, by } = values;
    if (!cell || !by || typeof goal() !== 'number') return nothing;
    answer.ask(JSON.stringify(values), seek, refresh);
    const result = answer.answer;
    if (!result?.ok) return note(result ? wordRefusal(result, strings) : strings.loading);
    return outcomeTable(context, [
      [by, describe(screen, by).value, result.value.value],
      [cell, describe(screen, cell).value, result.value.result],
    ]);
  };
  const enter: Form['call'] = async () => {
    if (typeof goal() !== 'number') fail('invalid_argument', strings.goalNotNumber);
    return ['grid_write_cells', { cells: [{ cell: values.by.trim(), value: unwrap(await seek()).value }] }];
  };
  return {
    title: strings.goalSeek,
    submit: strings.goalKeep,
    fields: (refresh) => [
      textField(strings.goalCell, bind(values, 'cell'), { isRequired: true }),
      textField(strings.goalValue, bind(values, 'goal'), { isRequired: true }),
      textField(strings.goalBy, bind(values, 'by'), { isRequired: true }),
      outcome(refresh),
    ],
    call: context.allows('grid_write_cells') ? enter : undefined,
  };
}
