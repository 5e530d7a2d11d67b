import { defaultExclude, defineConfig } from 'vitest/config';

// Each is left to the npm script of its name: these start PostgreSQL and Redis, or write large files.
const leftOut = ['services', 'thorough'];
const filesOf = (mode: string): string => `src/**/*.${mode}.test.ts`;

export default defineConfig(({ mode }) => ({
  test: {
    ...(leftOut.includes(mode)
      ? { include: [filesOf(mode)], hookTimeout: 60_000 }
      : {
          include: ['{src,app}/**/*.test.ts'],
          exclude: [...defaultExclude, ...leftOut.map(filesOf)],
        }),
    testTimeout: 60_000,
    maxWorkers: '100%',
  },
}));
