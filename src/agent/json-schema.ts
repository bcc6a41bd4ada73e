import { toJsonSchema, type JsonSchema } from '@valibot/to-json-schema';
import type * as v from 'valibot';
import { isWrite } from '../controller/pipeline/call.js';
import type { Operation } from '../operations/define.js';

/** A tool's input: always an object at the root, and never with a `$ref`. */
export interface InputSchema {
  readonly type: 'object';
  readonly properties: Readonly<Record<string, object>>;
  readonly required?: readonly string[];
}

const NOISE = new Set([
  '$schema',
  'additionalProperties',
  'default',
  'maxLength',
  'minItems',
  'maxItems',
  'propertyNames',
]);

/** Drops what costs a model bytes and tells it nothing. Input is checked here in full, whatever the model was told. */
function trimmed(node: unknown, isFieldList = false): unknown {
  if (Array.isArray(node)) return node.map((item) => trimmed(item));
  if (typeof node !== 'object' || node === null) return node;
  const isNoise = (key: string, value: unknown): boolean =>
    (NOISE.has(key) && !(key === 'additionalProperties' && typeof value === 'object')) ||
    ((key === 'required' || key === 'properties') && Object.keys(value as object).length === 0);
  const entries = Object.entries(node).filter(([key, value]) => isFieldList || !isNoise(key, value));
  return Object.fromEntries(entries.map(([key, value]) => [key, trimmed(value, !isFieldList && key === 'properties')]));
}

const known = new WeakMap<v.GenericSchema, InputSchema>();

export function jsonSchemaOf(schema: v.GenericSchema): InputSchema {
  if (!known.has(schema)) known.set(schema, convert(schema));
  // A copy, since SDKs write to the schemas that they are given.
  return structuredClone(known.get(schema) as InputSchema);
}

/** What a schema's metadata tells models in its place: a JSON Schema (`describedAs`), or another schema (`longList`). */
interface Description {
  readonly jsonSchema?: JsonSchema;
  readonly describedBy?: v.GenericSchema;
}

function describe(schema: v.GenericSchema): JsonSchema {
  return toJsonSchema(schema, {
    typeMode: 'input',
    errorMode: 'ignore',
    overrideAction({ valibotAction }) {
      const { jsonSchema, describedBy } = ('metadata' in valibotAction ? valibotAction.metadata : {}) as Description;
      return describedBy ? describe(describedBy) : jsonSchema;
    },
  });
}

function convert(schema: v.GenericSchema): InputSchema {
  const { $defs, ...root } = describe(schema);
  // The converter also defines what a description has replaced.
  const needed = JSON.stringify(root).includes('"$ref"') ? { ...root, $defs } : root;
  return { type: 'object', properties: {}, ...(trimmed(needed) as object) };
}

/** An operation's own fields and the common ones. `brief` leaves out those that only programs send. */
export function inputSchemaOf(operation: Operation, detail: 'brief' | 'full'): InputSchema {
  const own = jsonSchemaOf(operation.input);
  const common = {
    ...(!operation.isWorkbookWide && { sheet: { type: 'string' } }),
    ...(operation.takesTable && { table: { type: 'string' } }),
    ...(isWrite(operation) && { dryRun: { type: 'boolean' }, expectedRevision: { type: 'integer' } }),
    ...(isWrite(operation) && detail === 'full' && { idempotencyKey: { type: 'string' } }),
  };
  return { ...own, properties: { ...own.properties, ...common, ...own.properties } };
}
