// Checks the built product against other people's files: npm run corpus -- FOLDER
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { build, run } from './run.js';

const [given] = process.argv.slice(2);
// npm runs scripts in the project's folder, and keeps the caller's in INIT_CWD.
const folder = given && resolve(process.env.INIT_CWD ?? '.', given);

if (!folder || !existsSync(folder)) {
  console.error(folder ? `There is no folder ${folder}.` : 'Usage: npm run corpus -- FOLDER');
  process.exitCode = 2;
} else {
  const passed =
    build() &&
    run('node scripts/browser.js && npx playwright test', {
      GOLDSHEET_TEST_FOLDER: 'corpus',
      GOLDSHEET_CORPUS: folder,
    });
  process.exitCode = passed ? 0 : 1;
}
