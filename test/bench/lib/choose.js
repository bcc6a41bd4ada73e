import { readdirSync } from 'node:fs';
import { basename } from 'node:path';

/** The names of the modules in a folder, given by its URL. */
export const modulesIn = (folder) => readdirSync(folder).map((file) => basename(file, '.js'));

/** Those of `names` that are in `wanted`, or all of them if nothing is asked for. */
export const choose = (names, wanted) => names.filter((name) => wanted?.includes(name) ?? true);
