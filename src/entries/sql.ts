export { duckdb, type DuckDbConnection } from '../sources/engines/duckdb.js';
export type { Engine, RunStatement, Scan, Session, Statement } from '../sources/engines/engine.js';
export { pglite, postgres, type PgliteDatabase, type PostgresPool, type Rows } from '../sources/engines/postgres.js';
export { trino, type TrinoOptions } from '../sources/engines/trino.js';
export { createSqlHandler, type Access, type SqlHandlerOptions } from '../sources/http-handler.js';
export { createHttpSource, type HttpSourceOptions } from '../sources/http-source.js';
export { createSourceController, type SourceControllerOptions } from '../sources/sheet/connect.js';
export type {
  QueryRequest,
  RowsRequest,
  ScanRequest,
  SourceColumn,
  SourceRow,
  TableInfo,
  TableSource,
  WriteRequest,
  CellEdit,
  RowCopy,
  RowEdit,
  RowInsert,
  RowSubset,
  StagedChanges,
} from '../sources/source.js';
export { createSqlSource, type SqlOptions, type SqlSourceOptions } from '../sources/sql/sql-source.js';
export type { TableColumn, TableDefinition } from '../sources/sql/table-definition.js';
