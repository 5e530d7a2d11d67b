import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

/** The built command: run `npm run build` first. */
export const commandPath = fileURLToPath(
  new URL('../../../dist/cli/goldsheet.js', import.meta.url),
);

export function goldsheet(args: string[], cwd?: string) {
  const options = { cwd, encoding: 'utf8', maxBuffer: Infinity, timeout: 60_000 } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, [commandPath, ...args], options);
  return { status, stdout, stderr };
}

export type Files = Record<string, string | Uint8Array>;

/** A temporary folder that holds the files. */
export function folderWith(files: Files) {
  const folder = mkdtempSync(join(tmpdir(), 'goldsheet-'));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

function readReport(path: string) {
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined;
}

/**
 * Runs a folder's suite.yaml from elsewhere, without blocking servers in this process. The command
 * sees none of the real environment's keys.
 */
export function startEval(folder: string, flags: string[] = [], env: Record<string, string> = {}) {
  const reportPath = join(folder, 'report.json');
  rmSync(reportPath, { force: true });
  const args = [commandPath, 'eval', join(folder, 'suite.yaml'), '--report', reportPath, ...flags];
  const child = spawn(process.execPath, args, {
    cwd: tmpdir(),
    env: { PATH: process.env.PATH, ...env },
  });
  const ended = Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)]).then(
    ([[status], stdout, stderr]) => ({ status, stdout, stderr, report: readReport(reportPath) }),
  );
  return Object.assign(ended, { child });
}

/** Runs `goldsheet eval suite.yaml` in a temporary folder that holds the files. */
export function evalFiles(files: Files, flags: string[] = []) {
  const folder = folderWith(files);
  try {
    const suite = Object.keys(files).find((name) => name.endsWith('suite.yaml')) ?? 'suite.yaml';
    const result = goldsheet(['eval', suite, '--report', 'out/report.json', ...flags], folder);
    return { ...result, report: readReport(join(folder, 'out/report.json')) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** One criterion's status on each case of a report. */
export function statuses(report, criterion: string): string[] {
  return report.cases.map(({ verdicts }) => verdicts[criterion].status);
}
