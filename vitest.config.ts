import { defaultExclude, defineConfig } from 'vitest/config';

// These start PostgreSQL and Redis, so they are left to `npm run services`.
const services = 'src/**/*.services.test.ts';

export default defineConfig(({ mode }) => ({
  test: {
    ...(mode === 'services'
      ? { include: [services], hookTimeout: 60_000 }
      : { include: ['{src,app}/**/*.test.ts'], exclude: [...defaultExclude, services] }),
    testTimeout: 60_000,
    maxWorkers: '100%',
  },
}));
