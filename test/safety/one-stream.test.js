import { expect, test } from "vitest";
import { NotStarted } from "../../src/system/errors.ts";
import { execute } from "../../src/system/execute.ts";
import { folderWith } from "../support/folders.js";

async function linesOf(command) {
  const lines = [];
  await execute(command, folderWith(), { oneStream: true, onLine: (line) => lines.push(line) });
  return lines;
}

test("joined streams keep their order, and lose no small write", async () => {
  const lines = await linesOf({ argv: ["sh", "-c", "for n in $(seq 1 2 999); do echo $n; echo $((n + 1)) >&2; done"] });
  expect(lines).toEqual(Array.from({ length: 1000 }, (_, at) => String(at + 1)));
});

test("joining them loses no variable whose name a shell does not take", async () => {
  const lines = await linesOf({ argv: ["env"], env: { "CC_x86_64-unknown-linux-gnu": "a b" } });
  expect(lines).toContain("CC_x86_64-unknown-linux-gnu=a b");
});

test("a missing program is still one that did not start", async () => {
  await expect(linesOf({ argv: ["no-such-program"] })).rejects.toThrow(NotStarted);
});
