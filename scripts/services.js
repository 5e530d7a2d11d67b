// Tests the team server with real PostgreSQL and Redis: npm run services
import { installFromDebian, mayInstallPackages } from './debian.js';
import { findService } from './find-services.js';
import { build, run } from './run.js';

const packages = { initdb: 'postgresql', 'redis-server': 'redis-server' };
const missing = () =>
  Object.entries(packages).flatMap(([program, name]) => (findService(program) ? [] : [name]));

if (missing().length > 0 && mayInstallPackages()) installFromDebian(missing().join(' '));
if (missing().length > 0) {
  console.error(`Install ${missing().join(' and ')}, with the programs on the PATH.`);
  process.exit(1);
}
const passed =
  build() &&
  run('npx vitest run --mode services') &&
  run('node scripts/browser.js && npx playwright test', { GOLDSHEET_TEST_FOLDER: 'services' });
process.exitCode = passed ? 0 : 1;
