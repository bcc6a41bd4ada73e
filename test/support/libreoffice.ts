import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

export const SOFFICE = process.env.SOFFICE ?? 'soffice';

/** Such as "7.4". */
export function libreOfficeVersion(): string {
  const version = /\d+\.\d+/.exec(spawnSync(SOFFICE, ['--version'], { encoding: 'utf8' }).stdout ?? '')?.[0];
  assert.ok(
    version,
    'LibreOffice was not found. Install it (apt-get install libreoffice-calc), or set SOFFICE to its path.',
  );
  return version;
}

/** XLSX files as LibreOffice saves them in a format, having computed the formulas that came without a result. */
export function convertedByLibreOffice(files: readonly Uint8Array[], format: 'xlsx' | 'pdf'): Buffer[] {
  const folder = mkdtempSync(join(tmpdir(), 'agent-sheet-'));
  try {
    files.forEach((file, at) => writeFileSync(join(folder, `${at}.xlsx`), file));
    const profile = `-env:UserInstallation=${pathToFileURL(join(folder, 'profile'))}`;
    const args = [profile, '--headless', '--convert-to', format, '--outdir', 'out'];
    execFileSync(SOFFICE, [...args, ...files.map((_, at) => `${at}.xlsx`)], { cwd: folder, timeout: 900_000 });
    return files.map((_, at) => readFileSync(join(folder, 'out', `${at}.${format}`)));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export const savedByLibreOffice = (xlsx: Uint8Array): Buffer => convertedByLibreOffice([xlsx], 'xlsx')[0];
