// Runs the main job in Firefox and WebKit: npm run browsers
import { installFromDebian, mayInstallPackages } from './debian.js';
import { findOtherBrowser } from './find-browser.js';
import { build, run } from './run.js';

const packages = { firefox: 'firefox-esr', webkit: 'webkit2gtk-driver', screen: 'xvfb xauth' };
const missing = () =>
  Object.entries(packages).flatMap(([part, names]) => (findOtherBrowser(part) ? [] : [names]));

if (missing().length > 0 && mayInstallPackages()) installFromDebian(missing().join(' '));
if (missing().length > 0) {
  console.error(`Install ${missing().join(' ')}, with the programs on the PATH.`);
  process.exit(1);
}
const passed =
  build() &&
  run('node scripts/browser.js && npx playwright test', { GOLDSHEET_TEST_FOLDER: 'browsers' });
process.exitCode = passed ? 0 : 1;
