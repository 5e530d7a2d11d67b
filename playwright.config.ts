import { defineConfig } from '@playwright/test';
import { findBrowser } from './scripts/find-browser.js';

const port = process.env.GOLDSHEET_TEST_PORT ?? '4654';
const baseURL = `http://127.0.0.1:${port}/`;

if (process.env.GOLDSHEET_TEST_LATE)
  process.env.NODE_OPTIONS = `--import ${new URL('e2e/testing/late-scripts.js', import.meta.url).href}`;

// Folders of e2e/ that have an npm script of their own, which names one in GOLDSHEET_TEST_FOLDER.
const optInFolders = ['bench', 'browsers', 'corpus', 'interop', 'live', 'screenshots', 'services'];
const chosenFolder = process.env.GOLDSHEET_TEST_FOLDER;

// The main job, which is all that fits in `npm test`. `npm run thorough` has the rest.
const quick = [
  'backup',
  'files',
  'first-visit',
  'inspector',
  'journey-engineer',
  'paste-and-keyboard',
  'random-walk',
  'raters',
  'samples',
  'sheet',
  'stored-versions',
  'stray-keys',
  'tutorial',
].map((name) => `**/e2e/${name}.spec.ts`);
const optIn = optInFolders.map((folder) => `**/e2e/${folder}/**`);

export default defineConfig({
  testDir: chosenFolder ? `e2e/${chosenFolder}` : 'e2e',
  projects: chosenFolder
    ? undefined
    : [
        { name: 'quick', testMatch: quick },
        { name: 'thorough', testIgnore: [...quick, ...optIn] },
      ],
  forbidOnly: Boolean(process.env.CI),
  retries: 0,
  workers: 2,
  // Generous, for a busy two-core machine: speed is for the benchmarks to judge.
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: 'list',
  use: {
    baseURL,
    actionTimeout: 30_000,
    viewport: { width: 1440, height: 880 },
    permissions: ['clipboard-read', 'clipboard-write'],
    // Each test has a new profile, and would fetch the whole app for offline use.
    serviceWorkers: 'block',
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: findBrowser(),
      args: [
        '--disable-gpu',
        '--disable-quic',
        '--no-first-run',
        '--disable-background-networking',
        '--disable-component-update',
        '--disable-sync',
      ],
    },
  },
  webServer: {
    command: `node dist/cli/goldsheet.js serve --no-open --port ${port}`,
    url: baseURL,
  },
});
