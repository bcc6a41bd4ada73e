// Writes dist/frameworks/ from custom-elements.json.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { format } from 'prettier';
import { DIST, ROOT } from '../test/support/paths.js';
import { angularDirectives, reactTypings, svelteTypings, vueTypings, type ElementApi } from './framework-typings.js';

interface Declaration {
  name: string;
  tagName?: string;
  members: { kind: string; name: string; readonly?: boolean; type?: { text: string }; description?: string }[];
  events?: ElementApi['events'];
}

const PUBLIC_TAGS = ['sheet-grid', 'agent-chat'];
const manifest: { modules: { declarations: Declaration[] }[] } = JSON.parse(
  readFileSync(join(ROOT, 'custom-elements.json'), 'utf8'),
);
const declarations = manifest.modules.flatMap((module) => module.declarations);

const elements = PUBLIC_TAGS.map((tag): ElementApi => {
  const declaration = declarations.find(({ tagName }) => tagName === tag);
  if (!declaration) throw new Error(`custom-elements.json has no <${tag}>.`);
  const properties = declaration.members
    .filter(({ kind, readonly }) => kind === 'field' && !readonly)
    .map(({ name, type, description }) => ({ name, type: type?.text, description }));
  return { tag, className: declaration.name, properties, events: declaration.events ?? [] };
});

const files = {
  'angular.ts': angularDirectives(elements),
  'react.d.ts': reactTypings(elements),
  'svelte.d.ts': svelteTypings(elements),
  'vue.d.ts': vueTypings(elements),
  // Svelte's typings have no code, but an app may import them all the same.
  'empty.js': 'export {};',
};
const folder = join(DIST, 'frameworks');
mkdirSync(folder, { recursive: true });
for (const [name, source] of Object.entries(files)) {
  writeFileSync(join(folder, name), await format(source, { filepath: name, printWidth: 120, singleQuote: true }));
}
