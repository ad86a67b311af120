import { defineConfig } from "vitest/config";

export default defineConfig(({ mode }) => ({
  test: {
    include: [mode === "timing" ? "timing.ts" : "*.test.ts"],
    testTimeout: 240_000,
    expect: { poll: { timeout: 60_000, interval: 50 } },
  },
}));
