import { isRecord } from '../operations/input/lenient.js';

/** The keywords of JSON Schema that the tools use. */
export interface SchemaNode {
  readonly type?: string | readonly string[];
  readonly description?: string;
  readonly enum?: readonly unknown[];
  readonly anyOf?: readonly SchemaNode[];
  readonly items?: SchemaNode;
  readonly properties?: Readonly<Record<string, SchemaNode>>;
  readonly required?: readonly string[];
  readonly additionalProperties?: unknown;
}

const PLAIN: readonly SchemaNode[] = ['string', 'number', 'boolean', 'null'].map((type) => ({ type }));
const ANY_VALUE: SchemaNode = { anyOf: [...PLAIN, { type: 'array', items: { anyOf: PLAIN } }] };
const OBJECT_AS_TEXT: SchemaNode = { type: 'string', description: 'An object, as JSON text.' };

function choicesOf(node: SchemaNode): readonly SchemaNode[] {
  return (
    node.anyOf?.flatMap(choicesOf) ?? (Array.isArray(node.type) ? node.type.map((type: string) => ({ type })) : [node])
  );
}

function either(choices: readonly SchemaNode[], description: string | undefined): SchemaNode {
  const distinct = [...new Map(choices.map((choice) => [JSON.stringify(choice), choice])).values()];
  return { ...(distinct.length === 1 ? distinct[0] : { anyOf: distinct }), ...(description && { description }) };
}

function strictChoice(node: SchemaNode): SchemaNode {
  if (node.type === 'object') return node.properties ? toStrictSchema(node) : OBJECT_AS_TEXT;
  if (node.type === 'array') return { type: 'array', items: strictField(node.items ?? {}, true) };
  if (node.enum) return { type: node.type ?? 'string', enum: node.enum };
  return node.type ? { type: node.type } : ANY_VALUE;
}

function strictField(node: SchemaNode, isRequired: boolean): SchemaNode {
  const choices = choicesOf(node).map(strictChoice).flatMap(choicesOf);
  return either(isRequired ? choices : [...choices, { type: 'null' }], node.description);
}

/**
 * An object's schema as OpenAI's strict mode wants it: closed, with every field required. A field that was optional
 * takes `null`, and an object with free keys is sent as JSON text.
 */
export function toStrictSchema({ properties = {}, required = [] }: SchemaNode): SchemaNode {
  const fields = Object.entries(properties).map(
    ([name, node]) => [name, strictField(node, required.includes(name))] as const,
  );
  return {
    type: 'object',
    properties: Object.fromEntries(fields),
    required: Object.keys(properties),
    additionalProperties: false,
  };
}

/** Drops the nulls that strict mode forced, lest one clear a filter or a formula. A cell's `value` may truly be null. */
export function withoutForcedNulls(input: unknown, schema: SchemaNode): unknown {
  const choices = choicesOf(schema);
  if (Array.isArray(input))
    return input.map((item) => withoutForcedNulls(item, choices.find(({ items }) => items)?.items ?? {}));
  if (!isRecord(input)) return input;
  const shape = choices.find(({ properties }) => properties && Object.keys(input).every((key) => key in properties));
  if (!shape) return input;
  const kept = Object.entries(input).filter(
    ([key, value]) => value !== null || key === 'value' || shape.required?.includes(key),
  );
  return Object.fromEntries(
    kept.map(([key, value]) => [key, withoutForcedNulls(value, shape.properties?.[key] ?? {})]),
  );
}
