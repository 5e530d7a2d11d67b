// Runs the benchmarks on the production build: npm run bench [-- NAME [ROW...]]
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { projectFolder, run } from './run.js';

const folder = join(projectFolder, 'e2e', 'bench');
const names = readdirSync(folder).flatMap((file) => /^([\w-]+)\.spec\.ts$/.exec(file)?.[1] ?? []);
/** Too heavy to run unasked. */
const byNameOnly = ['limits', 'stress'];

/** @param {string} file */
function packagesIn(file) {
  const path = join(folder, file);
  const { packages = {} } = existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {};
  return Object.entries(packages)
    .flatMap(([name, { version }]) => (name ? `${name}@${version}` : []))
    .join();
}

const [name, ...rows] = process.argv.slice(2);
if (name !== undefined && !names.includes(name)) {
  console.error(`There is no benchmark named ${name}. Choose from: ${names.join(', ')}.`);
  process.exitCode = 2;
} else {
  const chosen = name ? [name] : names.filter((each) => !byNameOnly.includes(each));
  const files = chosen.map((each) => `bench/${each}.spec.ts`).join(' ');
  const isInstalled =
    packagesIn('package-lock.json') === packagesIn('node_modules/.package-lock.json');
  const passed =
    (isInstalled || run('cd e2e/bench && npm ci --include=dev --no-audit --no-fund')) &&
    run('npm run setup && npm run build && node scripts/browser.js') &&
    run(`npx playwright test --workers=1 ${files}`, {
      GOLDSHEET_TEST_FOLDER: 'bench',
      GOLDSHEET_BENCH_ROWS: rows.join(),
    });
  process.exitCode = passed ? 0 : 1;
}
