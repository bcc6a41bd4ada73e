import { createHttpSource, createSqlHandler } from '../../src/entries/sql.js';

const SQL_TYPES = {
  text: 'varchar',
  number: 'double precision',
  date: 'date',
  datetime: 'timestamp',
  boolean: 'boolean',
};

export const quoted = (name) => `"${name.replaceAll('"', '""')}"`;

/** The statements that make a table, written without the code under test. */
export function tableSql(name, columns, rows) {
  const typeOf = ({ id, type }) => ((id === 'id' || id === 'order') && type === 'number' ? 'integer' : SQL_TYPES[type]);
  const literal = (column, value) => {
    const text = column.type === 'datetime' ? value?.replace('T', ' ') : value;
    return `cast(${text === null || text === undefined ? 'null' : `'${String(text).replaceAll("'", "''")}'`} as ${typeOf(column)})`;
  };
  const tuples = rows.map((row) => `(${columns.map((column) => literal(column, row[column.id]))})`);
  return [
    `drop table if exists ${quoted(name)}`,
    `create table ${quoted(name)} (${columns.map((column) => `${quoted(column.id)} ${typeOf(column)}`)})`,
    `insert into ${quoted(name)} values ${tuples}`,
  ];
}

/** A source that reaches a handler as a page would, with no socket between them. `link` can break the way there. */
export function served(engine, name, table, options = {}) {
  const errors = [];
  const handler = createSqlHandler({
    engine,
    tables: { [name]: table },
    authorize: () => true,
    onError: (error) => errors.push(error),
    ...options,
  });
  const link = { calls: [], errors, send: (request) => handler(request), handler };
  const fetch = (url, init) => {
    link.calls.push({ ...JSON.parse(init.body), signal: init.signal });
    return link.send(new Request(url, init));
  };
  return { source: createHttpSource({ url: 'http://127.0.0.1/sql', table: name, fetch }), link };
}

/** Waits for a condition, however long a busy machine takes. The test's own time limit ends a wait in vain. */
export async function until(condition) {
  while (!(await condition())) await new Promise((resolve) => setTimeout(resolve, 5));
}
