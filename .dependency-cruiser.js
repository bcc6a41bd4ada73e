/** The parts of src/, innermost first. Each may import only those before it. */
const LAYERS = [
  'base/',
  'values/',
  'store/',
  'formula/',
  'rules/',
  'query/',
  'operations/',
  'controller/',
  'agent/',
  'providers/',
  'files/',
  'sources/',
  'adapters/',
  'entries/',
  'cli/',
];

const forbid = (name, from, to) => ({ name, severity: 'error', from, to });
const anyOf = (layers) => `^src/(${layers.join('|')})`;

export default {
  forbidden: [
    ...LAYERS.slice(0, -1).map((layer, index) =>
      forbid('imports-run-inward', { path: anyOf([layer]) }, { path: anyOf(LAYERS.slice(index + 1)) }),
    ),
    forbid('no-cycles', {}, { circular: true }),
    forbid('no-page-code-in-src', { path: '^src/' }, { path: ['^(components|styles)/', 'node_modules/@?lit[/-]'] }),
    forbid('node-only-in-cli', { pathNot: '^src/(cli/|entries/mcp-apps)' }, { dependencyTypes: ['core'] }),
    forbid('cli-stays-out-of-pages', { path: '^(components|styles)/' }, { path: '^src/cli/' }),
    forbid('no-development-code', {}, { path: '^(test|scripts|demo)/' }),
    // An optional peer is reported as undeclared too.
    forbid('only-declared-packages', {}, { dependencyTypes: ['npm-no-pkg'], dependencyTypesNot: ['npm-peer'] }),
    forbid('imports-resolve', {}, { couldNotResolve: true }),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'node', 'default', 'types'],
      mainFields: ['module', 'main', 'types'],
    },
  },
};
