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

/** An XLSX file as LibreOffice saves it, having computed the formulas that came without a result. */
export function savedByLibreOffice(xlsx: Uint8Array): Buffer {
  const folder = mkdtempSync(join(tmpdir(), 'agent-sheet-'));
  try {
    writeFileSync(join(folder, 'book.xlsx'), xlsx);
    const profile = `-env:UserInstallation=${pathToFileURL(join(folder, 'profile'))}`;
    const args = [profile, '--headless', '--convert-to', 'xlsx', '--outdir', 'out', 'book.xlsx'];
    execFileSync(SOFFICE, args, { cwd: folder, timeout: 300_000 });
    return readFileSync(join(folder, 'out', 'book.xlsx'));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
