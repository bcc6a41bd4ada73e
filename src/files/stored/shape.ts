import * as v from 'valibot';

/** A type without `readonly` and `?` at any depth, so that a field that only one of two types has is a difference. */
type Bare<T> = T extends readonly (infer Item)[]
  ? Bare<Item>[]
  : T extends object
    ? { -readonly [Field in keyof T]-?: Bare<T[Field]> }
    : T;

type IfSame<A, B> = [Bare<A>, Bare<B>] extends [Bare<B>, Bare<A>] ? unknown : never;

type Schemas<T> = Record<keyof T, v.GenericSchema>;

/**
 * Makes the schema that stores a type. A schema drops the fields that it doesn't list, so this compiles only if every
 * field of the type has an entry that takes exactly that field's values. Further entries are the stored form's own.
 * The compiler reports a missing entry as "not assignable to type 'never'" on all the others.
 */
export function shapeOf<T>() {
  return <Entries extends Schemas<T> & v.ObjectEntries>(
    entries: Entries & NoInfer<{ [Field in keyof T]-?: IfSame<v.InferOutput<Entries[Field]>, T[Field]> }>,
  ): v.ObjectSchema<Entries, undefined> => v.object<Entries>(entries);
}
