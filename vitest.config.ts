import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: ["test/support/install-once.ts"],
    setupFiles: ["test/support/throwaway-home.ts"],
    testTimeout: 120_000,
    hookTimeout: 60_000,
    // Most tests wait on child processes, so more workers than cores pays.
    maxWorkers: Math.max(4, availableParallelism()),
  },
});
