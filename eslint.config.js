import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import globals from 'globals';
import { builtinModules } from 'node:module';
import typescript from 'typescript-eslint';
import { noCycle } from './scripts/no-cycle.js';

const tests = ['**/*.test.ts', '**/testing/**', 'e2e/**'];
const layers = 'core providers storage workers workbench node team cli library app'.split(' ');
/** From the bottom up. A folder imports only from those before it. */
const folders = {
  core: [
    ...['model', 'stats', 'services', 'prompt', 'grading', 'formats', 'view', 'commands'],
    ...['expected', 'preference', 'run', 'suite', 'merge', 'report', 'evals', 'ci-export'],
    ...['folder', 'backup', 'hand-over'],
    ...['coverage', 'generation', 'failures', 'raters', 'team', 'sending', 'variants', 'tuning'],
    'sharing',
  ],
  workbench: ['session', 'editing', 'runs', 'files', 'links'],
};
const libraries = {
  react: '(react|react-dom|radix-ui|lucide-react)(/.*)?',
  dexie: 'dexie',
  zustand: 'zustand(/.*)?',
  node: `node:.*|${builtinModules.join('|')}`,
};
const browserGlobals = ['window', 'document', 'localStorage', 'indexedDB', 'navigator', 'self'];
const nodeGlobals = ['process', 'Buffer'];

/** `no-restricted-imports` sees declarations only, so `import()` is matched as syntax. */
function restricted(patterns) {
  const calls = patterns.map(({ regex, message }) => ({
    selector: `:matches(ImportExpression, TSImportType) Literal[value=${new RegExp(regex)}]`,
    message,
  }));
  return {
    '@typescript-eslint/no-restricted-imports': ['error', { patterns }],
    'no-restricted-syntax': ['error', ...calls],
  };
}

/** One row of the import table in docs/contributing/architecture.md. */
function layer(name, { imports, uses, without, typesOf = [] }) {
  const inFolders = (folders) => `^(#|(\\.\\./)+(src/)?)(${folders.join('|')})/`;
  const banned = layers.filter((other) => ![name, ...imports, ...typesOf].includes(other));
  const patterns = [
    { regex: inFolders(banned), message: `${name} may import: ${imports.join(', ') || 'itself'}.` },
    ...typesOf.map((other) => ({
      regex: `${inFolders([other])}(?!.*\\?worker$)`,
      allowTypeImports: true,
      message: `${name} may import only the types of ${other}.`,
    })),
    ...Object.entries(libraries)
      .filter(([library]) => !uses.includes(library))
      .map(([library, regex]) => ({
        regex: `^(${regex})$`,
        message: `${name} must not depend on ${library}.`,
      })),
  ];
  const within = (folder, more = []) => ({
    files: [`${folder}/**/*.{ts,tsx}`],
    ignores: tests,
    rules: {
      ...restricted([...patterns, ...more]),
      'no-restricted-globals': ['error', 'alert', 'confirm', 'prompt', ...without],
    },
  });
  const ordered = (folders[name] ?? []).map((folder, index, all) =>
    within(`src/${name}/${folder}`, [
      {
        regex: `^(#${name}/(?!(${all.slice(0, index + 1).join('|')})/)|(\\.\\./)+(src/)?(${[name, ...all].join('|')})/)`,
        message: `${folder} may import, as #${name}/…: ${all.slice(0, index).join(', ') || 'itself'}.`,
      },
    ]),
  );
  return [within(name === 'app' ? 'app' : `src/${name}`), ...ordered];
}

export default typescript.config(
  { ignores: ['dist', '.cache', 'test-results', 'playwright-report'] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  { files: ['**/*.{ts,tsx}'], extends: [typescript.configs.recommended] },
  {
    files: ['{app,src}/**/*.{ts,tsx}'],
    ignores: tests,
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { local: { rules: { 'no-cycle': noCycle } } },
    rules: {
      'local/no-cycle': 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': 'off',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
    },
  },
  {
    files: ['app/**/*.{ts,tsx}'],
    plugins: { 'react-hooks': reactHooks },
    rules: { 'react-hooks/rules-of-hooks': 'error', 'react-hooks/exhaustive-deps': 'error' },
  },
  layer('core', { imports: [], uses: [], without: [...browserGlobals, ...nodeGlobals] }),
  layer('providers', { imports: ['core'], uses: [], without: [...browserGlobals, ...nodeGlobals] }),
  layer('storage', { imports: ['core'], uses: ['dexie'], without: nodeGlobals }),
  layer('workers', { imports: ['core', 'providers', 'storage'], uses: [], without: nodeGlobals }),
  layer('workbench', {
    imports: ['core', 'storage'],
    typesOf: ['workers'],
    uses: ['zustand'],
    without: nodeGlobals,
  }),
  layer('app', {
    imports: ['core', 'workbench'],
    uses: ['react', 'zustand'],
    without: nodeGlobals,
  }),
  layer('node', { imports: ['core', 'providers'], uses: ['node'], without: browserGlobals }),
  layer('team', { imports: ['core', 'node'], uses: ['node'], without: browserGlobals }),
  layer('cli', { imports: ['core', 'node', 'team'], uses: ['node'], without: browserGlobals }),
  layer('library', { imports: ['core', 'node'], uses: ['node'], without: browserGlobals }),
);
