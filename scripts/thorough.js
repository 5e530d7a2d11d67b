// Runs the tests that do not fit in `npm test`: npm run thorough
import { build, run } from './run.js';

const passed =
  build() &&
  run('npx vitest run --mode thorough') &&
  run('node scripts/browser.js && npx playwright test --project=thorough');
process.exitCode = passed ? 0 : 1;
