import type { Media } from '../base/media.js';
import type { RemoteRecords } from '../query/remote-table.js';
import type { Slots } from '../store/rows/slots.js';
import type { Column, Table } from '../store/tables/table.js';
import type { Sheet, Workbook } from '../store/workbook.js';
import type { Area } from '../values/address.js';

export const EXPORT_FORMATS = ['csv', 'tsv', 'xlsx', 'json'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

/** Cells to write to a file, as the caller may see them. */
export interface ExportRequest {
  readonly format: ExportFormat;
  readonly workbook: Workbook;
  readonly sheet: Sheet;
  /** The table that was named, else the sheet's main one, and those of its records and columns that were asked for. */
  readonly table: Table;
  readonly slots: Slots;
  readonly columns: readonly Column[];
  /** Stands in for `slots`, where the records are in a database. */
  readonly remote?: RemoteRecords;
  /** Neither a table nor a scope was named, so CSV gets the whole sheet and XLSX the whole workbook. */
  readonly isWhole: boolean;
  readonly source: { readonly kind: 'user' | 'agent' | 'system'; readonly name?: string };
  readonly signal?: AbortSignal;
}

/** Cells to draw, or one chart, as the caller may see them. */
export interface ScreenshotRequest {
  readonly workbook: Workbook;
  readonly sheet: Sheet;
  /** Absent for the used cells. */
  readonly area?: Area;
  readonly chart?: string;
  readonly isRedacted: boolean;
}

/** A picture, and what it shows. */
export interface Screenshot {
  readonly image: Media;
  readonly sheet?: string;
  readonly range?: string;
  readonly chart?: string;
  readonly note?: string;
}

/** What operations need from further out. An element supplies each, and what needs a missing one isn't listed. */
export interface Ports {
  /** Writes cells in a file format. */
  writeFile?(request: ExportRequest): Promise<File>;
  /** Hands the person a file. */
  download?(file: Blob, name: string): void;
  /** Draws cells as the grid does. */
  screenshot?(request: ScreenshotRequest): Promise<Screenshot>;
  /** Asks the chat's model one question, with no tools, and gives its text. */
  model?(request: { system: string; prompt: string; signal?: AbortSignal }): Promise<string>;
  /** Asks the person a yes-or-no question in the grid. */
  confirm?(question: string, signal?: AbortSignal): Promise<boolean>;
  /** Shows long work in the grid, with a button that calls `cancel`. */
  progress?(label: string, cancel: () => void): { update(fraction: number): void; finish(): void };
}
