import { describe, expect, test } from "vitest";
import { cargo } from "../../src/runners/cargo/runner.ts";
import { placeOf, probe, readLog, recording, unexplained } from "../go/read.js";
import { folderWith } from "../support/folders.js";
import { COMMANDS, FILES } from "./shop.js";

const shop = folderWith(FILES);
const nowhere = folderWith();

/** The class, the name, the place, and words of the message. */
const FINDINGS = [
  ["my-codec", "tests::refuses", "api/codec/src/lib.rs:15", "did not panic"],
  ["my-codec", "tests::sums", "api/codec/src/lib.rs:9", "left: 4150 right: 4250"],
  ["my-codec::doc/my_codec", "codec/src/lib.rs - half (line 1)", "api/codec/src/lib.rs:1", "left: 450"],
  ["my-codec::round-trip", "reads", "api/codec/tests/round-trip.rs:2", "lost a byte"],
  ["my-codec::round-trip", "samples", "api/codec/tests/round-trip.rs:6", "1 of 3 samples failed"],
  ["wire", "nests", "api/wire/src/lib.rs:2", "overflowed its stack"],
];
const rowsOf = (findings) =>
  findings.map((it) => [it.testClass, it.testName, placeOf(it), it.message.replace(/\s+/g, " ")]).sort();
const expected = (rows) => rows.map((row) => row.with(3, expect.stringContaining(row[3]))).sort();

