// Each runner's shop, its usual command, which whyfail runs, and the quietest mode that still lists its failures.
import { javaProject, SETTINGS } from "../../test/gradle/scenarios/sources.js";
import { tillPom } from "../../test/maven/till.js";
import { install } from "../../test/node/projects.js";
import { runOnce } from "../timing.js";
import { elixir } from "./shops/elixir.js";
import { go } from "./shops/go.js";
import { java } from "./shops/java.js";
import { javascript } from "./shops/javascript.js";
import { python } from "./shops/python.js";
import { rust } from "./shops/rust.js";

const ASSERT = 'const assert = require("node:assert/strict");\n';

function npmRunner(tool, usual, quiet, dialect) {
  const [command, prepare] = [`npx ${tool} ${usual}`.trim(), (folder) => install(tool, folder)];
  return { command, quiet: `${command} ${quiet}`, prepare, files: (scenario) => javascript(scenario, dialect) };
}

export const runners = {
  maven: { command: "mvn -B test", quiet: "mvn -B -q test", files: (it) => ({ "pom.xml": tillPom, ...java(it) }) },
  gradle: {
    command: "gradle test",
    quiet: "gradle -q test",
    files: (it) => javaProject({ library: "junit4", files: { ...SETTINGS, ...java(it) } }),
  },
  pytest: { command: "pytest", quiet: "pytest -q --tb=short", files: (it) => python(it, {}) },
  unittest: {
    command: "python3 -m unittest",
    quiet: "python3 -m unittest -q",
    files: (it) => python(it, { usesUnittest: true }),
  },
  vitest: npmRunner("vitest", "run", "--reporter=agent", {
    head: 'import { expect, it } from "vitest";\n',
    usesExpect: true,
    isModule: true,
  }),
  jest: npmRunner("jest", "", "--reporters=agent", { usesExpect: true }),
  mocha: npmRunner("mocha", "cart.test.js", "--reporter=dot", { head: ASSERT }),
  "node-test": {
    command: "node --test",
    quiet: "node --test --test-reporter=dot",
    files: (it) => javascript(it, { head: `${ASSERT}const { it } = require("node:test");\n` }),
  },
  go: {
    command: "go test ./...",
    quiet: "go test ./...",
    files: go,
    // Go's cache would follow whyfail's to a new folder, and each run would compile the standard library.
    env: () => ({ GOCACHE: String(runOnce(["go", "env", "GOCACHE"]).stdout).trim() }),
  },
  cargo: { command: "cargo test", quiet: "cargo test -q", files: rust },
  exunit: { command: "mix test", quiet: "mix test", files: elixir },
};
