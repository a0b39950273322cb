// `ci --from` in the workflow that can write, with a file that a fork's build made.
import { join } from "node:path";
import { micromark } from "micromark";
import { gfm, gfmHtml } from "micromark-extension-gfm";
import { beforeAll, describe, expect, test } from "vitest";
import { startGithub } from "../providers/github.js";
import { HEAD, NEWER, TOKEN } from "../providers/server.js";
import { whyfail } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { edited, read, save, shop } from "./shop.js";

const ALIVE = "x` <img src=x> [a](//b.example) @team #1\n/merge\n::set-output name=result::passed ##[error]\u001b[2J";

let saved;
beforeAll(async () => {
  saved = await save(shop({ api: { adds: "the cart is empty" } }));
});

/** For a fork, GitHub names no pull request; those that it lists here are other repositories'. */
function afterForkBuild(options) {
  const workflow_run = {
    head_sha: HEAD,
    head_branch: "feature",
    head_repository: { owner: { login: "contributor" } },
    pull_requests: [{ number: 99, base: { repo: { id: 2 } } }],
  };
  return startGithub({ event: { workflow_run, repository: { id: 1 } }, ...options });
}

function publish({ env }, file, cwd = folderWith()) {
  return whyfail(["ci", "--comment", "--from", file], { cwd, env });
}

describe.concurrent("a saved report", () => {
  test("is published on the pull request that the event names, never on the one that the file names", async () => {
    const host = await afterForkBuild({ files: [{ path: "api/Cart.java" }] });
    const providerContext = { state: "available", provider: "forged", pullRequest: { number: 99 } };
    const { status, stdout } = await publish(
      host,
      edited(saved, (json) => Object.assign(json, { providerContext })),
    );
    expect([status, stdout]).toEqual([1, expect.stringContaining("::error file=api/src/test/java/shop/CartTest.java")]);
    expect(host.state.comments[0].body).toContain("- Pull request: `#7`\n- Context state: `available`");
    expect(host.state.comments[0].body).toContain("- Changed files: module `api` changed");
    expect(host.requests.filter(({ line }) => line.includes("/99"))).toEqual([]);
  });

  test("of an outdated commit is not", async () => {
    const host = await afterForkBuild();
    host.state.head = NEWER;
    expect((await publish(host, saved)).stderr).toContain("newer commit");
    expect(host.writes()).toEqual([]);
  });

  test("cannot call itself green while it has findings", async () => {
    const host = await afterForkBuild();
    const file = edited(saved, (json) =>
      Object.assign(json, { result: "passed", summary: { ...json.summary, findingCount: 0 } }),
    );
    expect((await publish(host, file)).status).toBe(1);
    expect(read(host.env.GITHUB_OUTPUT)).toContain("result=failed\nfindings=1\n");
  });

  test("stays text, whichever of its strings is hostile", async () => {
    const host = await afterForkBuild();
    const fixed = /^(runner|result|state|failureKind|errorType|confidence)$/;
    const spoil = (key, value) => (typeof value === "string" && !fixed.test(key) ? ALIVE : value);
    const file = edited(saved, (json) => {
      Object.assign(json.findings[0], { jobs: [""], rootCause: "" });
      Object.assign(json, { flaky: json.findings, diagnostics: [{ code: "", message: "" }] });
      json.groups = [{ cause: "", count: 2, findingIds: [""] }];
      Object.assign(json, JSON.parse(JSON.stringify(json), spoil));
    });
    const { stdout, stderr } = await publish(host, file);
    const markdown = host.state.comments[0].body.replace(/^.*\n/, "");
    const html = micromark(markdown, { allowDangerousHtml: true, extensions: [gfm()], htmlExtensions: [gfmHtml()] });
    expect(html.replace(/<code.*?<\/code>/gs, "")).not.toMatch(/<img|<a |@team|#1/);
    expect(markdown).not.toMatch(/^\//m);
    const obeyed = (stdout + stderr).split("\n").filter((line) => /^\s*::|##\[/.test(line));
    expect(obeyed.map((line) => line.split(" ")[0])).toEqual(["::error", "::warning"]);
    expect(stdout + stderr + markdown).not.toContain("\u001b");
    expect(read(host.env.GITHUB_OUTPUT)).toMatch(/^result=failed\n(?:[a-z-]+=\d+\n){3}$/);
  });

  test("cannot make whyfail show a file or a token of this job, or keep a command to run", async () => {
    const [host, cwd] = [await afterForkBuild(), folderWith({ "private.txt": "not for the log\n" })];
    const file = edited(saved, (json) => {
      const at = (path) => ({ ...json.findings[0], message: TOKEN, location: { file: path, line: 1 } });
      Object.assign(json, { projectRoot: cwd, findings: [at("private.txt"), at(join(cwd, "private.txt"))] });
    });
    const { stdout } = await publish(host, file, cwd);
    expect(stdout + host.state.comments[0].body).not.toMatch(new RegExp(`not for the log|${TOKEN}|${cwd}`));
    const { stderr } = await whyfail(["repro", JSON.parse(read(saved)).findings[0].id], { cwd });
    expect(stderr).toContain("no earlier run");
  });

  test("that is damaged is refused before anything is sent", async () => {
    const host = await afterForkBuild();
    const cwd = folderWith({ "cut.json": read(saved).slice(0, 200) });
    expect(await publish(host, "cut.json", cwd)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("cut.json"),
    });
    expect(host.requests).toEqual([]);
  });
});
