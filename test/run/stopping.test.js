import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bin, start } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { isAlive } from "../support/processes.js";

const PATIENT = { timeout: 30_000 };

/** Starts a script that has a child of its own, and waits until both are up. */
async function startBusy(flags, prelude = "") {
  const cwd = folderWith();
  const script = `${prelude} sleep 300 & echo $! > draft; mv draft pid; wait`;
  const started = start(process.execPath, [bin, "run", "--format", "json", ...flags, "--", "sh", "-c", script], {
    cwd,
  });
  await expect.poll(() => existsSync(join(cwd, "pid")), PATIENT).toBe(true);
  return { ...started, cwd, grandchild: Number(readFileSync(join(cwd, "pid"), "utf8")) };
}

test.concurrent.for([
  ["SIGINT", 130],
  ["SIGTERM", 143],
])(
  "%s reaches the command, and a command that answers it with 0 has not passed",
  async ([signal, expected], { expect }) => {
    const { child, done, cwd, grandchild } = await startBusy([], `trap 'touch heard; exit 0' ${signal.slice(3)};`);
    child.kill(signal);
    const { json, status } = await done;
    expect([status, json.result, existsSync(join(cwd, "heard"))]).toEqual([expected, "failed", true]);
    await expect.poll(() => isAlive(grandchild), PATIENT).toBe(false);
  },
);

test.concurrent("--max-time ends even a command that ignores signals, with 124", async ({ expect }) => {
  const { done, grandchild } = await startBusy(["--max-time", "2"], "trap '' TERM;");
  const { json, status } = await done;
  expect(status).toBe(124);
  expect(json.findings).toMatchObject([{ failureKind: "timeout", errorType: "timeout" }]);
  await expect.poll(() => isAlive(grandchild), PATIENT).toBe(false);
});
