import { describe, expect, test } from "vitest";
import { go } from "../../src/runners/go/runner.ts";
import { folderWith } from "../support/folders.js";
import { placeOf, probe, readLog, recording, unexplained } from "./read.js";
import { COMMANDS, FILES } from "./shop.js";

const shop = folderWith(FILES);
const nowhere = folderWith();
const one = (pattern, folder) => `cd api && go test -count=1 ${pattern ? `-run '${pattern}' ` : ""}./${folder}`;

/** The ID, the place, words of the message, and the command. */
const FINDINGS = [
  ["api-calc-example-failure", "api/calc/calc_test.go:12", "got: a want: b", one("^Example$", "calc")],
  ["api-calc-testadd-deep-er-failure", "api/calc/calc_test.go:9", "too deep", one("^TestAdd$/^deep$/^er$", "calc")],
  ["api-calc-testadd-deep-failure", "api/calc/calc_test.go:10", "the parent too", one("^TestAdd$/^deep$", "calc")],
  [
    "api-calc-testadd-small_one-failure",
    "api/calc/calc_test.go:6",
    "got 1, want 2",
    one("^TestAdd$/^small_one$", "calc"),
  ],
  ["api-cart-teststock-first-error", "api/cart/cart_test.go:3", "no price for tea", one("^TestStock$/^first$", "cart")],
  ["api-helper-testtotal-failure", "api/helper/helper_test.go:6", "4150 is not 4250", one("^TestTotal$", "helper")],
  [
    "api-label-label_test-go-line-3-vet",
    "api/label/label_test.go:3",
    "wrong type",
    "cd api && go test -run '^$' ./label",
  ],
  ["api-late-package-crash", "api/late/late_test.go:4", "after TestEarly has completed", one("", "late")],
  [
    "api-money-money-go-line-3-compile",
    "api/money/money.go:3",
    "undefined: cents",
    "cd api && go test -run '^$' ./money",
  ],
  ["api-queue-testjobs-crash", "api/queue/queue_test.go:3", "no jobs", one("^TestJobs$", "queue")],
  ["api-slow-testwaits-reply-timeout", "api/slow/slow_test.go:5", "timed out", one("^TestWaits$/^reply$", "slow")],
  ["api-store-package-crash", "api/store/store_test.go:3", "no schema", one("", "store")],
];
const byId = ({ findings }) => findings.toSorted((a, b) => (a.id < b.id ? -1 : 1));

describe.each(Object.keys(COMMANDS))("the log of %s", (name) => {
  const text = recording(`go/${name}`);

  test("gives each failure its place, its reason and a command", async () => {
    const found = byId(await readLog(shop, text)).map((it) => [it.id, placeOf(it), it.message, it.reproduceCommand]);
    expect(found).toEqual(FINDINGS.map((row) => row.with(2, expect.stringContaining(row[2]))));
  });

  test("names the same tests without a checkout", async () => {
    const { findings } = await readLog(nowhere, text);
    const small = findings.find(({ testName }) => testName === "TestAdd/small_one");
    expect([placeOf(small), small.assertion]).toEqual(["calc_test.go:6", { left: "1", right: "2" }]);
    expect(small.reproduceCommand).toMatch(/'\^TestAdd\$\/\^small_one\$' (\.|example\.com\/shop)\/calc$/);
  });

  test("is no pass wherever it is cut off after a failure", async () => {
    const lines = text.split("\n");
    const first = lines.findIndex((line) => /--- FAIL|=== FAIL|"fail"/.test(line));
    for (let end = first + 1; end < lines.length; end += 23)
      expect((await readLog(shop, lines.slice(0, end))).result).toBe("failed");
  });
});

