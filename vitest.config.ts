import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { include: ['{src,app}/**/*.test.ts'], testTimeout: 60_000, maxWorkers: '100%' },
});
