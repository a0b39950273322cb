import { describe, expect, test } from "vitest";
import { readScript } from "../../src/scripts/calls.js";
import { checkCompleteness } from "../../src/scripts/completeness.js";
import { preparationOf, wrappersOf } from "../../src/scripts/preparation.js";
import { parseCommand, quoteCommand } from "../../src/shell/posix.js";
import { folderWith } from "../support/folders.js";

const tester = { claims: ({ argv }) => !/^(?:sh|env)$/.test(argv[0]) && argv.slice(0, 3).includes("tester") };
const read = (line, files = {}) => readScript(parseCommand(line), folderWith(files), [tester]);
const lines = ({ calls }) => calls.map((it) => (it.isExact ? quoteCommand(it) : `? ${it.argv.join(" ")}`.trim()));
const manifest = (scripts, more) => JSON.stringify({ scripts, devDependencies: { tester: "1" }, ...more });
const npm = (scripts) => ({ "package.json": manifest(scripts) });
const workspace = (root, a, b) => ({
  "package.json": manifest(root, { workspaces: ["packages/*"] }),
  "packages/a/package.json": manifest(a, { name: "a" }),
  "packages/b/package.json": manifest(b, { name: "b" }),
});

test.each([
  ["tester -q", {}, ["tester -q"]],
  ["env A=1 tester", {}, ["A=1 tester"]],
  ["sh -c 'cd api && A=1 tester; lint'", {}, ["cd api && A=1 tester", "cd api && lint"]],
  ["sh -c '(cd api && tester) && lint | tee log'", {}, ["cd api && tester", "lint"]],
  ["sh -c 'tester $(ls)'", {}, ["? tester"]],
  ["sh -c '. env.sh; tester'", {}, ["?", "? tester"]],
  ["sh -c 'tester t/*.js'", { "t/a.js": "", "t/b.js": "" }, ["tester t/a.js t/b.js"]],
  [
    "./ci/test -x",
    { "ci/test": '#!/bin/sh\ncd "$(dirname "$0")/.."\nN=2\nexport A=$N\ntester "$@"\n' },
    ["A=2 tester -x"],
  ],
  ["npm test -- -x", npm({ pretest: "gen", test: "cross-env A=1 tester" }), ["gen", "A=1 npx tester -x"]],
  ["npm test", { "package.json": `\ufeff${manifest({ test: "tester" })}` }, ["npx tester"]],
  ["pnpm run test -x", npm({ test: "tester" }), ["pnpm exec tester -x"]],
  ["pnpm test -x", npm({ test: "tester" }), ["? pnpm exec tester -x"]],
  ["npm run ci", npm({ ci: "nyc --reporter=text npm test", test: "tester" }), ["npx tester"]],
  ["bun run test", npm({ test: "tester" }), ["bunx tester"]],
  ["npm test", npm({ test: "run-s check:*", "check:a": "lint", "check:b": "tester" }), ["lint", "npx tester"]],
  [
    "npm test -ws",
    workspace({}, { test: "tester" }, { test: "lint" }),
    ["cd packages/a && npx tester", "cd packages/b && lint"],
  ],
  ["npm test", workspace({ test: "turbo run test" }, { test: "tester" }, {}), ["cd packages/a && npx tester"]],
  [
    "npx nx run-many -t test",
    {
      ...workspace({}, { test: "tester" }, {}),
      "nx.json": '{ "targetDefaults": { "test": { "dependsOn": ["^build"] } } }',
    },
    ["npx nx run-many --targets=build", "cd packages/a && npx tester", "?"],
  ],
  [
    "make",
    {
      Makefile: "GO ?= tester\r\nexport A = 1\r\nall: gen\r\n\t@$(GO) $(FLAGS) \\\r\n\t  ./...\r\ngen:\r\n\tgen $@\r\n",
    },
    ["A=1 gen gen", "A=1 tester ./..."],
  ],
  [
    "make test R=1",
    { Makefile: "ifdef R\nF = -race\nelse\nF = -short\nendif\ntest:\n\ttester $(F) $(shell go list ./...)\n" },
    ["R=1 tester -race ./..."],
  ],
  ["make test", { Makefile: "test:\n\t$(MAKE) -C api\n", "api/Makefile": "unit:\n\ttester\n" }, ["cd api && tester"]],
  ["make test", { Makefile: "test:\n\ttester $(wildcard *.x)\n" }, ["? tester"]],
])("%s starts what its scripts say (%#)", (line, files, expected) => {
  expect(lines(read(line, files))).toEqual(expected);
});

