import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { read, shop } from "../ci/shop.js";
import { whyfail } from "../support/cli.js";
import { writeFiles } from "../support/folders.js";
import { startGithub } from "./github.js";
import { startGitlab } from "./gitlab.js";
import { hosts } from "./hosts.js";
import { HEAD, NEWER } from "./server.js";

const MARKER = "<!-- whyfail:default -->";
const EARLIER = { author: "own", body: `${MARKER}\nAn earlier run.` };
const red = (message = "the cart is empty") => shop({ api: { adds: message } });
const comment = ({ env }, cwd, ...flags) => whyfail(["ci", "--comment", ...flags], { cwd, env });
const bodies = ({ state }) => state.comments.map(({ body }) => body);

describe.concurrent.each(hosts)("the comment on $name", ({ start, update }) => {
  test("is posted once, kept current, and says when the build turns green", async () => {
    const host = await start({ files: [{ path: "api/Cart.java" }] });
    expect(await comment(host, red())).toMatchObject({ status: 1, stderr: "Comment posted.\n" });
    expect(bodies(host)[0]).toMatch(/^<!-- whyfail:default -->\n# PR Maven CLI Summary\n.*the cart is empty/s);
    expect(bodies(host)[0]).toContain("- Context state: `available`\n- Changed files: module `api` changed");

    expect((await comment(host, red())).stderr).toBe("The comment is up to date.\n");
    expect((await comment(host, red("the cart is full"))).stderr).toBe("Comment updated.\n");
    expect(bodies(host)).toEqual([expect.stringContaining("the cart is full")]);

    expect((await comment(host, shop())).status).toBe(0);
    expect(bodies(host)).toEqual([expect.stringMatching(/^.*\n\*\*The build passed\.\*\*/)]);
    expect(bodies(host)[0]).not.toContain("cart");
    expect(host.writes()).toEqual(["POST", update, update]);
  });

  test("is not posted for a green build", async () => {
    const host = await start();
    expect((await comment(host, shop())).status).toBe(0);
    expect(host.writes()).toEqual([]);
  });

  test("is found on any page, and a person's comment with the marker is left alone", async () => {
    const quoted = [`> ${MARKER}\n> Why?`, `${MARKER}\nI pasted this.`].map((body) => ({ author: "person", body }));
    const talk = Array.from({ length: 110 }, () => ({ author: "person", body: "Looks fine." }));
    const ownQuote = { author: "own", body: `> ${MARKER}` };
    const comments = [...quoted, ownQuote, ...talk, EARLIER, ...talk, ownQuote, ...quoted];
    const host = await start({ comments });
    await comment(host, red());
    expect(bodies(host)).toEqual(comments.map((it) => (it === EARLIER ? expect.stringContaining("cart") : it.body)));
  });

  test("is one for each key", async () => {
    const host = await start({ comments: [EARLIER] });
    await comment(host, red(), "--comment-key", "defaul");
    await comment(host, red(), "--comment-key", "jdk 21 --> <b>");
    await comment(host, red("again"), "--comment-key", "jdk 21 --> <b>");
    expect(bodies(host)).toEqual([
      EARLIER.body,
      expect.stringMatching(/^<!-- whyfail:defaul -->\n/),
      expect.stringMatching(/^<!-- whyfail:[\da-f]{16} -->\n.*again/s),
    ]);
  });

  test("is left alone by a run for an outdated commit", async () => {
    const host = await start({ comments: [EARLIER] });
    host.state.head = NEWER;
    expect(await comment(host, red())).toMatchObject({ status: 1, stderr: expect.stringContaining("newer commit") });
    expect(host.writes()).toEqual([]);
  });

  test("is printed by --dry-run just as it would be sent", async () => {
    const host = await start();
    const { stdout, stderr } = await comment(host, red(), "--dry-run");
    expect([stderr, host.writes()]).toEqual(["Dry run: would create the comment.\n", []]);
    await comment(host, red());
    expect(stdout).toContain(bodies(host)[0]);
  });
});

describe.concurrent("the comment", () => {
  test("does not say that the build passed when nothing proves it", async () => {
    const host = await startGithub({ comments: [EARLIER] });
    const cutOff = writeFiles(shop(), { "api/target/surefire-reports/TEST-shop.CartTest.xml": "<testsuite><testc" });
    expect((await comment(host, cutOff)).status).toBe(2);
    expect(bodies(host)[0]).toContain("The result is unknown");
    expect(bodies(host)[0]).not.toContain("**The build passed");
  });

  test("stays under 60,000 bytes, and counts what it leaves out", async () => {
    const failures = Array.from({ length: 300 }, (_, at) => [`adds${at}`, `${"桶".repeat(300)} ${at}`]);
    const host = await startGithub();
    await comment(host, shop({ api: Object.fromEntries(failures) }), "--comment-key", "桶".repeat(500));
    expect(Buffer.byteLength(bodies(host)[0])).toBeLessThan(60_000);
    expect(bodies(host)[0]).toMatch(/Omitted from this summary: \d+ findings/);
    expect(bodies(host)[0].endsWith(read(host.env.GITHUB_STEP_SUMMARY))).toBe(true);
  });

  test.each([
    ["machine", "app"],
    ["app", "machine"],
  ])("written with the token of a GitHub %s is told from that of another account", async (writer, other) => {
    const host = await startGithub({ writer, comments: [other, writer].map((author) => ({ ...EARLIER, author })) });
    await comment(host, red());
    expect(bodies(host)).toEqual([EARLIER.body, expect.stringContaining("cart")]);
  });

  test("of an outdated push is not written either", async () => {
    const host = await startGithub({ event: {} });
    Object.assign(host.env, { GITHUB_EVENT_NAME: "push", GITHUB_SHA: HEAD });
    host.state.head = NEWER;
    expect((await comment(host, red(), "--pr", "7")).stderr).toContain("newer commit");
  });

  test("can be previewed outside CI", async () => {
    const { status, stdout } = await whyfail(["ci", "--dry-run"], { cwd: red() });
    expect([status, stdout]).toEqual([1, expect.stringContaining(`${MARKER}\n# PR Maven CLI Summary`)]);
  });
});

describe.concurrent("a build of no pull request", () => {
  const NOTICE = "No comment was posted: this build belongs to no open pull request, and no --pr names one.\n";
  const onGithub = async (name, event, variables) => {
    const host = await startGithub({ event });
    Object.assign(host.env, { GITHUB_EVENT_NAME: name, GITHUB_SHA: HEAD }, variables);
    return host;
  };
  const queued = { GITHUB_REF: `refs/heads/gh-readonly-queue/main/pr-7-${NEWER}` };
  const onGitlab = async () => {
    const host = await startGitlab();
    Object.assign(host.env, { CI_PIPELINE_SOURCE: "push", CI_MERGE_REQUEST_IID: "" });
    return host;
  };

  test.each([
    ["a push", () => onGithub("push", { ref: "refs/heads/main" })],
    ["a push without a token", () => onGithub("push", {}, { GITHUB_TOKEN: "" })],
    ["a merge queue", () => onGithub("merge_group", { merge_group: { head_sha: HEAD } }, queued)],
    ["a branch's pipeline on GitLab", onGitlab],
  ])("is no failed comment: %s", async (_title, start) => {
    const host = await start();
    const { status, stderr, json } = await comment(host, red(), "--format", "json");
    expect([status, host.requests]).toEqual([1, []]);
    expect(stderr).toContain(NOTICE);
    expect(json.providerContext?.diagnostics.filter(({ source }) => source === "comment") ?? []).toEqual([]);
  });

  test("is no failed comment either when only the server can tell", async () => {
    const run = { head_sha: HEAD, head_branch: "main", head_repository: { owner: { login: "acme" } } };
    const { stderr } = await comment(await onGithub("workflow_run", { workflow_run: run }), red());
    expect(stderr).toContain(NOTICE);
  });
});

test("the comment is posted by a Node that cannot require an ES module", async () => {
  const host = await startGithub();
  host.env.NODE_OPTIONS = "--no-experimental-require-module";
  expect((await comment(host, red())).stderr).toBe("Comment posted.\n");
});

describe.concurrent("under pull_request_target", () => {
  async function checkedOut(revision) {
    const cwd = shop();
    const git = (...words) =>
      execFileSync("git", ["-c", "user.name=a", "-c", "user.email=a@example.com", ...words], {
        cwd,
        encoding: "utf8",
      }).trim();
    git("init", "--quiet");
    const commit = (subject, ...parents) =>
      git("commit-tree", git("write-tree"), "-m", subject, ...parents.flatMap((it) => ["-p", it]));
    const base = commit("base");
    const head = commit("head", base);
    git("checkout", "--quiet", { base, head, merge: commit("merge", base, head) }[revision]);
    const host = await startGithub({
      comments: [EARLIER],
      event: { pull_request: { number: 7, head: { sha: head } } },
    });
    host.state.head = head;
    Object.assign(host.env, { GITHUB_EVENT_NAME: "pull_request_target", GITHUB_SHA: base });
    return { cwd, host };
  }

  test("a build of the base branch is not reported as the pull request's", async () => {
    const { cwd, host } = await checkedOut("base");
    const { stderr, json } = await comment(host, cwd, "--format", "json");
    expect(stderr).toContain("No comment was posted: under pull_request_target the checkout is the base branch");
    expect([json.providerContext.pullRequest, host.requests]).toEqual([undefined, []]);
  });

  test.each(["head", "merge"])("a build of the pull request's %s is", async (revision) => {
    const { cwd, host } = await checkedOut(revision);
    await comment(host, cwd);
    expect(bodies(host)[0]).toContain("The build passed");
  });

  test("so is a report that another job saved", async () => {
    const { cwd, host } = await checkedOut("base");
    writeFiles(cwd, { "saved.json": (await whyfail(["--format", "json"], { cwd: red() })).stdout });
    await comment(host, cwd, "--from", "saved.json");
    expect(bodies(host)[0]).toContain("the cart is empty");
  });
});
