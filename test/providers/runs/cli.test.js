import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { countTokens } from "gpt-tokenizer";
import { describe, expect, onTestFinished, test } from "vitest";
import { bin, environment, whyfail } from "../../support/cli.js";
import { folderWith } from "../../support/folders.js";
import { NEWER } from "../server.js";
import { startGithub } from "./github.js";
import { services } from "./services.js";
import { checkout, failed, onMain, passed, why } from "./world.js";

const jobsOf = ({ findings }) => findings.flatMap(({ jobs }) => jobs);

describe.each(services)("why --ci on $name", ({ start }) => {
  test("reads the newest run of the current branch, and says that it is of another commit", async () => {
    const host = await start([
      { jobs: [failed("test")] },
      { id: 49, sha: NEWER, jobs: [failed("old")] },
      onMain([failed("docs")]),
    ]);
    const report = await why(host, undefined, { project: checkout(`${host.home}.git`).cwd });
    expect([jobsOf(report), report.notes]).toEqual([
      ["test"],
      expect.stringContaining("the newest run is of commit 1111111"),
    ]);
  });

  test("does not take the runs of the branch that an unpushed one began from", async () => {
    const host = await start([onMain([passed("test")])]);
    const { cwd, git } = checkout(host.home);
    git("update-ref", "refs/remotes/origin/main", "HEAD");
    git("branch", "--set-upstream-to", "origin/main");
    git("commit", "--allow-empty", "--message", "More");
    await expect(why(host, undefined, { project: cwd })).rejects.toThrow("there is no CI run of the branch feature");
  });

  test("reads the runs of a detached commit", async () => {
    const { cwd, git } = checkout("unknown");
    const host = await start([{ sha: git("rev-parse", "HEAD"), jobs: [failed("test")] }]);
    git("remote", "set-url", "origin", host.home);
    git("checkout", "--detach");
    expect(jobsOf(await why(host, undefined, { project: cwd }))).toEqual(["test"]);
  });
});

test("a fork's branch has its runs in the repository that upstream names", async () => {
  const host = await startGithub([
    { fork: "ann/shop", jobs: [failed("test")] },
    { id: 51, fork: "bob/shop", sha: NEWER, jobs: [passed("test")] },
  ]);
  const { cwd, git } = checkout(`${host.origin}/ann/shop`);
  git("remote", "add", "upstream", host.home);
  expect(jobsOf(await why(host, undefined, { project: cwd }))).toEqual(["test"]);
});

describe.concurrent("the command", () => {
  test.each([
    [failed("test"), 1, "FAILED: 1 of 1 job, 1 cause"],
    [passed("test"), 0, "PASSED: 1 job"],
    [{ name: "test", state: "running" }, 2, "UNKNOWN: 1 job"],
  ])("with a job that is $state", async (job, status, headline) => {
    const { env, home } = await startGithub([{ jobs: [job] }]);
    const result = await whyfail(["why", "--ci"], { cwd: checkout(home).cwd, env });
    expect(result).toMatchObject({ status, stdout: expect.stringMatching(`^${headline}`) });
  });

  test("says what is wrong with its input", async () => {
    const said = async (...words) => (await whyfail(["why", ...words], { cwd: folderWith() })).stderr;
    expect(await said("build.log")).toMatch(/is not a link to a CI run\n.*use --log/);
    expect(await said("http://127.0.0.1/a/b/pull/1", "--log", "-")).toContain("a link does not go with --log");
  });
});

test("mcp --ci adds one tool, for this repository only", async () => {
  const host = await startGithub([{ jobs: [failed("test")] }]);
  const client = new Client({ name: "test", version: "1" });
  onTestFinished(() => client.close());
  const { cwd } = checkout(host.home, { "pom.xml": "<project/>", "go.mod": "" });
  const args = [bin, "mcp", "--ci"];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd, env: environment(host.env) }));
  const { tools } = await client.listTools();
  expect([tools.length, countTokens(JSON.stringify({ tools })) < 1400]).toEqual([7, true]);

  const call = (name, input) => client.callTool({ name, arguments: input });
  const refused = await call("read_ci_run", { link: `${host.origin}/acme/secrets/actions/runs/50` });
  expect([refused.isError, host.requests]).toEqual([true, []]);
  for (const input of [{}, { link: host.links.run }]) {
    const { structuredContent: report } = await call("read_ci_run", input);
    const explained = await call("explain_finding", { id: report.findings[0].id });
    expect([jobsOf(report), JSON.stringify(explained)]).toEqual([["test"], expect.stringContaining("test_total")]);
  }
});
