import { defineConfig } from "vitest/config";
import { alias } from "./test/support/compiled-source.js";

export default defineConfig({
  test: {
    include: ["test/**/*.test.js"],
    alias: [alias],
    globalSetup: "test/support/setup.js",
    // Many tests start a real build tool, and mostly wait for it.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    maxWorkers: "150%",
  },
});
