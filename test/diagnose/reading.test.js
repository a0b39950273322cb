// What a diagnosis reads from sources, lockfiles and variables, without a run.
import { expect, test } from "vitest";
import { runnerNamed } from "../../src/app/runners.ts";
import { blockAt, lineOfTest } from "../../src/experiments/diagnose/lab/blocks.ts";
import { declaredIn } from "../../src/experiments/diagnose/lab/declared-packages.ts";
import { graft } from "../../src/experiments/diagnose/lab/graft.ts";
import { createImportReader } from "../../src/experiments/diagnose/lab/imports.ts";
import { weighByWords } from "../../src/experiments/diagnose/lab/likelihood.ts";
import { wordsOf } from "../../src/experiments/diagnose/lab/outcome.ts";
import { failsLater } from "../../src/experiments/diagnose/lab/progress.ts";
import { readTestSources } from "../../src/experiments/diagnose/lab/test-sources.ts";
import { lostVariables, restoring, variationsOf } from "../../src/experiments/diagnose/lab/variations.ts";
import { passedUnnamed } from "../../src/experiments/judge.ts";
import { withoutSecrets } from "../../src/saved/run-conditions.ts";
import { folderWith } from "../support/folders.js";

const grafted = (old, today, name) => graft(old, today, blockAt(today.split("\n"), lineOfTest(today, name) - 1));

test("a Rust test goes into the old file, whose code stays its own", () => {
  const file = (rate, ...tests) =>
    `fn tax() -> u8 { ${rate} }\n\nmod tests {\n${tests.map((it) => `    #[test]\n    fn ${it}() {\n        check();\n    }\n`).join("\n")}}\n`;
  expect(grafted(file(10, "first"), file(11, "first", "later", "taxes"), "tests::taxes")).toBe(
    file(10, "first", "taxes"),
  );
});

test("a changed Python test takes the place of its old form, with its decorator", () => {
  const old = "import tax\n\n@slow\ndef test_tax(rate):\n    assert 1\n\ndef test_tip():\n    pass\n";
  const changed = "@each(\n    1,\n)\ndef test_tax(rate):\n    assert 1\n\n    assert 2\n";
  expect(grafted(old, `import tax, newer\n\n${changed}`, "test_tax[1]")).toBe(
    `import tax\n\n${changed}\ndef test_tip():\n    pass\n`,
  );
});

test("a test takes along its table, a new helper and their imports, and replaces its form with another signature", () => {
  const old = "import tax\n\nROWS = [1]\n\ndef kept():\n    old()\n\n@each(ROWS)\ndef test_tax(a):\n    pass\n";
  const rest = (body) =>
    `import tax\n\nROWS = [\n    Rate(2),\n]\n\ndef kept():\n    ${body}()\n\ndef check():\n    kept()\n\n@each(\n    ROWS,\n\n    2,\n)\ndef test_tax(a, b):\n    check()\n`;
  const today = `from rates import (\n    Newer,\n    Rate,\n)\n${rest("new")}\ndef test_newer():\n    Newer()\n`;
  expect(grafted(old, today, "test_tax")).toBe(`from rates import Rate\n${rest("old")}`);
});

test("a test replaces its own old form, and not its namesake in another class", () => {
  const file = (body) =>
    `class A:\n    def test_tax(self):\n        a()\n\nclass B:\n    def test_tax(self):\n        ${body}()\n`;
  expect(graft(file("old"), file("now"), blockAt(file("now").split("\n"), 5))).toBe(file("now"));
});

test("a Go test takes along its table, and no test that the old code cannot compile", () => {
  const file = (imports, rows) =>
    `package shop\n\n${imports}\n\nvar rows = []string{\n${rows}}\n\nfunc TestTax(t *testing.T) {\n\tcheck(rows)\n}\n`;
  const rows = '\t"`",\n\t`a\n}\nb`,\n\tstrings.ToUpper("a"),\n';
  const today = `${file('import (\n\t"os"\n\t"strings"\n\t"testing"\n)', rows)}\nfunc TestNewer(t *testing.T) {\n\tos.Exit(Newer)\n}\n`;
  expect(grafted(file('import "testing"', ""), today, "TestTax/1")).toBe(
    file('import "strings"\nimport "testing"', rows),
  );
});

