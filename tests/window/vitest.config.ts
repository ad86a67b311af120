import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    // There is one screen, and one keyboard focus.
    fileParallelism: false,
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000, interval: 40 } },
  },
});
