import * as v from 'valibot';

type Test = (value: unknown) => boolean;
type Item = v.StrictObjectSchema<v.ObjectEntries, undefined>;

/** Passes only values that the field's schema would take unchanged. It knows the plainest kinds, and passes no other. */
function testOf(schema: v.GenericSchema): Test {
  const field: { type: string; wrapped?: v.GenericSchema; default?: unknown; check?: Test } = schema;
  const { type, wrapped, check } = field;
  if ('pipe' in schema) {
    const [first, ...steps] = schema.pipe as [v.GenericSchema, ...v.GenericPipeItem[]];
    return steps.every(({ kind }) => kind === 'metadata') ? testOf(first) : () => false;
  }
  if (type === 'optional' && wrapped && field.default === undefined) return testOf(wrapped);
  return type === 'custom' && check ? check : (value) => typeof value === type && !Number.isNaN(value);
}

function itemTest({ entries }: Item): Test {
  const names = Object.keys(entries);
  const tests = names.map((name) => testOf(entries[name]));
  const required = names.map((name) => Number(entries[name].type !== 'optional'));
  const requiredCount = required.filter(Boolean).length;
  return (item) => {
    if (typeof item !== 'object' || item === null || Object.getPrototypeOf(item) !== Object.prototype) return false;
    let count = 0;
    for (const name in item) {
      const field = names.indexOf(name);
      if (field < 0 || !tests[field]((item as Record<string, unknown>)[name])) return false;
      count += required[field];
    }
    return count === requiredCount;
  };
}

/**
 * `v.array(item)` for lists of up to hundreds of thousands of flat objects. A list that is plainly right is taken as
 * it is, where valibot would make several objects for each field. valibot judges all others, and words the refusal.
 */
export function longList<Schema extends Item>(
  item: Schema,
): v.GenericSchema<v.InferInput<Schema>[], v.InferOutput<Schema>[]> {
  const list = v.array(item);
  const fits = itemTest(item);
  const isPlainlyRight = (input: unknown): boolean => Array.isArray(input) && input.findIndex((at) => !fits(at)) < 0;
  const asGiven = v.custom<v.InferOutput<Schema>[]>(() => true);
  return v.pipe(
    v.lazy((input) => (isPlainlyRight(input) ? asGiven : list)),
    v.metadata({ describedBy: list }),
  );
}