test("a count of passes stands for the selected test only where no passing test is named", () => {
  const report = (passed, tests) => ({ result: "passed", summary: { tests: { passed } }, detail: { tests } });
  expect([report(1, []), report(0, []), report(1, [{ state: "passed" }])].map(passedUnnamed)).toEqual([
    true,
    false,
    false,
  ]);
});

test("a failure further down proves that today's failing statement passed, unless that is in a callback", () => {
  const body = [
    "for (const row of rows) {",
    "  check(row);",
    "  again(row);",
    "}",
    "later(() => {",
    "  check();",
    "});",
    "end();",
  ];
  const text = `test("tax", () => {\n${body.map((it) => `  ${it}\n`).join("")}});\n`;
  const at = (lines, above = "") => ({
    text: above + text,
    finding: { testName: "tax", detail: { trace: lines.map((it) => `at (/shop/a.test.js:${it}:5)`).join("\n") } },
  });
  const isLater = (today, old) => failsLater("a.test.js", at(today), old);
  expect(isLater([3], at([9]))).toBe(true);
  expect(isLater([3], at([8], "\n\n\n\n"))).toBe(false);
  expect(isLater([3], at([13], "\n\n\n\n"))).toBe(true);
  expect([isLater([3], at([4])), isLater([9], at([3])), isLater([3], at([3, 9]))]).toEqual([false, false, false]);
  expect(isLater([7], at([9]))).toBe(false);
});

test("imports lead to the project's files, and to other people's packages", () => {
  const files = {
    "src/shop/__init__.py": "",
    "src/shop/json.py": "from . import tax\n",
    "src/shop/tax.py": "",
    "tests/test_tax.py": "import json, yaml\nfrom shop import (\n    tax,\n)\n",
    "web/package.json": '{"name":"@shop/web"}',
    "web/src/index.ts": "",
    "web/cart.test.ts":
      'import a from "@shop/web";\nimport "./src/index.js";\nrequire("bytes/lib");\n/**\n * require("ejs")\n */',
  };
  const importsOf = createImportReader(Object.keys(files), (path) => files[path] ?? "");
  expect(new Set(importsOf("tests/test_tax.py").files)).toEqual(new Set(["src/shop/__init__.py", "src/shop/tax.py"]));
  expect(importsOf("tests/test_tax.py").packages).toEqual(["json", "yaml"]);
  expect(importsOf("src/shop/json.py").files).toContain("src/shop/tax.py");
  expect(importsOf("web/cart.test.ts")).toMatchObject({
    files: ["web/src/index.ts", "web/src/index.ts"],
    packages: ["bytes"],
  });
});

test.each([
  ["package-lock.json", '{"packages":{"node_modules/a":{"version":"1.2","dependencies":{"b":"1"}}}}', "1.2", ["b"]],
  ["yarn.lock", '# yarn\n\n"a@^1.0":\n  version "1.2"\n  dependencies:\n    b "^1"\n', "1.2", ["b"]],
  ["pnpm-lock.yaml", "snapshots:\n\n  a@1.2:\n    dependencies:\n      b: 1.0.0\n", "1.2:", ["b"]],
  ["uv.lock", '[[package]]\nname = "a"\nversion = "1.2"\ndependencies = [\n    { name = "b" },\n]\n', "1.2", ["b"]],
  ["requirements/test.txt", "a[fast] == 1.2  # pinned\r\n", "==1.2"],
  ["pyproject.toml", 'dependencies = ["a>=1.2"]\n', ">=1.2"],
])("%s declares a version", (path, text, version, uses) => {
  expect(declaredIn(path, text)).toContainEqual({ name: "a", version, uses: uses && expect.arrayContaining(uses) });
});

test("a project's own version is no dependency", () => {
  expect(declaredIn("pyproject.toml", '[project]\nname = "shop"\nversion = "1.2"\n')).toEqual([]);
});

test("a module called tests is the product's if the product imports it", () => {
  const files = {
    "shop/__init__.py": "from . import tests\n",
    "shop/tests.py": "",
    "tests/helpers.py": "",
    "tests/test_tax.py": "import helpers, shop\n\ndef test_tax():\n    pass\n",
  };
  const finding = { testName: "test_tax", modulePath: ".", detail: { ref: { file: "tests/test_tax.py" } } };
  const { isTestSide } = readTestSources({ root: folderWith(files), folder: "" }, Object.keys(files), finding);
  expect(Object.keys(files).filter(isTestSide)).toEqual(["tests/helpers.py", "tests/test_tax.py"]);
});

