import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { whyfail } from "../support/cli.js";

const examples = join(import.meta.dirname, "contract");

test.each(readdirSync(examples))("the contract's example %s comes out byte for byte", async (name) => {
  const cwd = join(examples, name);
  const context = existsSync(join(cwd, "provider-context.json")) ? ["--provider-context", "provider-context.json"] : [];
  const { stdout } = await whyfail(["why", "--project", "project", "--format", "markdown", ...context], { cwd });
  expect(stdout).toBe(readFileSync(join(cwd, "expected.md"), "utf8"));
});
