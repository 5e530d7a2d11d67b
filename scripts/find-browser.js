import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const commands = [
  // It has no browser interface to draw, and runs the tests in well under two thirds of the time.
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome',
];
const windowsRoots = ['PROGRAMFILES', 'PROGRAMFILES(X86)', 'LOCALAPPDATA'];

/**
 * The Chromium or Chrome that the tests drive: GOLDSHEET_BROWSER (a path or a command), else one
 * on PATH or in a usual place. Without one, Playwright uses its own download.
 * @returns {string | undefined}
 */
export function findBrowser() {
  const chosen = process.env.GOLDSHEET_BROWSER;
  if (!chosen) return [...commands.flatMap(placesOnPath), ...usualPlaces()].find(existsSync);
  const found = [chosen, ...placesOnPath(chosen)].find(existsSync);
  if (!found) throw new Error(`GOLDSHEET_BROWSER names ${chosen}, which does not exist.`);
  return found;
}

/** @type {Record<string, string[]>} */
const otherCommands = {
  firefox: ['firefox-esr', 'firefox'],
  webkit: ['WebKitWebDriver'],
  screen: ['xvfb-run'],
};

/** @param {string} part A key of `otherCommands`. */
export function findOtherBrowser(part) {
  return otherCommands[part]?.flatMap(placesOnPath).find(existsSync);
}

/** @param {string} command */
function placesOnPath(command) {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, command));
}

function usualPlaces() {
  return [
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    '/Applications/Chromium.app/Contents/MacOS/Chromium',
    '/opt/google/chrome/chrome',
    ...windowsRoots
      .flatMap((name) => process.env[name] ?? [])
      .map((root) => join(root, 'Google', 'Chrome', 'Application', 'chrome.exe')),
  ];
}