test("all that go printed for a failure is in an explanation", async () => {
  const text = recording("go/plain");
  const noise = /^(?: *--- FAIL|FAIL|ok |# |$)|\.go:\d+:\d+: /;
  expect(
    unexplained(
      await readLog(shop, text),
      text.split("\n").filter((line) => !noise.test(line)),
    ),
  ).toEqual([]);
});

test("the probe gives the same findings, and shows what plain go test prints", async () => {
  const { failures, counts, shown } = await probe(
    go,
    shop,
    "go -C api test ./...",
    recording("go/json").split("\n"),
    1,
  );
  expect(failures.map(placeOf).sort()).toEqual(FINDINGS.map(([, place]) => place).sort());
  expect(counts).toMatchObject({ passed: 3, skipped: 1 });
  expect(shown).toContain("--- FAIL: TestTotal (0.00s)\n    helper_test.go:5: listening");
  expect(shown).not.toMatch(/=== RUN|well|TestFake/);
});

test("status 0 proves nothing without events, or when TestMain ran no test", async () => {
  const ok = "ok  \texample.com/shop\t0.1s";
  const events = [{ Action: "output", Output: `${ok}\n` }, { Action: "pass" }].map((it) =>
    JSON.stringify({ ...it, Package: "example.com/shop" }),
  );
  const codesOf = async (lines) => (await probe(go, nowhere, "go test", lines, 0)).diagnostics.map(({ code }) => code);
  expect([await codesOf([ok]), await codesOf(events)]).toEqual([["not_attached"], ["no_test_ran"]]);
});

const small = folderWith({ "go.mod": "module example.com/shop\n", "shop.go": "", "shop_test.go": "" });
const END = ["FAIL", "FAIL\texample.com/shop\t0.1s", "FAIL"];
const failing = (first, ...rest) => [
  "--- FAIL: TestCart (0.00s)",
  `    ${first}`,
  ...rest.map((it) => `        ${it}`),
  ...END,
];
const frame = (name, place) => [`${name}()`, `\t${place} +0x1d`];
const own = (name, line) => frame(`example.com/shop.${name}`, `/home/ci/shop/shop.go:${line}`);
const ofTesting = (name) => frame(`testing.${name}`, "/usr/local/go/src/testing/testing.go:2036");
const access = (words, line) => [words, "  example.com/shop.add()", `      /home/ci/shop/shop.go:${line} +0x84`, ""];
const RACE = [
  "WARNING: DATA RACE",
  ...access("Read at 0x00c0 by goroutine 9:", 7),
  ...access("Previous write at 0x00c0 by goroutine 8:", 12),
];

test.each([
  [
    "testify",
    failing(
      "shop_test.go:4: ",
      "\tError Trace:\tshop_test.go:4",
      "\tError:      \tShould be true",
      "\tMessages:   \tin stock",
    ),
    { message: "in stock: Should be true", location: { line: 4 } },
  ],
  [
    "go-cmp",
    failing("shop_test.go:4: mismatch (-want +got):", "  Cart{", "- \t1,", "+ \t2,", "  }"),
    { evidence: ["  Cart{", "- \t1,", "+ \t2,", "  }"], detail: { assertion: { left: "Cart{\n\t1,\n}" } } },
  ],
  [
    "Go 1.10",
    ["--- FAIL: TestCart (0.00s)", "\tshop_test.go:4: no", "\t\ttea", ...END],
    { message: "no tea", location: { line: 4 } },
  ],
  [
    "a data race",
    ["=".repeat(18), ...RACE, "=".repeat(18), ...failing("testing.go:1712: race detected during execution of test")],
    { message: "DATA RACE: read at shop.go:7, previous write at shop.go:12", location: { file: "shop.go", line: 7 } },
  ],
  [
    "a deadlock",
    [
      [
        "fatal error: all goroutines are asleep - deadlock!",
        "",
        "goroutine 1 [chan receive]:",
        ...ofTesting("(*T).Run"),
        "",
      ],
      [
        "goroutine 4 [chan receive]:",
        ...own("wait", 9),
        ...frame("example.com/shop.TestCart", "/home/ci/shop/shop_test.go:3"),
        ...ofTesting("tRunner"),
        END[1],
      ],
    ],
    { testName: "TestCart", location: { file: "shop.go", line: 9 } },
  ],
  [
    "a leaked goroutine",
    [
      [
        "=== RUN   TestCart",
        "--- PASS: TestCart (0.00s)",
        "PASS",
        "goleak: Errors on successful test run: found unexpected goroutines:",
      ],
      [
        "[Goroutine 8 in state sleep, with time.Sleep on top of the stack:",
        ...frame("time.Sleep", "/usr/local/go/src/runtime/time.go:363"),
        ...own("poll", 21),
        "]",
        END[1],
      ],
    ],
    { testName: "", location: { file: "shop.go", line: 21 } },
  ],
  [
    "an input that the fuzzer found",
    [
      "--- FAIL: FuzzCart (0.02s)",
      "    --- FAIL: FuzzCart (0.00s)",
      "        shop_test.go:5: too big",
      "    ",
      "    Failing input written to testdata/fuzz/FuzzCart/843aa826",
      ...END,
    ],
    { message: "too big", reproduceCommand: "go test -count=1 -run '^FuzzCart$/^843aa826$' ." },
  ],
  [
    "a panic that a suite caught",
    failing("suite.go:87: test panicked: no cart", "goroutine 7 [running]:", ...own("load", 5)),
    { message: "test panicked: no cart", location: { file: "shop.go", line: 5 } },
  ],
  [
    "testify 1.1",
    [
      "--- FAIL: TestCart (0.00s)",
      "\tshop_test.go:4: \r   \r\tError Trace:\tshop_test.go:4",
      "\t\t\r\tError:\t\tShould be true",
      ...END,
    ],
    { message: "Should be true", location: { line: 4 } },
  ],
  [
    "the seed of -shuffle=on",
    ["-test.shuffle 1798779225123456789", ...failing("shop_test.go:4: no tea")],
    { reproduceCommand: "go test -count=1 -shuffle=1798779225123456789 -run '^TestCart$' ." },
  ],
  [
    "an echoed command, of which only harmless flags are kept",
    ["go test -race -exec rm -tags=pg,slow ./...", ...failing("shop_test.go:4: no tea")],
    { reproduceCommand: "go test -count=1 -race -tags=pg,slow -run '^TestCart$' ." },
  ],
])("reads %s", async (_, lines, expected) => {
  expect((await readLog(small, lines)).findings).toMatchObject([expected]);
});

test("each of Ginkgo's specs is a finding", async () => {
  const spec = (name, line) => [
    ["-".repeat(30), "• [FAILED] [0.000 seconds]", `a cart [It] ${name}`, `/home/ci/shop/shop_test.go:${line - 1}`, ""],
    [
      "  [FAILED] Expected",
      "      <int>: 4150",
      "  to equal",
      "      <int>: 4250",
      `  In [It] at: /home/ci/shop/shop_test.go:${line} @ 01/01/26`,
    ],
  ];
  const lines = [
    "Running Suite: Shop",
    ...spec("adds up", 17),
    ...spec("is (not) empty", 23),
    "-".repeat(30),
    "--- FAIL: TestShop (0.01s)",
    ...END,
  ];
  expect((await readLog(small, lines)).findings).toMatchObject([
    { testName: "TestShop a cart adds up", location: { line: 17 }, assertion: { left: "4150", right: "4250" } },
    { reproduceCommand: "go test -count=1 -run '^TestShop$' . '-ginkgo.focus= a cart is \\(not\\) empty$'" },
  ]);
});

test("a test that passes in one of gotestsum's reruns is flaky", async () => {
  const entry = (name) => [`=== FAIL: . ${name} (0.00s)`, "    shop_test.go:4: cold", ""];
  const lines = [
    "DONE 2 tests, 2 failures in 0.1s",
    "=== Failed",
    ...["TestA", "TestB", "TestB (re-run 1)"].map(entry),
    "DONE 2 runs, 4 tests, 3 failures in 0.3s",
  ];
  const { findings, flaky } = await readLog(small, lines);
  expect([findings, flaky]).toMatchObject([[{ testName: "TestB" }], [{ testName: "TestA" }]]);
});

test("a go test that a passing test starts is no step", async () => {
  const inner = [
    "=== RUN   TestInner",
    "panic: on purpose",
    "",
    "goroutine 1 [running]:",
    ...own("inner", 3),
    "FAIL\tinner\t0.1s",
    "FAIL",
  ];
  const lines = ["=== RUN   TestOuter", inner, "--- PASS: TestOuter (0.20s)", "PASS", "ok  \texample.com/shop\t0.3s"];
  expect(await readLog(small, lines)).toMatchObject({ result: "passed", summary: { tests: { total: 1, passed: 1 } } });
});

test("test binaries that are run by themselves each have their own outcome", async () => {
  const passing = ["=== RUN   TestFine", "--- PASS: TestFine (0.00s)", "PASS"];
  expect((await readLog(small, passing)).result).toBe("passed");
  const { findings } = await readLog(small, ["--- FAIL: TestCart (0.00s)", "FAIL", passing]);
  expect(findings).toMatchObject([{ testName: "TestCart" }]);
});

test("a helper's log on an assertion's line is not the complaint", async () => {
  const folder = folderWith({
    "go.mod": "module example.com/shop\n",
    "shop_test.go": 't.Logf("waiting on %s", port)\nassert.Assert(t, isUp(t))',
  });
  const lines = [
    "--- FAIL: TestCart (0.00s)",
    "    shop_test.go:2: waiting on 80",
    "    shop_test.go:2: isUp is false",
    ...END,
  ];
  expect((await readLog(folder, lines)).findings).toMatchObject([{ message: "isUp is false" }]);
});

test("another Go program's panic is no test's", async () => {
  const { steps = [] } = await readLog(small, [
    "panic: no config",
    "",
    "goroutine 1 [running]:",
    ...own("main", 3),
    "exit status 2",
  ]);
  expect(steps.map(({ tool }) => tool)).not.toContain("go");
});

test("a package's name from a log is never an option, nor outside the project", async () => {
  for (const name of ["-exec=rm", "../other", "a/../../b"]) {
    const { findings } = await readLog(small, ["--- FAIL: TestCart (0.00s)", "FAIL", `FAIL\t${name}\t0.1s`]);
    expect(findings.map((it) => it.reproduceCommand)).toEqual(["go test -count=1 -run '^TestCart$' ./..."]);
  }
});
