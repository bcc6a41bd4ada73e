import { format, resolveConfig } from 'prettier';
import { jsonSchemaOf } from '../src/agent/json-schema.js';
import { toolNameOf } from '../src/controller/tool-names.js';
import { LIMITS, describeLimit, type LimitName } from '../src/base/limits.js';
import { CATALOG } from '../src/operations/catalog.js';
import type { Operation } from '../src/operations/define.js';

interface SchemaNode {
  type?: string | string[];
  enum?: unknown[];
  const?: unknown;
  anyOf?: SchemaNode[];
  items?: SchemaNode;
  properties?: Record<string, SchemaNode>;
  required?: readonly string[];
}

const NOTICE = '<!-- Written by `npm run docs` from the source. -->';

/** A JSON Schema as TypeScript would spell it. */
function typeText(node: SchemaNode): string {
  if (node.anyOf) return node.anyOf.map(typeText).join(' | ');
  if (node.enum ?? 'const' in node)
    return (node.enum ?? [node.const]).map((choice) => JSON.stringify(choice)).join(' | ');
  if (node.items) return `${typeText(node.items)}[]`.replace(/^([^{].* \| .*)\[\]$/, '($1)[]');
  if (node.properties) return `{ ${fieldsOf(node).join('; ')} }`;
  return [node.type ?? 'unknown'].flat().join(' | ').replace('integer', 'number');
}

function fieldsOf({ properties = {}, required = [] }: SchemaNode): string[] {
  const isCondition = (name: string): boolean => ['where', 'having', 'filter'].includes(name);
  return Object.entries(properties).map(
    ([name, node]) => `${name}${required.includes(name) ? '' : '?'}: ${isCondition(name) ? 'Where' : typeText(node)}`,
  );
}

function toolSection(operation: Operation): string {
  const { name, kind, input, needs, description, guide } = operation;
  const fields = fieldsOf(jsonSchemaOf(input) as SchemaNode);
  const prose = [description, guide, needs && `Listed only while the \`${needs}\` port is connected.`]
    .filter(Boolean)
    .join(' ');
  const escaped = prose.replace(/[*<[]/g, '\\$&');
  return [
    `### ${toolNameOf(name)}`,
    `_${kind}._ ${escaped}`,
    fields.length > 0 && `\`\`\`text\n${fields.join('\n')}\n\`\`\``,
  ]
    .filter(Boolean)
    .join('\n\n');
}

function toolsPage(): string {
  const topics = Object.entries(CATALOG).map(([topic, operations]) =>
    [`## ${topic}`, ...operations.map(toolSection)].join('\n\n'),
  );
  const intro = `Every operation in the catalog, with the description that a model gets. Run one with
\`controller.execute(name, input)\`, or hand them to a model with [describeGridTools](agents.md). Each also takes \`sheet\`, and
those that write take \`dryRun\`, \`expectedRevision\` and \`idempotencyKey\`. \`Where\` is a [condition](analysis.md#conditions).`;
  return ['# Tool reference', NOTICE, intro, ...topics].join('\n\n');
}

function limitsPage(): string {
  const rows = (Object.keys(LIMITS) as LimitName[]).map(
    (name) => `| ${LIMITS[name].toLocaleString('en')} | ${describeLimit(name)} | \`${name}\` |`,
  );
  const intro = `Past a limit, a call answers \`limit_exceeded\` with the limit's name in \`details.limit\`, and nothing changes. A formula
that runs into one gives an error that names it. \`LIMITS\` in \`agent-sheet/core\` holds these values.`;
  const notes = `- Columns that hold nothing don't count towards the cells of a sheet.
- The bytes of an XLSX file are counted once it is unpacked.
- A tool's result is cut instead of refused, and the history drops its oldest steps.
- Formulas reach row 1,048,576 by A1 address, as in Excel. Beyond it, use whole columns, column references and row ids.`;
  return [
    '# Limits',
    NOTICE,
    intro,
    ['| At most | Of | Name |', '| --: | --- | --- |', ...rows].join('\n'),
    notes,
  ].join('\n\n');
}

/** The pages under docs/ that come from the source, by path. */
export async function referencePages(): Promise<[path: string, text: string][]> {
  const pages = Object.entries({ 'docs/tools.md': toolsPage(), 'docs/limits.md': limitsPage() });
  return Promise.all(
    pages.map(async ([path, text]) => [path, await format(text, { ...(await resolveConfig(path)), filepath: path })]),
  );
}
