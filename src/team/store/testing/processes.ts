import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { build } from 'vite';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import type { StorePlace } from '../store';

/** Bundles `writing-process.ts` as the command is bundled, and gives the way to start it. */
export function useWritingProcess() {
  let folder: string;
  beforeAll(async () => {
    // In the project, where libsql can be found.
    mkdirSync('.cache', { recursive: true });
    folder = mkdtempSync(join('.cache', 'store-'));
    await build({
      configFile: false,
      logLevel: 'error',
      publicDir: false,
      ssr: { noExternal: true },
      build: {
        ssr: join(import.meta.dirname, 'writing-process.ts'),
        outDir: folder,
        rolldownOptions: { output: { entryFileNames: 'main.mjs', chunkFileNames: '[hash].mjs' } },
      },
    });
  });
  afterAll(() => rmSync(folder, { recursive: true }));

  function start(place: StorePlace, work: 'append' | number) {
    const child = spawn(
      process.execPath,
      [join(folder, 'main.mjs'), JSON.stringify(place), String(work)],
      { stdio: ['ignore', 'pipe', 'inherit'] },
    );
    const ended = once(child, 'close');
    const kill = () => (child.kill('SIGKILL'), ended);
    onTestFinished(kill);
    const running = { acknowledged: 0, ended, kill };
    createInterface(child.stdout).on('line', (line) => (running.acknowledged = Number(line)));
    return running;
  }
  return { start, folder: () => folder };
}
