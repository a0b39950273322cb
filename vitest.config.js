import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.js"],
    globalSetup: "test/support/setup.js",
    // Many tests start a real build tool, and mostly wait for it.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    maxWorkers: "150%",
  },
});
