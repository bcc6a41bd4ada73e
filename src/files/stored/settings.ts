// A workbook's settings may hold bytes, such as the package that it was opened from, which JSON has no form for.

import type { WorkbookSettings } from '../../store/workbook.js';
import { refuseDamaged } from './format.js';

const BYTES = '$bytes';
const BYTES_AT_ONCE = 8192;

type Path = readonly string[];

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;

/** A copy of nested data, with what `replace` gives in the place of the objects for which it gives something. */
function replacing(value: unknown, replace: (value: object, path: Path) => unknown, path: Path = []): unknown {
  if (!isObject(value)) return value;
  const replaced = replace(value, path);
  if (replaced !== undefined) return replaced;
  const inner = (item: unknown, key: string | number): unknown => replacing(item, replace, [...path, String(key)]);
  if (Array.isArray(value)) return value.map(inner);
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  return Object.fromEntries(entries.map(([key, item]) => [key, inner(item, key)]));
}

function holdsBytes(value: unknown): boolean {
  return value instanceof Uint8Array || (isObject(value) && Object.values(value).some(holdsBytes));
}

/** Kept bytes may hold copies of any cell, so an agent gets nothing of a setting that has some. */
export function withoutBytes(settings: WorkbookSettings): WorkbookSettings {
  return Object.fromEntries(Object.entries(settings).filter(([, value]) => !holdsBytes(value)));
}

export function storeBytes(bytes: Uint8Array): object {
  let text = '';
  for (let at = 0; at < bytes.length; at += BYTES_AT_ONCE) {
    text += String.fromCharCode(...bytes.subarray(at, at + BYTES_AT_ONCE));
  }
  return { [BYTES]: btoa(text) };
}

function readBytes(base64: unknown, path: Path): Uint8Array {
  try {
    const text = atob(base64 as string);
    return new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  } catch {
    return refuseDamaged(['settings', ...path].join('.'));
  }
}

/** The settings with whatever `place` makes of each array of bytes in that array's place. */
export function storeSettings(settings: WorkbookSettings, place: (bytes: Uint8Array, path: Path) => unknown): unknown {
  return replacing(settings, (value, path) => (value instanceof Uint8Array ? place(value, path) : undefined));
}

export function readSettings(stored: object): WorkbookSettings {
  const read = (value: object, path: Path): unknown => (BYTES in value ? readBytes(value[BYTES], path) : undefined);
  return replacing(stored, read) as WorkbookSettings;
}

/** What the settings have at the end of a path. */
export function settingAt(settings: WorkbookSettings, path: Path): unknown {
  return path.reduce<unknown>((value, key) => (value as Record<string, unknown> | undefined)?.[key], settings);
}
