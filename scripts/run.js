import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const projectFolder = fileURLToPath(new URL('..', import.meta.url));

/**
 * Runs a command line in the project's folder, and tells whether it succeeded. It goes through
 * the shell, as npm and npx need on Windows, so users' values belong in `env`.
 * @param {string} commandLine
 * @param {Record<string, string>} [env]
 */
export function run(commandLine, env = {}) {
  const { status } = spawnSync(commandLine, {
    shell: true,
    stdio: 'inherit',
    cwd: projectFolder,
    env: { ...process.env, ...env },
  });
  return status === 0;
}

/** Installs and builds, unless the script was given `--built`. */
export function build() {
  return process.argv.includes('--built') || run('npm run setup && npm run build');
}
