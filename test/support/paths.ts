import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** Where the build is written, and where tests and benchmarks read it. */
export const DIST = resolve(ROOT, process.env.AGENT_SHEET_DIST ?? 'dist');
