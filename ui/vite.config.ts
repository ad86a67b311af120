import { defineConfig } from "vite";

export default defineConfig({
  logLevel: "warn",
  build: {
    // The content security policy allows no inlined fonts.
    assetsInlineLimit: 0,
    // The bundle is read from the program itself, not over a network.
    chunkSizeWarningLimit: 2000,
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
});
