import type { InputSchema } from './json-schema.js';

interface SchemaNode {
  type?: string | readonly string[];
  description?: string;
  enum?: readonly unknown[];
  const?: unknown;
  anyOf?: readonly SchemaNode[];
  oneOf?: readonly SchemaNode[];
  allOf?: readonly SchemaNode[];
  items?: SchemaNode | readonly SchemaNode[];
  properties?: Readonly<Record<string, SchemaNode>>;
  required?: readonly string[];
  additionalProperties?: SchemaNode;
}

/** A cell's `value` is offered as text, so its other types get fields of their own, which input takes as `value`. */
const TYPED_VALUES = { number: 'numberValue', boolean: 'boolValue' };

/**
 * A schema in which every node has exactly one `type` and no union. Gemma's chat template fails on a list of types
 * and on none, and Gemini, behind some MCP hosts, on those and on `anyOf`. Input is still checked against the whole.
 */
export function toPortableSchema(schema: InputSchema): InputSchema {
  return portable(schema) as InputSchema;
}

function portable(node: SchemaNode): SchemaNode {
  const { items, properties, required, additionalProperties, enum: options, ...single } = narrowed(node);
  const result: SchemaNode = single;
  // Gemini takes only texts as options.
  if (options?.every((option) => typeof option === 'string')) result.enum = options;
  else if (options) result.description = `${single.description ?? ''} One of: ${options.join(', ')}.`.trim();
  if (single.type === 'array') result.items = portable({ anyOf: [items ?? {}].flat() });
  if (additionalProperties) result.additionalProperties = portable(additionalProperties);
  return properties ? { ...result, ...portableFields(properties, required) } : result;
}

function portableFields(properties: Record<string, SchemaNode>, required: readonly string[] = []): SchemaNode {
  const valueTypes = choicesOf(properties.value ?? {}).map(({ type }) => type);
  const typedValues = Object.entries(TYPED_VALUES)
    .filter(([type]) => valueTypes[0] === 'string' && valueTypes.includes(type))
    .map(([type, name]) => [name, { type }] as const);
  const fields = Object.entries(properties).map(([name, field]) => [name, portable(field)] as const);
  const needed = required.filter((name) => name !== 'value' || typedValues.length === 0);
  return {
    properties: Object.fromEntries([...fields, ...typedValues]),
    ...(needed.length > 0 && { required: needed }),
  };
}

/** One type for a union. An object wins, since wherever a text may stand in for one, the object can say the same. */
function narrowed(node: SchemaNode): SchemaNode {
  const choices = choicesOf(node).filter(({ type }) => type !== 'null');
  const type = choices.some(({ type }) => type === 'object') ? 'object' : (choices[0]?.type ?? 'string');
  const alike = choices.filter((choice) => choice.type === type);
  const names = new Set(alike.flatMap(({ properties = {} }) => Object.keys(properties)));
  const fields = [...names].map((name) => [
    name,
    { anyOf: alike.flatMap(({ properties }) => properties?.[name] ?? []) },
  ]);
  return {
    ...alike[0],
    type,
    enum:
      alike.length > 0 && alike.every((choice) => choice.enum)
        ? [...new Set(alike.flatMap((choice) => choice.enum))]
        : undefined,
    properties: alike.some(({ properties }) => properties) ? Object.fromEntries(fields) : undefined,
    required: alike[0]?.required?.filter((name) => alike.every(({ required }) => required?.includes(name))),
  };
}

/** The alternatives that a node allows, each with one type. An intersection is offered as its parts are. */
function choicesOf({ anyOf, oneOf, allOf, const: only, ...node }: SchemaNode): SchemaNode[] {
  const parts = anyOf ?? oneOf ?? allOf;
  if (parts) return parts.flatMap((part) => choicesOf({ ...node, ...part }));
  if (only !== undefined) node.enum = [only];
  const implied = node.enum ? typeof node.enum[0] : 'object';
  return [node.type ?? implied].flat().map((type) => ({ ...node, type }));
}
