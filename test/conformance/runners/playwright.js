import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { namesNoTest } from "../../readers-only/expectations.js";

const spec = (body) => `const { test, expect } = require("@playwright/test");\n\n${body}\n`;
const besideOne = (body) => ({
  at: "tests/cart.spec.js:4",
  files: { "tests/cart.spec.js": spec(`test("adds up", () => {});\n${body}`) },
});

const zoo = {
  "playwright.config.js": `module.exports = { testDir: "e2e", retries: 1, projects: [{ name: "desktop" }] };\n`,
  "e2e/cart.spec.js": spec(`test("adds up", () => {});
test.skip("is later", () => {});
test("warms up", ({}, { retry }) => expect(retry).toBe(1));
test.describe("a cart", () => {
  test("prints a receipt", async () => {
    await test.step("pays", () => expect({ milk: 1, eggs: 6 }).toEqual({ milk: 1, eggs: 12 }));
  });
  test("has two faults", () => {
    expect.soft(1).toBe(2);
    expect.soft("a").toBe("b");
  });
  for (const n of [1, 2]) test(\`is odd (\${n})\`, () => { if (n === 2) throw new TypeError("even"); });
});`),
};

export default {
  command: ["playwright", "test"],
  // The folder in which `npm install @playwright/test` was run. These tests need no browser.
  prepare: (folder) => symlinkSync(join(process.env.PLAYWRIGHT_HOME, "node_modules"), join(folder, "node_modules")),
  unread: /^scratch\//,
  hangSeconds: 15,
  cases: {
    pass: besideOne(`test("is empty", () => {});`),
    failure: besideOne(`test("culprit", () => expect(41).toBe(42));`),
    // The tool has printed nothing of its own by then.
    loadError: { ...besideOne("missing();"), runner: "generic" },
    crash: besideOne(`test("culprit", () => process.exit(0));`),
    hang: { ...besideOne(`test("culprit", () => new Promise(() => {}));`), expect: namesNoTest },
    noTests: { files: { "tests/cart.spec.js": spec("") }, runner: "generic" },
    skipped: besideOne(`test.skip("is skipped", () => {});`),
    // For test/readers-only.
    zoo: { files: zoo },
    line: { files: zoo, command: ["playwright", "test", "--reporter=line"] },
    dot: { files: zoo, command: ["playwright", "test", "--reporter=dot,github"] },
  },
};
