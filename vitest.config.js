import { defineConfig } from "vitest/config";

export default defineConfig({
  // Many tests start a real build tool.
  test: { include: ["test/**/*.test.js"], testTimeout: 300_000, hookTimeout: 300_000 },
});
