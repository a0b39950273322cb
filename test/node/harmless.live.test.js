// The probe is in every Node process of a command. None of them may behave otherwise for it.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { describe, expect, test } from "vitest";
import { shell, whyfail } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { describeWith } from "../support/tools.js";
import { COMMANDS, install, manifest, packageOf, programsOf } from "./projects.js";

const PERMISSION = process.allowedNodeEnvironmentFlags.has("--permission")
  ? "--permission"
  : "--experimental-permission";
const RESTRICTED = `node ${PERMISSION} --allow-fs-read=$PWD/check.js check.js`;
const FAILS = 'require("node:test")("is meant to fail", () => { throw new Error("planted"); });';

const run = async (cwd, line) => (await whyfail(["run", "--format", "json", "--", "sh", "-c", line], { cwd })).json;

/** What a command prints, without its times. */
async function printedBy(cwd, line, start) {
  await start(`${line} > out.txt 2>&1; echo "status $?" >> out.txt`);
  const text = stripVTControlCharacters(readFileSync(join(cwd, "out.txt"), "utf8"));
  return text.replace(/^.*(?:Time:|Start at|Duration|duration_ms).*| \(?\d+ ?ms\)?/gm, "");
}

async function expectSame(cwd, line) {
  const plain = await printedBy(cwd, line, (it) => shell(it, { cwd }));
  const files = readdirSync(cwd);
  expect(await printedBy(cwd, line, (it) => run(cwd, it))).toBe(plain);
  expect(readdirSync(cwd)).toEqual(files);
  return plain;
}

describe.concurrent("a Node process that runs no tests", () => {
  test.each([
    ["in a script", RESTRICTED],
    ["that a program in another language starts", "perl start.pl"],
    ["that another one starts", "node start.js"],
  ])("may use the permission model %s", async (_, line) => {
    const start = `require("child_process").execFileSync("sh", ["-c", ${JSON.stringify(RESTRICTED)}]);`;
    expect(
      (
        await run(
          folderWith({ "check.js": "", "start.js": start, "start.pl": `exit(system(q(${RESTRICTED})) >> 8);` }),
          line,
        )
      ).result,
    ).toBe("passed");
  });

  test("prints the same stack", async () => {
    expect(await expectSame(folderWith({ "a.js": 'require("./b.js");', "b.js": "null.x;" }), "node a.js")).toMatch(
      /b\.js:1/,
    );
  });

  test("still starts once the run is over, as a daemon's child does", async () => {
    const cwd = folderWith({ "a.test.js": "" });
    await run(cwd, "printenv NODE_OPTIONS > options.txt");
    const env = { NODE_OPTIONS: readFileSync(join(cwd, "options.txt"), "utf8").trim() };
    expect(env.NODE_OPTIONS).toContain("preload");
    expect((await shell("node --test", { cwd, env })).status).toBe(0);
  });

  test("is no step when a test starts it", async () => {
    const starts =
      'require("node:test")("refuses", () => { require("child_process").spawnSync("node", ["--test", "fixture.js"]); });';
    const cwd = folderWith({ "fixture.js": FAILS, "a.test.js": starts });
    for (const line of [
      "node a.test.js",
      "node --test",
      "PYTEST_CURRENT_TEST=a node --test fixture.js >/dev/null; node --test",
    ])
      expect(await run(cwd, line), line).toMatchObject({ result: "passed", findings: [] });
  });
});

const SEES = `test("sees no probe", () => {
  if (JSON.stringify([process.env, process.execArgv]).includes("preload.cjs")) throw new Error("seen");
});
test("culprit", () => expect(41).toBe(42));`;

for (const tool of Object.keys(COMMANDS)) {
  describeWith(tool, tool === "node-test" || programsOf(tool).length > 0, `${tool} under the probe`, () => {
    const project = (files) => install(tool, folderWith(packageOf(tool, { "a.test.js": SEES, ...files })));
    const own = COMMANDS[tool].join(" ");

    test("prints the same, ends the same and leaves the same files", async () => {
      const line = tool === "node-test" ? "node --test --experimental-test-coverage" : `node_modules/.bin/${own}`;
      expect(await expectSame(project(), line)).toMatch(/culprit[\s\S]*status 1/);
    });

    test("is seen behind a script that sets NODE_OPTIONS", async () => {
      const { findings } = await run(project(manifest({ test: `NODE_OPTIONS=--no-warnings ${own}` })), "npm test");
      expect(findings).toMatchObject([{ testName: "culprit", confidence: "high" }]);
    });

    test.runIf(process.platform === "linux")("runs to its end on a full disk", async () => {
      const cwd = project({ "a.test.js": 'test("adds", () => {});' });
      const fill = `ln -sf /dev/full "$(node -p 'Buffer.from(/whyfail-([\\w-]+)\\/\\.\\./.exec(process.env.NODE_OPTIONS)[1], "base64url") + ""')/${tool}-events"`;
      expect(await run(cwd, `${fill} && PATH=node_modules/.bin:$PATH ${own}`)).toMatchObject({
        run: { exitStatus: 0 },
        summary: { tests: { passed: 1 } },
      });
    });
  });
}
