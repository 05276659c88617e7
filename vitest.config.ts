import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    testTimeout: 300_000,
    // Much of a test's time is spent waiting for a program that it has started.
    maxWorkers: '100%',
    projects: [
      {
        extends: true,
        test: { name: 'main', include: ['test/**/*.test.ts'], exclude: ['test/real/**'], isolate: false },
      },
      { extends: true, test: { name: 'real', include: ['test/real/*.test.ts'], globalSetup: 'test/real/install.ts' } },
    ],
  },
});
