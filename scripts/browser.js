// Makes sure that the browser tests have a Chromium.
import { chromium } from '@playwright/test';
import { existsSync } from 'node:fs';
import { installFromDebian, mayInstallPackages } from './debian.js';
import { findBrowser } from './find-browser.js';
import { run } from './run.js';

function hasBrowser() {
  return findBrowser() !== undefined || existsSync(chromium.executablePath());
}

function downloadFromPlaywright() {
  // A bare server lacks the system libraries that the download needs.
  const libraries = mayInstallPackages() ? ' && npx playwright install-deps chromium' : '';
  return run(`npx playwright install chromium${libraries}`);
}

if (!hasBrowser()) {
  console.error('The browser tests need Chromium. Getting it…');
  if (!downloadFromPlaywright() && mayInstallPackages()) {
    ['chromium-headless-shell', 'chromium'].some(installFromDebian);
  }
}
if (!hasBrowser()) {
  console.error('No browser found. Install Chromium or Chrome, or set GOLDSHEET_BROWSER to one.');
  process.exitCode = 1;
}
