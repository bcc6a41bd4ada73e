import { readdirSync, statSync } from 'node:fs';
import { join, relative, sep } from 'node:path';

/** The files at or under a path, but for installed packages: from the current folder, with forward slashes. */
export function filesIn(path: string): string[] {
  if (statSync(path).isFile()) return [relative('.', path).replaceAll(sep, '/')];
  return readdirSync(path)
    .filter((name) => name !== 'node_modules')
    .flatMap((name) => filesIn(join(path, name)));
}
