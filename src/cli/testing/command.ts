import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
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

/** Runs `goldsheet eval suite.yaml` in a temporary folder that holds the files. */
export function evalFiles(files: Files, flags: string[] = []) {
  const folder = mkdtempSync(join(tmpdir(), 'goldsheet-'));
  try {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), content);
    }
    const suite = Object.keys(files).find((name) => name.endsWith('suite.yaml')) ?? 'suite.yaml';
    const result = goldsheet(['eval', suite, '--report', 'out/report.json', ...flags], folder);
    const reportPath = join(folder, 'out/report.json');
    const report = existsSync(reportPath)
      ? JSON.parse(readFileSync(reportPath, 'utf8'))
      : undefined;
    return { ...result, report };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** One criterion's status on each case of a report. */
export function statuses(report, criterion: string): string[] {
  return report.cases.map(({ verdicts }) => verdicts[criterion].status);
}
