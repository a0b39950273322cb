import { execFileSync } from "node:child_process";
import { beforeAll, expect, test } from "vitest";
import { gitIn } from "../diagnose/shop.js";
import { shell, whyfail } from "../support/cli.js";
import { folderWith, writeFiles } from "../support/folders.js";
import { expectValidReport } from "../support/schema.js";
import { describeWith, isOnPath } from "../support/tools.js";

const GO_MOD = { "go.mod": "module example.com/shop\n\ngo 1.22\n" };
const testFile = (uses, ...lines) =>
  [`package shop\nimport (${["testing", ...uses].map((it) => `"${it}"`).join("; ")})`, ...lines, ""].join("\n");

describeWith("go", isOnPath("go"), "go test", () => {
  let env;
  // The tests have a cache folder of their own, where go would compile its standard library again.
  beforeAll(() => {
    env = { GOCACHE: execFileSync("go", ["env", "GOCACHE"], { encoding: "utf8" }).trim() };
  });
  const run = (cwd, flags, ...args) =>
    whyfail(["run", "--format", "json", ...flags, "--", "go", "test", ...args], { cwd, env });

  test("each failure has its place, and a command that reaches it and no other", async () => {
    const cwd = folderWith({
      ...GO_MOD,
      "calc/calc_test.go": `//go:build slow\n${testFile(
        [],
        `func TestAdd(t *testing.T) { for _, name := range []string{"1+1 (small)", "1+1 (small) it's $more"} {`,
        `  t.Run(name, func(t *testing.T) { t.Parallel(); t.Log("adding"); t.Errorf("got %d, want 2", len(name)) }) } }`,
      )}`,
      "cart/cart_test.go": testFile(
        [],
        "var stock map[string]int",
        'func TestStock(t *testing.T) { t.Run("first", func(t *testing.T) { stock["tea"] = 1 }) }',
      ),
      "label/label_test.go": testFile(["fmt"], 'func TestLabel(t *testing.T) { _ = fmt.Sprintf("%d", "tea") }'),
    });
    const { findings, cutShort } = expectValidReport((await run(cwd, [], "-tags", "slow", "./...")).json);
    expect(findings.map(({ testName, location }) => `${testName} ${location.file}:${location.line}`).sort()).toEqual([
      "TestAdd/1+1_(small) calc/calc_test.go:5",
      "TestAdd/1+1_(small)_it's_$more calc/calc_test.go:5",
      "TestStock/first cart/cart_test.go:4",
      "line 3 label/label_test.go:3",
    ]);
    expect(cutShort).toContain("example.com/shop/label were not built");
    for (const { reproduceCommand } of findings) {
      const { status, stdout, stderr } = await shell(reproduceCommand, { cwd, env });
      const shown = findings.filter(({ message }) => (stdout + stderr).includes(message));
      expect([status, shown.map((it) => it.reproduceCommand)]).toEqual([1, [reproduceCommand]]);
    }
  });

  test("a TestMain that drops the status is no pass", async () => {
    const main = "func TestMain(m *testing.M) { m.Run(); os.Exit(0) }";
    const cwd = folderWith({
      ...GO_MOD,
      "shop_test.go": testFile(["os"], main, 'func TestTax(t *testing.T) { t.Fatal("no tax") }'),
    });
    const { json, status } = await run(cwd, []);
    expect([json.result, status, json.findings[0].message]).toEqual(["failed", 1, "no tax"]);
  });

  test("a test that asks for testing.Verbose() ends as it does without whyfail, and repro sees its fix", async () => {
    const source = (body) => ({
      "shop_test.go": testFile([], `func TestQuiet(t *testing.T) { if !testing.Verbose() { ${body} } }`),
    });
    const cwd = folderWith({ ...GO_MOD, ...source('t.Fatal("no logger")') });
    expect((await run(cwd, [], "./...")).json.findings).toMatchObject([
      { message: "no logger", location: { line: 3 } },
    ]);
    writeFiles(cwd, source('}; if testing.Verbose() { t.Fatal("too loud")'));
    expect((await whyfail(["repro", "testquiet"], { cwd, env })).status).toBe(0);
  });

  test("behind a script, each start of go keeps its own folder and flags", async () => {
    const cwd = folderWith({
      "check.sh": "set -e\ncd api\ngo test ./a\nSHOP=1 go test -tags slow ./...\n",
      "api/go.mod": GO_MOD["go.mod"],
      "api/a/a_test.go": testFile([], "func TestA(t *testing.T) {}"),
      "api/b/b_test.go": `//go:build slow\n${testFile([], 'func TestB(t *testing.T) { t.Error("no b") }')}`,
    });
    const { json } = await whyfail(["run", "--format", "json", "--", "sh", "check.sh"], { cwd, env });
    expect(json.steps).toMatchObject([{ result: "passed" }, { result: "failed", cwd: "api" }]);
    expect(json.findings).toMatchObject([
      {
        location: { file: "api/b/b_test.go", line: 4 },
        reproduceCommand: "cd api && SHOP=1 go test -count=1 -tags slow -run '^TestB$' ./b",
      },
    ]);
  });

  test("a retry finds a flaky subtest", async () => {
    const body = 'if os.Mkdir("warm", 0o755) == nil { t.Fatal("cold") }';
    const cwd = folderWith({
      ...GO_MOD,
      "shop_test.go": testFile(
        ["os"],
        `func TestCache(t *testing.T) { t.Run("read", func(t *testing.T) { ${body} }) }`,
      ),
    });
    const { json, status } = await run(cwd, ["--retry", "1"]);
    expect([json.result, status, json.flaky.map(({ testName }) => testName)]).toEqual([
      "passed",
      0,
      ["TestCache/read"],
    ]);
  });

  test("diagnose finds a subtest that pollutes, and repro sees the fix", async () => {
    const source = (rate) =>
      testFile(
        [],
        "var rate = 1",
        `func TestCurrency(t *testing.T) { t.Run("euro", func(*testing.T) {}); t.Run("yen", func(*testing.T) { rate = ${rate} }) }`,
        'func TestPrice(t *testing.T) { if rate != 1 { t.Errorf("rate is %d", rate) } }',
      );
    const cwd = folderWith({ ...GO_MOD, "shop_test.go": source(3) });
    gitIn(cwd)("init");
    await run(cwd, [], "./...");
    const { json } = await whyfail(["diagnose", "testprice", "--runs", "1", "--format", "json"], { cwd, env });
    expect(json).toMatchObject({
      verdict: "order",
      polluters: [{ testName: "TestCurrency/yen" }],
      command: "go test -count=1 -parallel=1 -run '^TestCurrency$/^yen$|^TestPrice$' .",
    });
    writeFiles(cwd, { "shop_test.go": source(1) });
    expect((await whyfail(["repro", "testprice"], { cwd, env })).status).toBe(0);
  });

  test("repro sees a fix, and none in a skip, where the script builds something first", async () => {
    const source = (body) => ({ "shop_test.go": testFile([], `func TestRate(t *testing.T) { ${body} }`) });
    const cwd = folderWith({ ...GO_MOD, ...source('t.Error("wrong")') });
    await whyfail(["run", "--", "sh", "-c", "touch built && go test ."], { cwd, env });
    const statusAfter = async (body) => (await whyfail(["repro"], { cwd: writeFiles(cwd, source(body)), env })).status;
    expect([await statusAfter("t.Skip()"), await statusAfter("")]).toEqual([2, 0]);
  });
});