test("a compiled test needs its data and the helpers that it names, and not those of other tests", () => {
  const files = {
    "src/main/java/Tax.java": "",
    "src/test/java/TaxTest.java": "class TaxTest {\n  @Test void adds() { Rates.of(Tax.FULL); }\n}\n",
    "src/test/java/Rates.java": "class Rates extends Table {}",
    "src/test/java/Table.java": "",
    "src/test/java/Server.java": "",
    "src/test/resources/rates.csv": "",
  };
  const [, file, ...helpers] = Object.keys(files);
  const finding = { testName: "adds", modulePath: ".", detail: { ref: { file } } };
  const { isNeeded } = readTestSources({ root: folderWith(files), folder: "" }, Object.keys(files), finding);
  expect(helpers.filter((it) => !isNeeded(it))).toEqual(["src/test/java/Server.java"]);
});

test.each([
  ["go", "go test -tags db -run Tax -shuffle=on -skip Slow ./cart", "go test -tags db -skip Slow ./cart"],
  ["cargo", "cargo test -F db tax -- --exact --skip slow", "cargo test -F db -- --skip slow"],
  ["maven", "mvn -Pdb -Dtest=TaxTest#adds test", "mvn -Pdb test"],
  ["maven", "mvn -Dtest=!SlowTest test", "mvn -Dtest=!SlowTest test"],
  ["pytest", "pytest -m db -k tax test_a.py::test_tax", "pytest -m db test_a.py"],
  ["vitest", "vitest run --globals --sequence.shuffle -t tax", "vitest run --globals"],
  ["jest", "jest --testNamePattern=tax a.test.js", "jest a.test.js"],
  ["mocha", "mocha -g slow --invert", "mocha -g slow --invert"],
])("%s: `%s` loses only its filter and its shuffling", (name, given, wanted) => {
  const project = runnerNamed(name).open(folderWith({ "pom.xml": "<project/>" }));
  expect(project.unfiltered({ argv: given.split(" ") }).argv.join(" ")).toBe(wanted);
});

test("a failure is known again by its values, wherever the copy lies", () => {
  const failure = (left, folder = "") => ({
    message: `differs from ${folder}/shop/a.txt`,
    assertion: { left, right: "1" },
  });
  expect(wordsOf(failure("2", "/tmp/whyfail-a1-2-b/fs"))).toBe(wordsOf(failure("2")));
  expect(wordsOf(failure("3"))).not.toBe(wordsOf(failure("2")));
});

test("the text that shares a rare word weighs most", () => {
  const weights = weighByWords("assert money.digits == 2", ["assert a", "money.DIGITS = 0", "assert b"], 1);
  expect(weights).toEqual([1 / 3, 1, 1 / 3]);
});

test("no value that may be a secret is kept", () => {
  const env = { API_TOKEN: "abc", DSN: "postgres://ann:hunter22@db/x", STRIPE: "k8Zq3LmP0vXr7T", TZ: "EST5" };
  const kept = withoutSecrets(env);
  expect(kept).toEqual({ API_TOKEN: null, DSN: null, STRIPE: null, TZ: "EST5" });
  expect(restoring({ ...kept, SHLVL: "1" }, { DSN: env.DSN, NEW: "1", SHLVL: "2" })).toStrictEqual({
    TZ: "EST5",
    NEW: undefined,
  });
  expect(lostVariables(kept, { DSN: env.DSN })).toEqual(["API_TOKEN", "STRIPE"]);
});

test("a variable that the code reads is varied, unless it may keep the test from the user's real things", () => {
  const failing = { TZ: "UTC", REGION: "us", DRY_RUN: "1", DB: "test", UNREAD: "1" };
  const code = 'env["REGION"], env["DRY_RUN"], process.env.DB';
  const [first] = variationsOf({ failing, now: failing, particular: [], code, seed: 7 });
  expect(first.map(({ name }) => name)).toEqual(["REGION", "TZ", "LC_ALL", "seed"]);
  expect(first.filter(({ was, value }) => was === value)).toEqual([]);
});
