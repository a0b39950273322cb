import { cpSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, describe, expect, test } from "vitest";
import { repository, start } from "../support/cli.js";
import { folderWith, writeFiles } from "../support/folders.js";
import { describeWith, isOnPath } from "../support/tools.js";
import { copyOfSources } from "./sources.js";

async function succeed(cwd, program, ...args) {
  const { status, stdout, stderr } = await start(program, args, { cwd }).done;
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

async function tarball() {
  const copy = copyOfSources();
  symlinkSync(join(repository, "node_modules"), join(copy, "node_modules"));
  await succeed(copy, "npm", "pack");
  return join(
    copy,
    readdirSync(copy).find((name) => name.endsWith(".tgz")),
  );
}

async function gitUrl() {
  const copy = copyOfSources();
  const settings = ["user.name=test", "user.email=test@example.com", "commit.gpgsign=false"].flatMap((it) => [
    "-c",
    it,
  ]);
  await succeed(copy, "git", "init");
  await succeed(copy, "git", "add", "--all");
  await succeed(copy, "git", ...settings, "commit", "--message", "Copy");
  return `git+${pathToFileURL(copy)}`;
}

const EXAMPLE = "node_modules/whyfail/examples/shop";
const CONSUMER = `
import { type Finding, type Report, render, why, WhyfailError } from "whyfail";

const report: Report = await why({ project: "${EXAMPLE}" });
const findings: Finding[] = report.findings;
const refusal: unknown = await why({ project: "nowhere" }).catch((error: unknown) => error);
// @ts-expect-error Were the types lost, any format would do.
const unused = () => render(report, "no-such-format");
console.log(findings[0]?.testClass, render(report, "markdown").slice(0, 4), refusal instanceof WhyfailError);
`;
const MIX_PROJECT = {
  "mix.exs": `defmodule Shop.MixProject do\n  use Mix.Project\n  def project, do: [app: :shop, version: "1.0.0"]\nend\n`,
  "test/test_helper.exs": "ExUnit.start()\n",
  "test/cart_test.exs": `defmodule CartTest do\n  use ExUnit.Case\n  test "adds", do: assert(1 + 1 == 3)\nend\n`,
};

describe.each([
  ["the tarball", tarball],
  ["a git URL", gitUrl],
])("installed from %s", (_from, source) => {
  let home;
  const installed = (args, cwd) => start(join(home, "node_modules/.bin/whyfail"), args, { cwd }).done;

  beforeAll(async () => {
    home = writeFiles(join(folderWith(), "my café"), { "package.json": '{ "type": "module" }', "use.ts": CONSUMER });
    await succeed(home, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", await source());
  }, 900_000);

  test("the library runs, and its types pass a strict check without Node's", async () => {
    const tsc = join(repository, "node_modules/typescript/bin/tsc");
    await succeed(home, process.execPath, tsc, "--strict", "--module", "nodenext", "--target", "es2022", "use.ts");
    expect(await succeed(home, process.execPath, "use.js")).toBe("shop.api.CartTest # PR true\n");
  });

  test("libraries that are loaded late are there", async () => {
    const doctype = '<!DOCTYPE a><testsuite><testcase name="a"><failure message="no"/></testcase></testsuite>';
    const cwd = folderWith({ "a.xml": doctype, "a.liquid": "{{ result }}" });
    await installed(["--reports", "*.xml", "--format", "json", "--output", "a.json"], cwd);
    expect((await installed(["merge", "a.json", "--template", "a.liquid"], cwd)).stdout).toBe("failed");
    expect((await installed(["explain", "a"], cwd)).stdout).toContain("Why: no");
    expect(await installed(["mcp"], cwd)).toMatchObject({ status: 0, stderr: "" });
  });

  test("each library in a bundle comes with its licence", () => {
    const shipped = (name) => readFileSync(join(home, "node_modules/whyfail/dist", name), "utf8");
    // esbuild heads each file's code with its path.
    const paths = (shipped("cli.cjs") + shipped("index.js")).matchAll(/^\/\/ .*node_modules\/((?:@.*?\/)?.*?)\//gm);
    const bundled = [...new Set([...paths].map(([, name]) => name))];
    const notices = shipped("THIRD-PARTY-LICENSES.txt").split(/^-{80}\n/m);
    expect(bundled).toContain("commander");
    for (const name of bundled) {
      const notice = notices.find((it) => it.startsWith(`${name} `));
      expect(notice, name).toMatch(/Permission (is hereby granted|to use)|Redistribution and use|Apache License/);
    }
  });

  test("every probe is there", () => {
    const probes = (root) =>
      readdirSync(join(root, "probe"), { recursive: true }).filter((it) => !/__pycache__|\.gitignore/.test(it));
    expect(probes(join(home, "node_modules/whyfail")).sort()).toEqual(probes(repository).sort());
  });

  describeWith("Maven", isOnPath("mvn"), "with Maven", () => {
    test("it runs the example", async () => {
      const cwd = folderWith();
      cpSync(join(home, EXAMPLE), cwd, { recursive: true });
      const { status, json } = await installed(["run", "--format", "json"], cwd);
      expect(status).toBe(1);
      expect(json.findings.map(({ testName }) => testName)).toEqual(["ignoresUnknownCoupon", "takesTenPercentOff"]);
    });
  });

  describeWith("Elixir", isOnPath("mix"), "with Elixir", () => {
    test("it runs a Mix project", async () => {
      const { status, json } = await installed(["mix", "--no-retry", "--format", "json"], folderWith(MIX_PROJECT));
      expect([status, json.findings]).toMatchObject([2, [{ location: { file: "test/cart_test.exs", line: 3 } }]]);
    });
  });
});
