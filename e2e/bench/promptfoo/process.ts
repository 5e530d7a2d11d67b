import { spawnSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';

export interface Cost {
  readonly ms: number;
  readonly cpuMs: number;
  readonly mib: number;
}

/** Runs a script in `folder`, from the start of its process to the end. */
export function measure(
  node: string,
  args: string[],
  folder: string,
  env: Record<string, string> = {},
): Cost & { status: number | null; stderr: string } {
  const usagePath = join(folder, 'usage.json');
  rmSync(usagePath, { force: true });
  const preload = join(import.meta.dirname, 'preload.cjs');
  const start = performance.now();
  const { status, stderr } = spawnSync(node, ['--require', preload, ...args], {
    cwd: folder,
    encoding: 'utf8',
    stdio: ['ignore', 'ignore', 'pipe'],
    env: { PATH: process.env.PATH, HOME: folder, BENCH_USAGE_FILE: usagePath, ...env },
  });
  const ms = performance.now() - start;
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(readFileSync(usagePath, 'utf8'));
  return { ms, cpuMs: (userCPUTime + systemCPUTime) / 1000, mib: maxRSS / 1024, status, stderr };
}
