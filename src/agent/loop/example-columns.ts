import type { ColumnSchema } from '../../operations/schema.js';

const NOT_A_QUANTITY = /(^|[^a-z])(id|no|year|zip|code|number|index)($|[^a-z])|\?$/i;

/**
 * Headers that make a sensible example request: a quantity worth adding up, and a category worth grouping by.
 * With some `rows` to look at, a category is a column in which a few values repeat.
 */
export function exampleColumns(
  columns: readonly ColumnSchema[],
  rows: readonly Record<string, unknown>[] = [],
): { measure?: string; category?: string } {
  const varies = ({ id }: ColumnSchema, least: number, most: number): boolean => {
    const distinct = new Set(rows.map((row) => row[id])).size;
    return rows.length < 10 || (distinct >= least && distinct <= most);
  };
  const named = columns.filter(({ header }) => !NOT_A_QUANTITY.test(header));
  const labels = named.filter(({ type }) => type === 'select' || type === 'text');
  const category =
    labels.find(({ type }) => type === 'select') ?? labels.find((column) => varies(column, 2, rows.length / 2));
  const measure = named.find((column) => column.type === 'number' && varies(column, 3, Infinity));
  return { measure: measure?.header, category: category?.header };
}
