import { defineConfig } from 'vitest/config';

// These tests install and start real programs, so they are opt-in and run one file at a time.
export default defineConfig({
  test: {
    include: ['test/services/**/*.test.ts'],
    testTimeout: 300_000,
    hookTimeout: 600_000,
    fileParallelism: false,
  },
});
