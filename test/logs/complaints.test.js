import { chmodSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { renderReport } from "../../src/app/render.js";
import { whyfail } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { expectValidReport } from "../support/schema.js";
import { JOBS, placeOf, recorded, reportOf } from "./read.js";

const FILES = Object.fromEntries(
  ["cart.py", "src/box.ts", "src/box.js", "pump.c", "src/lib.rs", "A.java", "x.go"].map((it) => [it, ""]),
);
const failing = (lines, files = FILES) => reportOf(JOBS.github([["make lint", lines, 1]]), files);
const RUFF = ["cart.py:1 F401", "cart.py:2 F401", "cart.py:4 F821"];
const TSC = ["src/box.ts:1 TS2322", "src/box.ts:2 TS2304", "src/box.ts:3 TS2322"];
const MYPY = ["cart.py:4 name-defined", "cart.py:6 arg-type"];

test.each([
  ["ruff", "ruff", RUFF],
  ["ruff-concise", "ruff", RUFF],
  ["ruff-format", "ruff", ["cart.py:3 unformatted"]],
  ["ruff-diff", "diff", ["cart.py:3 format"]],
  ["mypy", "mypy", MYPY],
  ["mypy-pretty", "mypy", MYPY],
  [
    "flake8",
    "flake8",
    ["1 F401", "2 F401", "3 E225", "3 E231", "3 E302", "4 F821", "5 E302"].map((it) => `cart.py:${it}`),
  ],
  [
    "pylint",
    "pylint",
    ["1 C0114", "1 W0611", "2 W0611", "3 C0116", "4 E0602", "5 C0116", "5 W0613"].map((it) => `cart.py:${it}`),
  ],
  ["black", "black", ["cart.py:1 format"]],
  ["tsc", "tsc", TSC],
  ["tsc-pretty", "tsc", TSC],
  ["eslint", "eslint", ["src/box.js:1 no-unused-vars", "src/box.js:2 no-undef"]],
  ["prettier", "prettier", ["src/box.js:1 format"]],
  ["gcc", "gcc", ["pump.c:4", "pump.c:6", "pump.c:6"]],
  ["javac", "javac", ["A.java:1"]],
  ["rustc", "rustc", ["src/lib.rs:3 E0425", "src/lib.rs:6 E0308"]],
  ["clippy", "clippy", ["src/lib.rs:1 ptr_arg", "src/lib.rs:2 needless_return"]],
  ["rustfmt", "rustfmt", ["src/lib.rs:1 format"]],
  ["gofmt", "diff", ["x.go:2 format"]],
])("each complaint of %s is one finding at its place", async (name, tool, expected) => {
  const report = await failing(recorded(name));
  const told = report.findings.map((it) =>
    [`${it.location.file}:${it.location.line}`, it.failureType].filter(Boolean).join(" "),
  );
  expect(told.sort()).toEqual(expected);
  expect(new Set(report.findings.map((it) => it.tool))).toEqual(new Set([tool]));
  expectValidReport(JSON.parse(renderReport(report, "json")));
});

test.each([
  ["Cart.cs(3,9): error CS1002: ; expected [/ci/Shop.csproj]", "Cart.cs:3 CS1002 ; expected"],
  ["e: /ci/Cart.kt:3:9 Unresolved reference: rate", "/ci/Cart.kt:3 Unresolved reference: rate"],
  ["[error] /ci/Cart.scala:3:9: not found: value rate", "/ci/Cart.scala:3 not found: value rate"],
  ["cart.rb:3:9: C: [Correctable] Style/Not: Use ! instead.", "cart.rb:3 Style/Not Use ! instead."],
  ["README.md:3:1 MD009/no-trailing-spaces Trailing spaces", "README.md:3 MD009 Trailing spaces"],
  ["tax.go:2:25: undefined: y", "tax.go:2 undefined: y"],
  ["tax.go:3: File is not formatted (gofmt)", "tax.go:3 gofmt File is not formatted"],
  ["my shop/pump.c:4:1: fatal error: a.h: No such file", "my shop/pump.c:4 a.h: No such file"],
  ["a.yml\n  3:1   error   too many blank lines  (empty-lines)", "a.yml:3 empty-lines too many blank lines"],
  ["In up.sh line 4:\nrm $dir\n   ^--^ SC2086 (info): Double quote it.", "up.sh:4 SC2086 Double quote it."],
])("the form %j is read", async (printed, expected) => {
  const { findings } = await failing(printed.split("\n"), {});
  expect(findings.map((it) => [placeOf(it), it.failureType, it.message].filter(Boolean).join(" "))).toEqual([expected]);
});

test("complaints are grouped by rule, and each keeps its own words", async () => {
  const report = await failing([recorded("ruff"), recorded("tsc")]);
  expect(report.groups.map(({ cause, count }) => [cause, count])).toEqual([
    ["ruff F401", 2],
    ["tsc TS2322", 2],
  ]);
  expect(renderReport(report, "text")).toContain("Also: cart.py:2:8: F401: `os` imported but unused");
});

test("a compiler's help is kept", async () => {
  expect(renderReport(await failing(recorded("rustc")), "text")).toContain(
    "help: a local variable with a similar name exists",
  );
});

test("without a checkout the place is as it was printed", async () => {
  const report = await failing(recorded("eslint"), {});
  expect(report.findings[0]).toMatchObject({
    location: undefined,
    printedLocation: { file: "/ci/shop/src/box.js", line: 1, column: 7 },
  });
  expect(renderReport(report, "text")).toContain("At: /ci/shop/src/box.js:1:7");
});

test("a Windows path is matched to the checkout", async () => {
  const { findings } = await failing([
    "D:\\a\\shop\\shop\\src\\box.ts(2,18): error TS2304: Cannot find name 'missing'.",
  ]);
  expect(findings[0].location).toEqual({ file: "src/box.ts", line: 2, column: 18 });
});

test("interleaved streams are read apart", async () => {
  const [web, api] = [recorded("eslint"), recorded("ruff")];
  const mixed = api.flatMap((line, at) => [`api-1  | ${line}`, ...(at < web.length ? [`web-1  | ${web[at]}`] : [])]);
  expect((await failing(mixed)).findings.map(placeOf).sort()).toEqual([
    "cart.py:1",
    "cart.py:2",
    "cart.py:4",
    "src/box.js:1",
    "src/box.js:2",
  ]);
});

test("warnings are findings only where they are said to fail the build", async () => {
  const warning = ["/ci/shop/src/box.js", "  3:1  warning  Unexpected var  no-var", ""];
  expect((await failing([warning, "the upload was refused"])).findings.map(({ id }) => id)).toEqual([
    "step-1-make-lint-failed",
  ]);
  expect((await failing([warning, "ESLint found too many warnings (maximum: 0)."])).findings.map(placeOf)).toEqual([
    "src/box.js:3",
  ]);
});

test("other trouble is shown beside complaints", async () => {
  const { evidence } = await failing([recorded("mypy"), "fatal: the tag v2 is taken"]);
  expect(evidence).toContain("fatal: the tag v2 is taken");
});

describe("under run", () => {
  const run = (status) =>
    whyfail(["run", "--format", "json", "--", "sh", "-c", `cat out; exit ${status}`], {
      cwd: folderWith({ ...FILES, out: recorded("gcc").join("\n") }),
    });

  test("a target that no reader knows has only its own output", async () => {
    const Makefile =
      'all: native docs\nnative:\n\t@gcc -c pump.c\ndocs:\n\t@echo "index.md links to nowhere" >&2; exit 3\n';
    const cwd = folderWith({ ...FILES, Makefile, gcc: '#!/bin/sh\necho "pump.c:4:1: error: no speed" >&2; exit 1\n' });
    chmodSync(join(cwd, "gcc"), 0o755);
    const { findings } = (
      await whyfail(["run", "--format", "json", "--", "make", "-k", "all"], {
        cwd,
        env: { PATH: `${cwd}:${process.env.PATH}` },
      })
    ).json;
    const { evidence } = findings.find(({ id }) => id === "docs-failed");
    expect(evidence).toEqual(["index.md links to nowhere", expect.stringContaining("docs] Error 3")]);
  });

  test("complaints are findings when the command fails, and only then", async () => {
    const [failed, passed] = await Promise.all([run(1), run(0)]);
    expect(failed.json.findings.map(placeOf)).toEqual(["pump.c:4", "pump.c:6", "pump.c:6"]);
    expect([passed.status, passed.json.result]).toEqual([0, "passed"]);
  });
});
