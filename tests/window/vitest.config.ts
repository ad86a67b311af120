import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    // There is one screen, and one keyboard focus.
    fileParallelism: false,
    testTimeout: 240_000,
    hookTimeout: 240_000,
    expect: { poll: { timeout: 60_000, interval: 50 } },
  },
});
