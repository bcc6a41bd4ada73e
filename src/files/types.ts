import type { ViewSpec } from '../query/view/view-types.js';
import type { Reading } from '../values/reading/readings.js';
import type { NamedFormula, Sheet, WorkbookSettings } from '../store/workbook.js';

export type { Reading };

/** Overrides for what is otherwise worked out from the file. */
export interface FileReadOptions {
  /** Settles the columns that read both ways, such as `03/04/2025` and `1.234`. */
  locale?: string;
  /** The row that holds the column names, counted from 1; 0 if there is none. In a workbook, of its first sheet. */
  headerRow?: number;
  /** The same for any sheet of a workbook, by its name. */
  headerRows?: Readonly<Record<string, number>>;
  /** Keeps notes and totals below the table as records. */
  keepFooter?: boolean;
  delimiter?: string;
  /** A label that `TextDecoder` knows. */
  encoding?: string;
  /** Of an encrypted workbook. It is not kept. */
  password?: string;
}

/** Another way to read what a note is about: one column again, or the whole file with other options. */
export type Alternative = { label: string } & (
  | { reading: Reading }
  | { options: FileReadOptions }
  /** The note's column of this table is to be converted, as by `convertColumn`. */
  | { convert: { table: string; type: 'number' | 'date' } }
);

/** Something that a person should know about how a file was read or written. */
export interface Note {
  /** `ambiguous` asks for a decision; the others inform. */
  kind: 'ambiguous' | 'left_out' | 'changed' | 'kept_as_text' | 'saved_value';
  message: string;
  sheet?: string;
  columnId?: string;
  alternatives?: Alternative[];
}

/** Long work reports how far it is, from 0 to 1, and stops when its signal aborts. */
export interface WorkOptions {
  signal?: AbortSignal;
  onProgress?(fraction: number): void;
}

/** What a reader makes of a file. */
export interface Contents {
  readonly sheets: readonly Sheet[];
  readonly names?: readonly NamedFormula[];
  readonly settings?: WorkbookSettings;
  /** These two are by table id. A sheet with no table goes by its own id. */
  readonly views?: ReadonlyMap<string, Partial<ViewSpec>>;
  readonly savedViews?: ReadonlyMap<string, ReadonlyMap<string, ViewSpec>>;
  /** Only a stored workbook has one. */
  readonly title?: string;
  /** The first by default. */
  readonly activeSheetId?: string;
  /** The sheets' `values` have results that Excel would show without calculating. */
  readonly hasCurrentResults?: boolean;
  readonly notes: readonly Note[];
}

/** What every reader is given besides the bytes. */
export interface ReadJob {
  readonly options: FileReadOptions;
  /** The name for a sheet that the file doesn't name. */
  readonly sheetName: string;
  /** The workbook's locale: the last resort for a column that reads both ways. */
  readonly locale: string;
  /** Await it between pieces of work. */
  readonly pause: () => Promise<void>;
  /** Shows the first rows of a file that will take a while. Reading waits until they are painted. */
  readonly preview?: (sheet: Sheet) => Promise<void>;
}

/** What every writer is given besides the cells. */
export interface WriteJob {
  /** Takes what the file couldn't hold. */
  readonly notes: Note[];
  /** The view of a table or, by its id, of a sheet that has none. */
  viewOf(tableId: string): ViewSpec;
  /** Await it between pieces of work, with how much is done. */
  step(fraction: number): Promise<void>;
}

/** A file's bytes, and its type if that isn't the usual one of its format, as for a workbook with macros. */
export interface Written {
  readonly chunks: BlobPart[];
  readonly extension?: string;
  readonly mediaType?: string;
}
