import { usedArea } from '../../store/filled-cells.js';
import type { Workbook, WorkbookSettings } from '../../store/workbook.js';
import type { Contents, Note } from '../types.js';
import { inDateSystem } from './date-system.js';
import { withUnusedNames } from './rename.js';

/** Whether the workbook is just the sheet that a new one starts with, which an added file may replace. */
export function isBlankWorkbook({ sheets: [sheet, ...others], names }: Workbook): boolean {
  return others.length + names.length + sheet.tables.length + sheet.objects.length === 0 && !usedArea(sheet);
}

/** The workbook's settings, and the file's where it has none. It keeps the packages of both. */
function joinedSettings(present: WorkbookSettings, { isDate1904: _, ...added }: WorkbookSettings): WorkbookSettings {
  const kept = present.packages ?? [];
  const packages = [...kept, ...(added.packages ?? []).filter(({ id }) => !kept.some((other) => other.id === id))];
  return { ...added, ...present, ...(packages.length > 0 && { packages }) };
}

/** Reading a column again would give dates of the file's system. */
function withoutDateReadings({ alternatives, ...note }: Note): Note {
  const kept = alternatives?.filter((other) => !('reading' in other && other.reading.endsWith('-first')));
  return kept?.length ? { ...note, alternatives: kept } : note;
}

/** A file's contents, made fit to stand beside the workbook's own sheets. Its names and settings are those of both. */
export function fitBeside(file: Contents, present: Workbook): Contents {
  const { sheets, names = [], settings = {}, notes, ...rest } = withUnusedNames(file, present);
  const isDate1904 = Boolean(present.settings.isDate1904);
  const isAlike = Boolean(settings.isDate1904) === isDate1904;
  return {
    ...rest,
    title: present.title,
    sheets: isAlike ? sheets : sheets.map((sheet) => inDateSystem(sheet, isDate1904)),
    hasCurrentResults: isAlike && file.hasCurrentResults,
    names: [...present.names, ...names],
    settings: joinedSettings(present.settings, settings),
    notes: isAlike ? notes : notes.map(withoutDateReadings),
  };
}
