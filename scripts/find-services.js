import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';

// Debian keeps PostgreSQL's programs off the PATH, in a folder for each version.
const versions = '/usr/lib/postgresql';

/** @param {string} program One of PostgreSQL's or Redis's. */
export function findService(program) {
  const debian = existsSync(versions) ? readdirSync(versions) : [];
  return [
    ...debian.sort((a, b) => Number(b) - Number(a)).map((each) => join(versions, each, 'bin')),
    ...(process.env.PATH ?? '').split(delimiter),
  ]
    .map((folder) => join(folder, program))
    .find((path) => existsSync(path));
}
