import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    projects: [
      { extends: true, test: { name: 'main', include: ['test/{unit,infra,workflow}/*.test.ts'] } },
      // These need git and bubblewrap.
      { extends: true, test: { name: 'tasks', include: ['test/tasks/*.test.ts'], testTimeout: 180_000 } },
    ],
    setupFiles: ['test/support/clean-environment.ts'],
    // Tests of whole runs spend much of their time waiting, so every core gets a worker.
    maxWorkers: '100%',
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
