import { expect, test } from "vitest";
import { noticesJson } from "../../src/runners/go/notices-json.ts";
import { go } from "../../src/runners/go/runner.ts";
import { folderWith } from "../support/folders.js";

const root = folderWith({ "go.mod": "module example.com/shop\n", "calc/calc_test.go": "" });
const project = go.open(root);
const words = (line) => ({ argv: line.split(" "), env: { GOFLAGS: "" } });
const commandFor = (line, names, more) => {
  const tests = names.map((name) => ({ modulePath: "calc", testClass: "example.com/shop/calc", name }));
  return project.command({ tests, ...more }, words(line)).argv.join(" ");
};

test.each([
  ["go test", true],
  ["C:\\Go\\bin\\go.exe test ./...", true],
  ["go1.22.3 -C api test", true],
  ["env CGO_ENABLED=0 go test", true],
  ["go tool gotestsum -f dots", true],
  ["go test -list .", false],
  ["go build ./...", false],
  ["go run test", false],
])("%s is claimed: %s", (line, isClaimed) => {
  expect(go.claims(words(line), root)).toBe(isClaimed);
});

test.each([
  ["go test -race -tags a,b -timeout 2s ./...", "go test -count=1 -race -tags a,b -timeout 2s -run ^TestAdd$ ./calc"],
  ["go test -json -failfast -coverprofile=c.out ./...", "go test -count=1 -cover -run ^TestAdd$ ./calc"],
  ["go test -count 5 -run Add -shuffle=7 ./...", "go test -count 5 -shuffle=7 -run ^TestAdd$ ./calc"],
  ["go test ./... -db pg", "go test -count=1 -run ^TestAdd$ ./calc -db pg"],
  ["go test ./... -args -test.run=Add -db", "go test -count=1 -run ^TestAdd$ ./calc -args -db"],
  ["env A=1 go test -v=true -p 1", "env A=1 go test -count=1 --v=true -p 1 -run ^TestAdd$ ./calc"],
  ["gotestsum -f dots --packages ./... -- -race", "go test -count=1 -v -race -run ^TestAdd$ ./calc"],
  ["go -C calc test", "go -C calc test -count=1 -run ^TestAdd$ ."],
])("%s keeps what decides the build", (line, expected) => {
  expect(commandFor(line, ["TestAdd"])).toBe(expected);
});

test("a subtest is selected part by part, and not at all beside its parent", () => {
  expect(commandFor("go test", ["TestAdd/a|b", "TestSub/x", "TestSub"], { inOrder: true })).toBe(
    "go test -count=1 -parallel=1 -run ^TestAdd$/^a\\|b$|^TestSub$ ./calc",
  );
});

test("a selector is a package, a test, or both, and never an option", () => {
  expect(project.parseSelector("calc:TestAdd/small")).toMatchObject({ modulePath: "calc", name: "TestAdd/small" });
  expect(project.command({ tests: [project.parseSelector("TestAdd")] }).argv.at(-1)).toBe("./...");
  for (const text of ["-exec=rm", "../other", "calc:-v"])
    expect(() => project.parseSelector(text)).toThrow("is not a package or test");
});

const ASKS = 'package x\nimport "testing"\nvar loud = testing.Verbose\n';
const USES = (path) => `package x\nimport (\n\t"testing"\n\t_ "${path}"\n)\n`;

test.each([
  ["a test", { "a/a_test.go": ASKS }, true],
  ["a test, under another name", { "a/a_test.go": 'package a\nimport tt "testing"\nvar loud = tt.Verbose()' }, true],
  ["a test, through the flag", { "a/a_test.go": 'var loud = flag.Lookup("test.v").Value' }, true],
  ["a test that compares with os.Stderr", { "a/a_test.go": "var isUsual = out == os.Stderr" }, true],
  ["a helper package", { "a/a_test.go": USES("example.com/shop/b"), "b/b.go": ASKS }, true],
  ["a test library", { "a/a_test.go": USES("example.com/kit/log"), "vendor/example.com/kit/log/log.go": ASKS }, true],
  ["only another package's test", { "a/a_test.go": USES("example.com/shop/b"), "b/b_test.go": ASKS }, false],
  [
    "only a comment",
    { "a/a_test.go": 'import "testing"\n// testing.Verbose()\nvar is = flag.Lookup("test.v") != nil' },
    false,
  ],
])("whether -json is noticed, where it is asked for by %s", (_, files, isNoticed) => {
  const folder = folderWith({ "go.mod": "module example.com/shop\nrequire example.com/kit v1.0.0\n", ...files });
  expect(noticesJson(folder, ["./a/..."], false)).toBe(isNoticed);
});
