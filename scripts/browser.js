// Makes sure that the browser tests have a Chromium.
import { chromium } from '@playwright/test';
import { existsSync } from 'node:fs';
import { findBrowser } from './find-browser.js';
import { run } from './run.js';

function hasBrowser() {
  return findBrowser() !== undefined || existsSync(chromium.executablePath());
}

/** Only as root: a test run should never ask for a password. */
function mayInstallPackages() {
  return process.getuid?.() === 0 && existsSync('/etc/debian_version');
}

function downloadFromPlaywright() {
  // A bare server lacks the system libraries that the download needs.
  const libraries = mayInstallPackages() ? ' && npx playwright install-deps chromium' : '';
  return run(`npx playwright install chromium${libraries}`);
}

function installFromDebian() {
  return run('apt-get update -qq; apt-get install -qq --no-install-recommends chromium', {
    DEBIAN_FRONTEND: 'noninteractive',
  });
}

if (!hasBrowser()) {
  console.error('The browser tests need Chromium. Getting it…');
  if (!downloadFromPlaywright() && mayInstallPackages()) installFromDebian();
}
if (!hasBrowser()) {
  console.error('No browser found. Install Chromium or Chrome, or set GOLDSHEET_BROWSER to one.');
  process.exitCode = 1;
}
