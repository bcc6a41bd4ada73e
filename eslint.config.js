import js from '@eslint/js';
import lit from 'eslint-plugin-lit';
import wc from 'eslint-plugin-wc';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';
import noFloatingGenerators from './scripts/no-floating-generators.js';
import supportedBrowsers from './scripts/supported-browsers.js';

export default defineConfig(
  globalIgnores(['**/dist/', '.cache/']),
  js.configs.recommended,
  typescript.configs.strict,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      'no-eval': 'error',
      'no-new-func': 'error',
      'no-warning-comments': 'error',
    },
  },
  {
    files: ['{src,components,styles}/**/*.ts'],
    languageOptions: { parserOptions: { project: 'tsconfig.json', tsconfigRootDir: import.meta.dirname } },
    plugins: { slices: { rules: { 'no-floating-generators': noFloatingGenerators } } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      // Of the rules that need types, those that find faults: lost promises and "[object Object]".
      '@typescript-eslint/await-thenable': 'error',
      '@typescript-eslint/no-base-to-string': 'error',
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/no-misused-promises': ['error', { checksVoidReturn: false }],
      '@typescript-eslint/no-unnecessary-type-assertion': 'error',
      'slices/no-floating-generators': 'error',
    },
  },
  {
    files: ['{src,components}/**/*.ts'],
    ignores: ['src/cli/**'],
    plugins: { local: { rules: { 'supported-browsers': supportedBrowsers } } },
    // docs/install.md states these.
    rules: { 'local/supported-browsers': ['error', { chrome: '120', firefox: '128', safari: '17.4' }] },
  },
  {
    files: ['components/**/*.ts'],
    extends: [lit.configs['flat/recommended'], wc.configs['flat/recommended']],
  },
  // French sets a no-break space beside some punctuation.
  { files: ['components/locales/fr/*'], rules: { 'no-irregular-whitespace': ['error', { skipTemplates: true }] } },
  {
    files: ['test/**'],
    rules: {
      'no-restricted-properties': [
        'error',
        ...['describe', 'it', 'test'].map((object) => ({ object, property: 'only' })),
      ],
      // A wrong `!` fails the test, and Chai asserts through bare properties.
      '@typescript-eslint/no-non-null-assertion': 'off',
      '@typescript-eslint/no-unused-expressions': 'off',
    },
  },
  { rules: { '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }] } },
);
