import { expect, test } from "vitest";
import { onlyOn } from "../../../src/app/ci/matrix.ts";

const jobs = (list) =>
  list.split("; ").map((it) => ({ name: /^test|^lint/.test(it) ? it : `test (${it})`, parents: [] }));

test.each([
  ["windows-2022, 18; windows-2025, 20", "ubuntu-latest, 18", ["Windows"]],
  ["windows, 3.9; ubuntu, 3.9", "windows, 3.12; ubuntu, 3.12", ["3.9"]],
  ["macos, 20", "macos, 22; ubuntu, 20", ["macOS", "20"]],
  ["windows, 18; windows, 20", "windows, 22; ubuntu, 18; ubuntu, 20", ["Windows"]],
  ["ubuntu, 18; ubuntu, 20", "ubuntu, 22; windows, 22", undefined],
  ["test-windows", "test-linux", ["Windows"]],
  ["windows, 18", "lint (ubuntu)", undefined],
  ["ubuntu, 2", "ubuntu, 1; ubuntu, 3", undefined],
  ["test 2/3", "test 1/3", undefined],
])("a failure of %s and not of %s is only on %j", (failing, spared, expected) => {
  expect(onlyOn(jobs(failing), jobs(spared))).toEqual(expected);
});