test("scripts that call each other come to an end", () => {
  expect(lines(read("npm test", npm({ test: "npm test && npm test && npm test" })))).toContain("?");
});

describe("a command for one step", () => {
  const prepared = (script) => preparationOf(script.calls.findLast(script.isTool), script);
  test.each([
    [
      "npm test",
      npm({ test: "npm run build && eslint . && tester && lint", build: "gen && pack" }),
      "npm run build && ",
    ],
    ["npm test", npm({ test: "gen > out.js; tester" }), "sh -c 'gen > out.js'; "],
    ["npm test", npm({ test: "npm publish && tester" }), ""],
    [
      "make -k check",
      { Makefile: "check: other test\nother:\n\tsh x.sh\ntest: build\n\ttester\nbuild:\n\tcc a.c\n" },
      "make build && ",
    ],
    ["sh -c 'gen $(date) && tester'", {}, undefined],
  ])("keeps what %s builds first (%#)", (line, files, expected) => {
    expect(prepared(read(line, files))).toBe(expected);
  });

  test.each([
    [{ pretest: "gen", test: "tester -q" }, ["npm test --"]],
    [{ test: "npm run unit", unit: "tester" }, ["npm test -- --", "npm run unit --"]],
    [{ test: "tester && lint" }, []],
    [{ test: "eslint . && tester" }, []],
  ])("goes through a script that passes arguments on and checks nothing else (%#)", (scripts, expected) => {
    const script = read("npm test", npm(scripts));
    expect(wrappersOf(script.calls.find(script.isTool), script).map((it) => quoteCommand(it.command))).toEqual(
      expected,
    );
  });
});

describe("a script whose first test tool failed", () => {
  const Makefile = "check: test lint\ntest:\n\ttester\nlint:\n\tlint\n";
  const failed = (target) => `make: *** [Makefile:3: ${target}] Error 1\n`;
  const account = (line, files, printed = []) => {
    const script = read(line, files);
    const { skipped, unexplained, uncertainty } = checkCompleteness(
      script,
      [{ call: script.calls.find(script.isTool), hasFailed: true }],
      printed,
    );
    return skipped
      ? `skipped ${skipped}`
      : unexplained.length > 0
        ? `${unexplained.map(({ name }) => name)} failed`
        : uncertainty
          ? "doubt"
          : "accounted for";
  };
  test.each([
    ["sh -c 'lint && tester'", {}, [], "accounted for"],
    ["sh -c 'tester && lint'", {}, [], "skipped `lint`"],
    ["sh -c 'tester; lint'", {}, [], "doubt"],
    ["sh -c 'tester || exit 1; true'", {}, [], "doubt"],
    ["python ci.py", {}, [], "doubt"],
    ["make check", { Makefile }, [failed("test")], "skipped `lint`"],
    ["make -k check", { Makefile }, [failed("test")], "accounted for"],
    ["make -k check", { Makefile }, [], "doubt"],
    ["make -k check", { Makefile }, [failed("test"), failed("lint")], "lint failed"],
    [
      "make -k check docs",
      { Makefile: `${Makefile}docs:\n\tdocs\n` },
      ["test", "lint", "docs"].map(failed),
      "lint,docs failed",
    ],
    ["npm test", npm({ test: "run-s -c a b", a: "tester", b: "lint" }), [], "doubt"],
  ])("under %s (%#)", (line, files, printed, expected) => {
    expect(account(line, files, printed)).toBe(expected);
  });
});