describe.each(Object.keys(COMMANDS))("the log of %s", (name) => {
  const text = recording(`cargo/${name}`);
  const isNextest = name.startsWith("nextest");

  test("gives each failure its place, its reason and a command", async () => {
    const { findings } = await readLog(shop, text);
    expect(rowsOf(findings)).toEqual(expected(FINDINGS.filter(([suite]) => !isNextest || !suite.includes("doc"))));
    expect(findings.find(({ testName }) => testName === "reads")).toMatchObject({
      id: "api-codec-round-trip-reads-error",
      reproduceCommand: isNextest
        ? "cd api && cargo nextest run --workspace -E 'binary_id(=my-codec::round-trip) & test(=reads)'"
        : "cd api && cargo test -p my-codec --test round-trip -- --exact reads",
    });
  });

  test("names the same tests without a checkout", async () => {
    const sums = (await readLog(nowhere, text)).findings.find(({ testName }) => testName === "tests::sums");
    expect([sums.testClass, placeOf(sums), sums.assertion]).toEqual([
      "my-codec",
      "codec/src/lib.rs:9",
      { left: "4150", right: "4250" },
    ]);
  });

  test("is no pass wherever it is cut off after a failure", async () => {
    const lines = text.split("\n");
    for (let end = lines.findIndex((line) => line.includes("FAIL")) + 1; end < lines.length; end += 7)
      expect((await readLog(shop, lines.slice(0, end))).result).toBe("failed");
  });

  test("leaves no line of a failure out of the explanations", async () => {
    const noise =
      /^\s*(?:$|test |running |failures:|----|error|Caused by:|process |`-p|[A-Z][\w-]+ |\S+$|std\w+ ─|\(test |.* --- FAILED|[.iF]+ \d|\{")/;
    const lines = text.split("\n").filter((line) => !noise.test(line));
    // Of several tries only the last is kept, and a thread's number differs.
    const said = lines.map((line) => line.replace(/.*thread '.*' \(\d+\)/, ""));
    expect(unexplained(await readLog(shop, text), [...said, "adding", "refund.txt differs"])).toEqual([]);
  });
});

test("the probe gives the same findings", async () => {
  const lines = recording("cargo/messages").replaceAll("/home/ci/shop", shop).split("\n");
  const { failures, counts } = await probe(
    cargo,
    shop,
    "cargo test --manifest-path api/Cargo.toml",
    lines,
    101,
    async () => ({ lines: [] }),
  );
  expect(rowsOf(failures)).toEqual(expected(FINDINGS));
  expect(counts).toMatchObject({ passed: 1, failed: 5, skipped: 1 });
});

const projectRoot = folderWith({ "Cargo.toml": '[package]\nname = "shop"\n', "src/lib.rs": "", "build.rs": "" });
const RUNNING = "     Running unittests src/lib.rs (target/debug/deps/shop-507999230d6984fa)";
const PANIC = "thread 'sums' (7) panicked at src/lib.rs:6:5:";
const summary = (passed, failed) => `test result: ok. ${passed} passed; ${failed} failed; 0 ignored; 0 filtered out`;

test.each([
  ["a message of two paragraphs", [PANIC, "no price", "", "for tea"], { message: "no price\n\nfor tea" }],
  [
    "a diff of pretty_assertions",
    [PANIC, "assertion failed: `(left == right)`", "", "Diff < left / right > :", " [", "<    2,", ">    3,", " ]"],
    { assertion: { left: "[\n    2,\n]", right: "[\n    3,\n]" } },
  ],
  [
    "a panic that should have come",
    ["note: test did not panic as expected at src/lib.rs:9:4"],
    { message: "test did not panic as expected", location: { line: 9 } },
  ],
  [
    "an error that is returned after a panic was caught",
    [PANIC, "caught", "Error: no cart", "", "Caused by:", "    no such file"],
    { message: "the test returned an error: no cart", rootCause: "no such file" },
  ],
  [
    "the panic of a thread that was joined",
    ["thread '<unnamed>' (8) panicked at src/lib.rs:3:1:", "inner", "", PANIC, "called `unwrap()`: Any { .. }"],
    { message: "inner", location: { line: 3 } },
  ],
  ["a test that prints a summary", [summary(1, 0), PANIC, "no price"], { message: "no price" }],
  [
    "a task's panic, which closed a channel",
    [
      "thread 'sums' (7) panicked at src/lib.rs:2:1:",
      "no port",
      "",
      PANIC,
      "called `Result::unwrap()` on an `Err` value: RecvError",
    ],
    { message: "no port", location: { line: 2 } },
  ],
  [
    "insta's diff",
    [
      "Source: src/lib.rs:7",
      "    1     1 │ items: 2",
      "    2       │-total: 4250",
      "          2 │+total: 4150",
      "thread 'sums' panicked at /home/ci/.cargo/registry/src/insta/runtime.rs:1:1:",
      "snapshot assertion failed",
    ],
    { evidence: [" items: 2", "-total: 4250", "+total: 4150"], location: { line: 7 } },
  ],
])("reads %s", async (_, output, expected) => {
  const lines = [
    RUNNING,
    "running 1 test",
    "test sums ... FAILED",
    "",
    "failures:",
    "",
    "---- sums stdout ----",
    output,
  ];
  const { failures, counts } = await probe(
    cargo,
    projectRoot,
    "cargo test",
    [lines, "", "failures:", "    sums", "", summary(0, 1)].flat(2),
    101,
  );
  expect(failures).toMatchObject([{ testName: "sums", ...expected }]);
  expect(counts).toMatchObject({ total: 1, failed: 1 });
});

test.each([
  [
    "libtest-mimic",
    [
      "running 2 tests",
      "test [csv] empty    ... ok",
      "test [csv] two rows ... FAILED",
      "",
      "failures:",
      "",
      "---- two rows ----",
      "no comma",
      "",
      "failures:",
      "    two rows",
      "",
      summary(1, 1),
    ],
    { testName: "two rows", message: "no comma" },
  ],
  [
    "trybuild",
    [
      "running 1 test",
      "test tests/ui/a.rs ... ok",
      "test tests/ui/b.rs ... mismatch",
      "error[E0308]: mismatched types",
      "test sums ... FAILED",
      "failures:",
      "---- sums stdout ----",
      PANIC,
      "1 of 2 tests failed",
      "",
      "failures:",
      "    sums",
      summary(0, 1),
    ],
    {
      testName: "sums",
      evidence: ["test tests/ui/b.rs ... mismatch"],
      detail: { output: expect.stringContaining("E0308") },
    },
  ],
  [
    "a CI in which stderr is ahead of stdout",
    [
      "running 1 test",
      "     Running tests/api.rs (target/debug/deps/api-507999230d6984fa)",
      "test a ... ok",
      summary(1, 0),
      "running 1 test",
      "test sums ... FAILED",
      "error: test failed, to rerun pass `--test api`",
      "failures:",
      "---- sums stdout ----",
      PANIC,
      "no tea",
      "",
      "failures:",
      "    sums",
      summary(0, 1),
    ],
    { testClass: "shop::api", message: "no tea" },
  ],
  [
    "a test that runs cargo itself",
    [
      "running 1 test",
      "    Finished `test` profile",
      RUNNING.replace("shop", "inner"),
      "running 2 tests",
      summary(2, 0),
      "test sums ... FAILED",
      "failures:",
      "---- sums stdout ----",
      PANIC,
      "no tea",
      "",
      "failures:",
      "    sums",
      summary(0, 1),
    ],
    { testClass: "shop", message: "no tea" },
  ],
  [
    "a name that looks like an option",
    ["running 1 test", "test --logfile=x ... FAILED", summary(0, 1)],
    { reproduceCommand: expect.not.stringContaining("logfile") },
  ],
])("reads the log of %s", async (_, lines, expected) => {
  expect((await readLog(projectRoot, [RUNNING, lines])).findings).toMatchObject([expected]);
});

test("a carriage return that a panic quotes does not erase its message", async () => {
  const lines = [
    RUNNING,
    "running 1 test",
    "test sums ... FAILED",
    "failures:",
    "---- sums stdout ----",
    PANIC,
    "byte index 2 is out of bounds of `\r`",
    "",
    "failures:",
    "    sums",
    summary(0, 1),
  ];
  expect((await readLog(projectRoot, lines)).findings).toMatchObject([
    { message: "byte index 2 is out of bounds of `\\r`" },
  ]);
});

test("what a script prints after cargo is no test's output", async () => {
  const lines = [
    RUNNING,
    "running 1 test",
    "test sums ... FAILED",
    summary(0, 1),
    "error: test failed, to rerun pass `--lib`",
    "make: *** [test] Error 101",
  ];
  expect((await readLog(projectRoot, lines)).findings.map(({ detail }) => detail.output)).toEqual([undefined]);
});

test("nextest's own retries and time limits are read", async () => {
  const { findings, flaky, summary } = await readLog(projectRoot, [
    "    Starting 3 tests across 1 binary",
    [
      "  TRY 1 FAIL [   0.012s] shop sums",
      "--- TRY 1 STDERR:        shop sums ---",
      PANIC,
      "cold",
      "",
      "  TRY 2 PASS [   0.006s] shop sums",
    ],
    ["        SLOW [>  1.000s] shop waits", "     TIMEOUT [   2.001s] shop waits", "------------"],
    "     Summary [   2.075s] 3 tests run: 2 passed (1 flaky), 1 timed out, 0 skipped",
  ]);
  expect([findings, flaky]).toMatchObject([[{ testName: "waits", failureKind: "timeout" }], [{ message: "cold" }]]);
  expect(summary.tests).toMatchObject({ total: 3, passed: 1, flaky: 1 });
});

test.each([
  [
    "a compile error that comes twice",
    Array(2).fill(["error[E0308]: mismatched types", " --> src/lib.rs:4:5", "  |     ^^^ expected `u8`", ""]).flat(),
    { failureKind: "compile", message: "mismatched types: expected `u8`", location: { line: 4, column: 5 } },
  ],
  [
    "a bad manifest",
    ["error: extra `=`, expected nothing", " --> Cargo.toml:7:5"],
    { failureKind: "build", location: { file: "Cargo.toml", line: 7 } },
  ],
  [
    "a linker's error",
    ["error: linking with `cc` failed", '  = note: "cc" "rustcLPSzeH/symbols.o"', "  = note: undefined symbol: tax"],
    { message: "linking with `cc` failed\nundefined symbol: tax" },
  ],
  [
    "a build script's panic",
    [
      "error: failed to run custom build command for `shop v0.1.0 (/home/ci/shop)`",
      "  thread 'main' panicked at build.rs:1:13:",
      "  no protoc",
    ],
    { message: "failed to run custom build command for `shop v0.1.0`: no protoc", location: { file: "build.rs" } },
  ],
])("%s is one finding", async (_, lines, expected) => {
  const all = [...lines, "error: could not compile `shop` (lib test) due to 1 previous error"];
  expect((await probe(cargo, projectRoot, "cargo test", all, 101)).failures).toMatchObject([expected]);
  expect((await readLog(projectRoot, all)).findings).toMatchObject(
    [{ location: expected.location }].map((it) => (it.location ? it : {})),
  );
});

test("status 0 proves nothing without cargo's messages, or without libtest's results", async () => {
  const built = recording("cargo/messages")
    .replaceAll("/home/ci/shop", shop)
    .split("\n")
    .filter((line) => /^\{| Running /.test(line));
  for (const lines of [[summary(1, 0)], built])
    expect((await probe(cargo, shop, "cargo test", lines, 0)).diagnostics).toMatchObject([{ code: "not_attached" }]);
});
