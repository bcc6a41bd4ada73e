import type { ColumnSchema } from '../../operations/sheets/schema.js';

type Candidate = Pick<ColumnSchema, 'id' | 'header' | 'type'>;
type Rows = readonly Record<string, unknown>[];

const NOT_A_QUANTITY = /(^|[^a-z])(id|no|year|zip|code|number|index)($|[^a-z])|\?$/i;
const AN_AMOUNT = /(^|[^a-z])(amount|total|revenue|sales|price|cost|value|quantity|qty)s?($|[^a-z])/i;
const FEWEST_ROWS_TO_JUDGE = 10;
const MOST_GROUPS_AT_A_GLANCE = 12;
/** Whole numbers from here up that all have as many digits are likely to be codes. */
const LOWEST_CODE = 1000;

/**
 * Headers that make a sensible example request: a quantity worth adding up, and a category worth grouping by.
 * With some `rows` to look at, a category is a column in which a few values repeat.
 */
export function exampleColumns(
  columns: readonly Candidate[],
  rows: Rows = [],
): { measure?: string; category?: string } {
  const varies = ({ id }: Candidate, least: number, most: number): boolean => {
    const distinct = new Set(rows.map((row) => row[id])).size;
    return rows.length < FEWEST_ROWS_TO_JUDGE || (distinct >= least && distinct <= most);
  };
  const named = columns.filter(({ header }) => !NOT_A_QUANTITY.test(header));
  const labels = named.filter((column) => column.type === 'text' && varies(column, 2, rows.length / 2));
  const category =
    named.find(({ type }) => type === 'select') ??
    labels.find((column) => varies(column, 2, MOST_GROUPS_AT_A_GLANCE)) ??
    labels.at(0);
  const numbers = named.filter((column) => column.type === 'number' && varies(column, 3, Infinity));
  const measure =
    numbers.find(({ header }) => AN_AMOUNT.test(header)) ??
    numbers.find((column) => !holdsCodes(column, rows)) ??
    numbers.at(0);
  return { measure: measure?.header, category: category?.header };
}

function holdsCodes({ id }: Candidate, rows: Rows): boolean {
  const numbers = rows.map((row) => row[id]).filter((value) => typeof value === 'number');
  const lengths = new Set(numbers.map((value) => String(value).length));
  return lengths.size === 1 && numbers.every((value) => Number.isInteger(value) && value >= LOWEST_CODE);
}
