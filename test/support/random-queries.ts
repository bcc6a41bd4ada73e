import fc from 'fast-check';

/** A table with blanks, empty text, several cases of one word, stray text among numbers and a column of mixed kinds. */
export const COLUMNS = [
  { id: 'region', type: 'text' },
  { id: 'name', type: 'text' },
  { id: 'qty', type: 'number' },
  { id: 'price', type: 'number' },
  { id: 'day', type: 'date' },
  { id: 'moment', type: 'datetime' },
  { id: 'paid', type: 'boolean' },
  { id: 'mixed', type: 'any' },
] as const;

const REGIONS = ['North', 'north', 'NORTH', 'South', 'east', 'West', ''];
const oneOf = <T>(...values: T[]) => fc.constantFrom(...values);
const orBlank = <T>(values: fc.Arbitrary<T>) => fc.option(values, { freq: 7 });
const often = <T, U>(usual: fc.Arbitrary<T>, rare: fc.Arbitrary<U>) =>
  fc.oneof({ weight: 9, arbitrary: usual }, { weight: 1, arbitrary: rare });
const sometimes = <T>(values: fc.Arbitrary<T>) => fc.option(values, { freq: 2, nil: undefined });

const word = fc.string({ unit: oneOf('a', 'b', 'm', 'A', 'M', 'z'), minLength: 1, maxLength: 3 });
const qty = fc.integer({ min: -3, max: 12 });
// Quarters add up exactly, so that two engines agree on which sums tie.
const price = fc.integer({ min: -40, max: 400 }).map((quarters) => quarters / 4);
const day = fc
  .integer({ min: 0, max: 60 })
  .map((step) => new Date(Date.UTC(2023, 11, 20 + step * 8)).toISOString().slice(0, 10));
const moment = fc.tuple(day, oneOf('00:00:00', '09:30:00', '23:59:59')).map((parts) => parts.join('T'));

/** The same rows for the same seed. */
export function randomRows(count: number, seed: number) {
  const row = fc.record({
    region: orBlank(oneOf(...REGIONS)),
    name: orBlank(word),
    qty: orBlank(often(qty, oneOf('none', 'tbd'))),
    price: orBlank(price),
    day: orBlank(day),
    moment: orBlank(moment),
    paid: orBlank(fc.boolean()),
    mixed: orBlank(fc.oneof(qty, word)),
  });
  return fc.sample(row, { seed, numRuns: count, unbiased: true }).map((cells, i) => ({ id: `r${i}`, ...cells }));
}

function comparisons(column: string, value: fc.Arbitrary<string | number>) {
  const ascending = (pair: (string | number)[]) =>
    pair.toSorted((a, b) => (Number.isNaN(+a) ? String(a).localeCompare(String(b)) : +a - +b));
  return fc
    .oneof(
      fc.record({ op: oneOf('eq', 'neq', 'lt', 'lte', 'gt', 'gte'), value }),
      fc.record({ op: oneOf('in', 'not_in'), value: fc.array(value, { maxLength: 4 }) }),
      fc.record({ op: oneOf('between'), value: fc.tuple(value, value).map(ascending) }),
      fc.record({ op: oneOf('is_null', 'is_not_null') }),
    )
    .map((rest) => ({ column, ...rest }));
}

const comparison = fc.oneof(
  comparisons('region', oneOf(...REGIONS.slice(0, -1))),
  comparisons('name', word),
  comparisons('qty', fc.oneof(qty, qty.map(String))),
  comparisons('price', price),
  comparisons('day', day),
  comparisons('moment', fc.oneof(day, moment)),
  comparisons('mixed', qty),
  comparisons('mixed', word),
  fc.record({ column: oneOf('paid'), op: oneOf('eq', 'neq'), value: fc.boolean() }),
  fc.record({ column: oneOf('qty'), op: oneOf('eq', 'neq'), value: oneOf('TBD') }),
  fc.record({
    column: oneOf('name', 'region'),
    op: oneOf('contains', 'starts_with', 'ends_with'),
    value: fc.oneof(word, oneOf('th', 'NO')),
  }),
);

/** Conditions with every operator, nested up to three deep. */
export const randomWhere = fc.letrec((tie) => {
  const parts = fc.array(tie('where'), { minLength: 1, maxLength: 3 });
  return {
    where: fc.oneof(
      { maxDepth: 2 },
      { weight: 3, arbitrary: comparison },
      fc.record({ and: parts }),
      fc.record({ or: parts }),
      fc.record({ not: tie('where') }),
    ),
  };
}).where;

const columnId = oneOf(...COLUMNS.map(({ id }) => id));
const direction = oneOf('asc', 'desc');
const window = { limit: sometimes(fc.nat(30)), offset: sometimes(fc.nat(5)) };

const key = fc.oneof(
  fc.record({ column: columnId }),
  fc.record({ column: oneOf('day', 'moment'), bucket: oneOf('day', 'week', 'month', 'quarter', 'year') }),
  fc.record({ column: oneOf('price'), bucket: oneOf(10, 2.5) }),
);

const numeric = oneOf('qty', 'price');
const measure = fc.oneof(
  fc.record({ fn: oneOf('count', 'count_distinct'), column: columnId }),
  fc.record({ fn: oneOf('sum', 'avg', 'min', 'max', 'median', 'stdev'), column: numeric }),
  fc.record({ fn: oneOf('min', 'max'), column: oneOf('day', 'moment') }),
  fc.record({ fn: oneOf('percentile'), column: numeric, p: oneOf(0, 0.1, 0.75, 1) }),
  fc.record({ fn: oneOf('share') }),
);

const rowQuery = fc.record({
  where: sometimes(randomWhere),
  select: fc.uniqueArray(columnId, { maxLength: 3 }).map((ids) => ['id', ...ids]),
  orderBy: fc.uniqueArray(fc.record({ columnId, direction }), { maxLength: 3, selector: (sort) => sort.columnId }),
  ...window,
});

/** Keys are called k0, k1; the aggregates n (rows), s (a sum), then a0, a1 and so on. */
const groupedQuery = fc.array(key, { maxLength: 2 }).chain((keys) => {
  const sortKey = fc.record({ columnId: oneOf('n', 's', ...keys.map((_, i) => `k${i}`)), direction });
  const ordering = fc.oneof(
    fc.record({ orderBy: fc.uniqueArray(sortKey, { maxLength: 2, selector: (sort) => sort.columnId }) }),
    fc.record({
      orderBy: fc.tuple(fc.record({ columnId: oneOf('n', 's'), direction })),
      top: fc.record({ n: fc.integer({ min: 1, max: 3 }), per: fc.constant(keys.length > 0 ? ['k0'] : []) }),
    }),
  );
  const rest = fc.record({
    where: sometimes(randomWhere),
    groupBy: fc.constant(keys.map((field, i) => ({ ...field, as: `k${i}` }))),
    aggregate: fc
      .array(measure, { maxLength: 3 })
      .map((more) => [
        { fn: 'count', as: 'n' },
        { fn: 'sum', column: 'price', as: 's' },
        ...more.map((item, i) => ({ ...item, as: `a${i}` })),
      ]),
    having: sometimes(fc.record({ column: oneOf('n', 's'), op: oneOf('gt', 'lte', 'neq'), value: fc.nat(8) })),
    ...window,
  });
  return fc.tuple(rest, ordering).map(([query, order]) => ({ ...query, ...order }));
});

/** The same inputs to `query` for the same seed. */
export function randomQueries(count: number, seed: number) {
  return fc.sample(fc.oneof(rowQuery, groupedQuery, groupedQuery), { seed, numRuns: count, unbiased: true });
}
