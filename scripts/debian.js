import { existsSync } from 'node:fs';
import { run } from './run.js';

/** Only as root: a test run should never ask for a password. */
export function mayInstallPackages() {
  return process.getuid?.() === 0 && existsSync('/etc/debian_version');
}

/** @param {string} name */
export function installFromDebian(name) {
  return run(`apt-get update -qq; apt-get install -qq --no-install-recommends ${name}`, {
    DEBIAN_FRONTEND: 'noninteractive',
  });
}
