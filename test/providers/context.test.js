import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { shop, shopFiles } from "../ci/shop.js";
import { whyfail } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { expectValidReport } from "../support/schema.js";
import { startGithub } from "./github.js";
import { startGitlab } from "./gitlab.js";
import { hosts } from "./hosts.js";
import { serve, TOKEN } from "./server.js";

const EVERYWHERE = { api: { adds: "no" }, core: { rounds: "no" }, "core/money": { converts: "no" } };
const docs = (count) => Array.from({ length: count }, (_, at) => ({ path: `docs/${at}.md` }));
const changedFilesOf = ({ findings }) =>
  Object.fromEntries(findings.map((it) => [it.modulePath, it.prContext.changedFiles]));

async function why(provider, { env }, cwd = shop(EVERYWHERE), flags = []) {
  return expectValidReport((await whyfail(["--provider", provider, "--format", "json", ...flags], { cwd, env })).json);
}

describe.concurrent.each(hosts)("the context from $name", ({ name, start }) => {
  test("has every page of files and checks, and names no account", async () => {
    const files = [
      ...docs(230),
      { path: "api/New.java", status: "added" },
      { path: "docs/Rate.java", previousPath: "core/money/Rate.java", status: "renamed" },
      { path: "api/Old.java", status: "deleted" },
    ];
    const passing = docs(120).map(({ path }) => ({ name: path, conclusion: "success" }));
    const checks = [...passing, { name: "lint", conclusion: "failure" }, { name: "slow", conclusion: "cancelled" }];
    const report = await why(name, await start({ files, checks }));
    const context = report.providerContext;
    expect(context).toMatchObject({
      state: "available",
      provider: name,
      repository: { visibility: "private" },
      pullRequest: { number: 7, baseRef: "main", headRef: "feature" },
      diagnostics: [],
    });
    expect(context.changedFiles.files).toHaveLength(233);
    expect(context.changedFiles.files.filter(({ status }) => status !== "modified")).toMatchObject([
      { path: "api/New.java", previousPath: null, status: "added" },
      { path: "api/Old.java", previousPath: null, status: "deleted" },
      { path: "docs/Rate.java", previousPath: "core/money/Rate.java", status: "renamed" },
    ]);
    expect(context.checkRuns.runs).toHaveLength(122);
    expect(changedFilesOf(report)).toEqual({
      api: ["api/New.java", "api/Old.java"],
      core: [],
      "core/money": ["core/money/Rate.java"],
    });
    expect(report.findings[0].prContext.relatedCheckRuns).toEqual(["lint"]);
    expect(JSON.stringify(report)).not.toMatch(/acme|reviewer/);
  });

  test("maps files to the modules of a project in a subfolder", async () => {
    const repository = folderWith({ ".git/HEAD": "", ...shopFiles(EVERYWHERE, { folder: "backend" }) });
    const files = [
      { path: "backend/core/Money.java" },
      { path: "api/index.js" },
      { path: "backend-old/api/Cart.java" },
    ];
    const report = await why(name, await start({ files }), join(repository, "backend"));
    expect(changedFilesOf(report)).toEqual({ api: [], core: ["core/Money.java"], "core/money": [] });
  });

  test("is partial while another job runs, and loses a token that a check's name holds", async () => {
    const checks = [{ name: `deploy ${TOKEN}`, status: "in_progress" }];
    const { providerContext } = await why(name, await start({ checks }));
    expect(providerContext).toMatchObject({ state: "partial", changedFiles: { state: "available" }, diagnostics: [] });
    expect(providerContext.checkRuns.runs).toEqual([
      { name: "deploy <SECRET>", status: "in_progress", conclusion: null },
    ]);
  });

  test("is partial, and says so, when the service stops listing files", async () => {
    const { providerContext } = await why(name, await start({ files: docs(3001) }));
    expect(providerContext).toMatchObject({
      state: "partial",
      changedFiles: { state: "partial" },
      diagnostics: [{ code: "unsupported_state", source: "changed_files" }],
    });
  });

  test("is not read unless asked for", async () => {
    const host = await start();
    expect((await whyfail(["ci"], { cwd: shop(EVERYWHERE), env: host.env })).status).toBe(1);
    expect(host.requests).toEqual([]);
  });
});

describe.concurrent("finding the pull request", () => {
  test("on GitHub falls back on GITHUB_REF, and takes GH_TOKEN", async () => {
    const { env } = await startGithub({ event: {} });
    const changes = { GITHUB_REF: "refs/pull/7/merge", GITHUB_TOKEN: "", GH_TOKEN: TOKEN };
    expect((await why("github", { env: { ...env, ...changes } })).providerContext.state).toBe("available");
  });

  test("needs --pr in a build of a branch", async () => {
    const gitlab = await startGitlab();
    gitlab.env.CI_MERGE_REQUEST_IID = "";
    for (const [name, host] of Object.entries({ github: await startGithub({ event: {} }), gitlab })) {
      const { providerContext } = await why(name, host);
      expect(providerContext).toMatchObject({ state: "unavailable", diagnostics: [{ code: "unsupported_state" }] });
      expect(host.requests).toEqual([]);
      expect((await why(name, host, undefined, ["--pr", "7"])).providerContext.state).toBe("available");
    }
  });
});

test("a GitLab job that is allowed to fail is no failed check", async () => {
  const checks = [{ name: "audit", conclusion: "failure", mayFail: true }];
  const { providerContext } = await why("gitlab", await startGitlab({ checks }));
  expect(providerContext.checkRuns.runs).toEqual([{ name: "audit", status: "completed", conclusion: "neutral" }]);
});

test("GitLab's pages are followed by `Link` too, on the server that the environment names", async () => {
  const host = await startGitlab({ files: docs(101) });
  const inner = await serve(() => ({ body: [] }));
  const link = `<${inner.origin}/?page=1>; rel="first", <${inner.origin}/?per_page=100&page=2>; rel="next"`;
  host.spoil(/diffs$/, { body: [], headers: { link } }, { times: 1 });
  const { providerContext } = await why("gitlab", host);
  expect([providerContext.changedFiles.files, inner.requests]).toMatchObject([[{ path: "docs/100.md" }], []]);
});

describe.concurrent("a child pipeline on GitLab", () => {
  const child = [{ name: "backend-tests", conclusion: "failure" }];

  test("has its jobs among the checks", async () => {
    const { checkRuns } = (await why("gitlab", await startGitlab({ child }))).providerContext;
    expect(checkRuns.runs.map((it) => `${it.name} ${it.conclusion}`)).toEqual([
      "backend success",
      "backend-tests failure",
    ]);
  });

  test("that the token cannot read leaves the checks partial", async () => {
    const host = await startGitlab({ child });
    host.spoil(/projects\/35/, { status: 403, body: {} });
    const { checkRuns, diagnostics } = (await why("gitlab", host)).providerContext;
    expect([checkRuns.state, checkRuns.runs.length, diagnostics[0].code]).toEqual([
      "partial",
      1,
      "insufficient_permissions",
    ]);
  });
});
