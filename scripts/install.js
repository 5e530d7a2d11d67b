// Runs `npm ci`, unless node_modules already holds what the lock file asks for.
import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { projectFolder, run } from './run.js';

/** @param {string[]} path */
function readJson(...path) {
  const file = join(projectFolder, ...path);
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined;
}

/** @typedef {Record<string, { version?: string, optional?: boolean }>} Packages */

function isUpToDate() {
  /** @type {Packages} */
  const wanted = readJson('package-lock.json').packages;
  // npm writes this record last, so an interrupted install has none.
  /** @type {Packages | undefined} */
  const installed = readJson('node_modules', '.package-lock.json')?.packages;
  return Object.entries(wanted).every(([path, { version, optional }]) => {
    const present = installed?.[path];
    return path === '' || (present ? present.version === version : optional);
  });
}

if (!isUpToDate()) {
  const modules = lstatSync(join(projectFolder, 'node_modules'), { throwIfNoEntry: false });
  if (modules?.isSymbolicLink()) {
    // `npm ci` would empty a folder that another checkout owns.
    console.error('node_modules is a link, and is behind package-lock.json. Update its target.');
    process.exitCode = 1;
  } else if (!run('npm ci --include=dev --no-audit --no-fund')) {
    process.exitCode = 1;
  }
}
