import { exampleColumns } from '../../agent/loop/example-columns.js';
import { columnsReportedIn } from '../../agent/loop/grid-report.js';
import type { Block, ModelRequest, Reply, ToolOutput } from '../../agent/loop/messages.js';
import { questionTool } from '../../agent/loop/question.js';
import { forPerson } from '../../base/for-person.js';
import type { WriteReport } from '../../operations/write-report.js';
import { countOf } from '../../values/names.js';
import { show, Unclear } from './reply.js';
import type { PlannedCall } from './rule.js';
import { rules } from './rules.js';
import { DemoTable } from './table.js';

const NOT_A_MODEL = 'I am the demo: a few fixed rules, not a language model.';
const THEN = /(?:; *|,? (?:and )?then )(?=(?:[^"]*"[^"]*")*[^"]*$)/i;
// The rules' patterns backtrack, so they are kept to sentences.
const MAX_REQUEST_LENGTH = 500;

/** Stands in for a model. It sees only what a model would, and every figure that it states comes from a tool. */
export function interpret(request: ModelRequest): Reply {
  request.signal?.throwIfAborted();
  const block = nextBlock(request);
  if (block.type === 'text') request.onDelta?.({ type: 'text', text: block.text });
  return { content: [block], stop_reason: block.type === 'text' ? 'end_turn' : 'tool_use' };
}

function nextBlock({ messages, tools = [] }: ModelRequest): Block {
  const start = messages.findLastIndex(({ role }) => role === 'user');
  const request = messages[start];
  const asked = request?.role === 'user' ? request.content.replace(/\s+/g, ' ').trim() : '';
  const results = messages.slice(start).flatMap(({ role, content }) => (role === 'tool' ? content : []));
  // A step that Stop kept from running is still to be done.
  const outputs = results.map(({ output }) => output).filter((output) => output.ok || output.code !== 'cancelled');
  const table = new DemoTable(columnsReportedIn(messages) ?? []);
  const offered = (name: string): boolean => tools.some((tool) => tool.name === name);
  const say = (text: string): Block => ({ type: 'text', text });
  const call = (name: string, input: object): Block => ({
    type: 'tool_use',
    id: `demo_${messages.length}`,
    name,
    input: withoutUndefined(input),
  });

  if (table.columns.length === 0) return say(`${NOT_A_MODEL} I see no columns to work on. Load some data first.`);
  try {
    if (asked.length > MAX_REQUEST_LENGTH) return say(help(table));
    const plans = asked.split(THEN).map((sentence) => planFor(sentence, table));
    if (!plans.every((plan) => plan !== undefined)) return say(help(table));
    const next = outputs.every(({ ok }) => ok) ? plans.at(outputs.length) : undefined;
    if (!next) return say(outputs.map((output, index) => report(plans[index], output)).join('\n\n'));
    if (offered(next.tool)) return call(next.tool, next.input);
    return offered('grid_execute')
      ? call('grid_execute', { name: next.tool, input: next.input })
      : say('This page does not allow that.');
  } catch (error) {
    if (!(error instanceof Unclear)) throw error;
    const choices = error.options.map((option) => asked.replace(error.phrase, () => option));
    return choices.length > 0 && offered(questionTool.name)
      ? call(questionTool.name, { question: error.message, choices })
      : say(`${error.message}\n\n${help(table)}`);
  }
}

function planFor(sentence: string, table: DemoTable): PlannedCall | undefined {
  const bare = sentence.replace(/^((can|could) you |please )+|,? please[.!?]?$/gi, '');
  // A closing "?" may be part of a header, which column names are matched without.
  const words = bare.replace(/[.!?]$/, '');
  let unclear: Unclear | undefined;
  for (const rule of rules) {
    const match = rule.pattern.exec(words);
    if (!match) continue;
    try {
      const plan = rule.plan(
        Object.fromEntries(Object.entries(match.groups ?? {}).map(([name, text]) => [name, text ?? ''])),
        table,
      );
      if (plan) return plan;
    } catch (error) {
      if (!(error instanceof Unclear)) throw error;
      unclear ??= error;
    }
  }
  if (unclear) throw unclear;
  return undefined;
}

function report(plan: PlannedCall, output: ToolOutput): string {
  if (!output.ok) return `That was not done. ${show(forPerson(output.message))}`;
  if (plan.report) return plan.report(output.value as never);
  const { status, rowsAffected, rowsChanged = rowsAffected, sample, errors } = output.value as WriteReport;
  if (rowsChanged === 0 && sample.length === 0) return 'No row needed that change, so the sheet is as it was.';
  const change =
    plan.change?.(output.value as never) ??
    (rowsChanged > 0 ? `a change to ${countOf(rowsChanged, 'row')}` : 'that change');
  const outcome =
    status === 'staged'
      ? `I proposed ${change}. Review it in the grid, then accept or reject it.`
      : `I made ${change}.`;
  return errors ? `${outcome} It gives ${countOf(errors.count, 'error')}, such as ${errors.sample[0].error}.` : outcome;
}

function help(table: DemoTable): string {
  const names = exampleColumns(table.columns);
  const examples = rules.flatMap((rule) => rule.example?.(names) ?? []).map((example) => `- ${show(example)}`);
  return `${NOT_A_MODEL} I understand requests like these:\n\n${examples.join('\n')}\n\nFor anything else, connect a model in the settings.`;
}

function withoutUndefined(input: object): unknown {
  return JSON.parse(JSON.stringify(input));
}
