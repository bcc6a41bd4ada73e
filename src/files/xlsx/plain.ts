/** An object without the properties that are `undefined`, so that it is the same after a trip through JSON. */
export function defined<T extends object>(object: T): T {
  return Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined)) as T;
}

/** A flag that is either set or absent. */
export const ifSet = (flag: unknown): true | undefined => (flag ? true : undefined);

/** What a map has for a key, which `make` gives the first time. */
export function remembered<Key, Value>(map: Map<Key, Value>, key: Key, make: () => Value): Value {
  if (!map.has(key)) map.set(key, make());
  return map.get(key) as Value;
}
