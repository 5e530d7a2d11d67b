import { readdirSync, readFileSync } from 'node:fs';
import { defaultExclude, defineConfig } from 'vitest/config';

// Each is left to the npm script of its name: these start PostgreSQL and Redis, or write large files.
const leftOut = ['services', 'thorough'];
const filesOf = (mode: string): string => `src/**/*.${mode}.test.ts`;
const exclude = [...defaultExclude, ...leftOut.map(filesOf)];

// Core keeps no state, so its tests can share a process unless they mock. Starting one for each file
// takes longer than most of them do.
const pure = readdirSync('src/core', { recursive: true, encoding: 'utf8' })
  .map((name) => `src/core/${name.replaceAll('\\', '/')}`)
  .filter((path) => path.endsWith('.test.ts') && !/\bvi\./.test(readFileSync(path, 'utf8')));

const projects = [
  { name: 'pure', include: pure, exclude, isolate: false },
  { name: 'isolated', include: ['{src,app}/**/*.test.ts'], exclude: [...exclude, ...pure] },
].map((test) => ({ extends: true as const, test }));

export default defineConfig(({ mode }) => ({
  test: {
    ...(leftOut.includes(mode) ? { include: [filesOf(mode)], hookTimeout: 60_000 } : { projects }),
    testTimeout: 60_000,
    maxWorkers: '100%',
  },
}));
