import { cpSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { startGithub } from "../providers/github.js";
import { startGitlab } from "../providers/gitlab.js";
import { TOKEN } from "../providers/server.js";
import { bin, repository, start } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { action, examples, RED, runAction } from "./action.js";
import { read, shop } from "./shop.js";

describe.concurrent("the action", () => {
  test("runs a quoted command, comments, saves the report and writes every output that it declares", async () => {
    const [host, cwd] = [await startGithub(), folderWith({ "my app/.keep": "" })];
    const command = `sh -c 'echo "error: no  such job-key"; exit 3' # why not\n`;
    const inputs = { command, project: "my app", comment: "true", "comment-key": "job-key", report: "out/r.json" };
    expect((await runAction(inputs, cwd, host)).status).toBe(3);
    expect(JSON.parse(read(cwd, "out/r.json")).run.command).toBe(`sh -c 'echo "error: no  such job-key"; exit 3'`);
    expect(host.state.comments[0].body).toMatch(/^<!-- whyfail:job-key -->/);
    const declared = [...action.matchAll(/steps\.whyfail\.outputs\.([\w-]+)/g)].map(([, name]) => name);
    expect(read(host.env.GITHUB_OUTPUT).match(/^[\w-]+/gm)).toEqual(declared);
  });

  test.each([["the-jobs-own"], [undefined]])("leaves the build's GITHUB_TOKEN as %s", async (own) => {
    const [host, cwd] = [await startGithub(), folderWith()];
    const job = { env: { ...host.env, GITHUB_TOKEN: own } };
    await runAction({ command: "sh -c 'env > seen; exit 1'", comment: "true" }, cwd, job);
    expect(read(cwd, "seen").match(/^GITHUB_TOKEN=(.*)/m)?.[1]).toBe(own);
    for (const text of [TOKEN, "WHYFAIL_COMMAND"]) expect(read(cwd, "seen")).not.toContain(text);
    expect(host.state.comments).toHaveLength(1);
  });

  test("fails on every finding until the baseline exists", async () => {
    const [host, cwd] = [await startGithub(), shop(RED)];
    const inputs = { baseline: "main.json", "fail-on": "new", report: "main.json" };
    expect(await runAction(inputs, cwd, host)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("no baseline yet"),
    });
    expect((await runAction(inputs, cwd, host)).status).toBe(0);
  });

  test("expands `from` without running what a file's name holds", async () => {
    const [host, cwd] = [await startGithub(), shop(RED)];
    await runAction({ report: "reports/a.json" }, cwd, host);
    cpSync(join(cwd, "reports/a.json"), join(cwd, "reports/$(touch ran) b.json"));
    const { stdout } = await runAction({ from: "reports/*.json", args: "--title 'All jobs'" }, cwd, host);
    expect(stdout).toMatch(/^All jobs\n.*Jobs: \$\(touch ran\) b, a\n/s);
    expect(readdirSync(cwd)).not.toContain("ran");
  });
});

test("docs/ci.md shows the plain workflow whole, and links to each example", () => {
  const page = read(repository, "docs/ci.md");
  expect(page).toContain(`\`\`\`yaml\n${read(examples, "github-plain.yml")}\`\`\``);
  for (const name of readdirSync(examples)) expect(page).toContain(`(../examples/workflows/${name})`);
});

test("in the GitLab example, the default branch makes the baseline that a merge request reads", async () => {
  const pipeline = read(examples, "gitlab-ci.yml");
  const cwd = folderWith();
  const runJob = async (rule, { env }, ...failing) => {
    const job = pipeline.split("\n\n").find((it) => it.includes(`- if: ${rule}\n`));
    const lines = job.split("  script:\n")[1].replace(/^ *- /gm, "");
    const cases = ["passes", ...failing].map(
      (name, at) => `<testcase classname="Cart" name="${name}">${at ? '<failure message="no"/>' : ""}</testcase>`,
    );
    writeFileSync(join(cwd, "build.sh"), `echo '<testsuite>${cases.join("")}</testsuite>' > tests.xml`);
    const script = `whyfail() { "$NODE" "$BIN" "$1" --reports tests.xml "\${@:2}"; }\n${lines}`;
    const variables = { ...env, NODE: process.execPath, BIN: bin, BUILD: "sh build.sh" };
    return (await start("bash", ["-eo", "pipefail", "-c", script], { cwd, env: variables }).done).status;
  };
  const [onBranch, onRequest] = [
    "$CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH",
    '$CI_PIPELINE_SOURCE == "merge_request_event"',
  ];
  const host = await startGitlab();
  expect(await runJob(onRequest, host, "adds")).toBe(1);
  expect(await runJob(onBranch, { env: { ...host.env, CI_MERGE_REQUEST_IID: "" } }, "adds")).toBe(1);
  expect(await runJob(onRequest, host, "adds")).toBe(0);
  expect(await runJob(onRequest, host, "adds", "removes")).toBe(1);
  expect(host.state.comments).toMatchObject([{ body: expect.stringContaining("removes") }]);
});
