import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { dataPath } from '../../support/data.js';

const SCHEMAS: [RegExp, string][] = [
  [/^xl\/(?:workbook|styles|sharedStrings|metadata|comments\d*|(?:worksheets|tables|pivot\w+)\/\w+)\.xml$/, 'sml.xsd'],
  [/^xl\/charts\/chart\d+\.xml$/, 'dml-chart.xsd'],
  [/^xl\/drawings\/drawing\d+\.xml$/, 'dml-spreadsheetDrawing.xsd'],
];

/** The kinds of complaint that xmllint has about some packages' parts. */
export function complaintsAbout(packages: Record<string, string>[]) {
  const folder = mkdtempSync(join(tmpdir(), 'xlsx-'));
  const lines = SCHEMAS.flatMap(([pattern, schema]) => {
    const files = packages.flatMap((parts, at) =>
      Object.keys(parts)
        .filter((path) => pattern.test(path))
        .map((path) => {
          const file = join(folder, `${at}-${basename(path)}`);
          // In a strict file's namespace the schemas would refuse the root, and look no further.
          writeFileSync(
            file,
            parts[path].replaceAll(
              'purl.oclc.org/ooxml/spreadsheetml',
              'schemas.openxmlformats.org/spreadsheetml/2006',
            ),
          );
          return file;
        }),
    );
    if (files.length === 0) return [];
    const options = { encoding: 'utf8', maxBuffer: 2 ** 30 } as const;
    return spawnSync('xmllint', ['--noout', '--schema', dataPath('schemas', schema), ...files], options).stderr.split(
      '\n',
    );
  });
  rmSync(folder, { recursive: true });
  // The schemas leave out the attribute that keeps a text's spaces, which Excel writes too.
  const complaints = lines.filter((text) => text.includes('error') && !text.includes('XML/1998/namespace}space'));
  return new Set(complaints.map((text) => text.replace(/^.*?error : /, '').replace(/ Expected is.*/, '')));
}
