import { expect, test } from "vitest";
import { observe } from "../../src/experiments/observe.ts";
import { exunit } from "../../src/runners/exunit/runner.ts";
import { folderWith } from "../support/folders.js";

test("a build runs without a probe that finds the disk full", async () => {
  const attach = () => {
    throw Object.assign(new Error("no space left on device"), { code: "ENOSPC" });
  };
  const session = { projectRoot: folderWith(), reportGlobs: [], runner: { ...exunit, attach } };
  const { invocation } = await observe(session, { argv: ["sh", "-c", "exit 3"] });
  expect(invocation.exitStatus).toBe(3);
});
