export type { ArrowTable, ColumnArrays, ArrowType } from '../files/read-columnar.js';
export { exportFile, type ExportOptions, type Exported } from '../files/export.js';
export { fromJSON, importArrow, importColumns, importFile, type ImportOptions } from '../files/import.js';
export type { Opened } from '../files/open.js';
export type { StoredWorkbook } from '../files/stored/format.js';
export { toJSON } from '../files/stored/write.js';
export { switchReading } from '../files/switch-reading.js';
export type { Alternative, Note, Reading, FileReadOptions, WorkOptions } from '../files/types.js';
