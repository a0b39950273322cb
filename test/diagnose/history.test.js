import { chmodSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bin, start, whyfail } from "../support/cli.js";
import { folderWith, writeFiles } from "../support/folders.js";
import { BUILD, contentsOf, diagnose, FEW_RUNS, fees, gitIn, shop } from "./shop.js";

test("finds the hunk of a commit that a merge brought in, past commits that do not build", async () => {
  const { dir, git, save } = shop({}, "apps/shop");
  save("Start on discounts", { "tax.sh": "if (" });
  save("Drop the discounts", { "tax.sh": fees(10) });
  git("switch", "-c", "side");
  const sha = save("Tidy the fees", { "tax.sh": fees(11, 2), "logo.png": Buffer.from([0, 1]) });
  save("Add a note", { NOTES: "one" });
  git("switch", "main");
  save("Add a sign", { SIGN: "open" });
  git("merge", "--no-ff", "side");
  const { json, status, stderr } = await diagnose(dir);
  expect(json).toMatchObject({ verdict: "change", commit: { sha, subject: "Tidy the fees" } });
  expect(json.hunks).toEqual([{ file: "tax.sh", line: 3, diff: "@@ -3 +3 @@\n-TAX=10\n+TAX=11" }]);
  expect(stderr.match(/^Run \d+.*: .* \.\.\. (?:fails|passes|says nothing)/gm)).toHaveLength(json.runs.total);
  expect(status).toBe(0);
});

test("blames uncommitted work, changes no byte of the repository, and runs no hook", async () => {
  const { root, git } = shop();
  writeFiles(root, { idea: "later" });
  git("stash", "-u");
  writeFiles(root, { "tax.sh": fees(10, 2) });
  git("add", "tax.sh");
  writeFiles(root, { "tax.sh": fees(11, 2), untracked: "new" });
  const hooks = folderWith();
  for (const name of ["post-checkout", "post-index-change", "reference-transaction"]) {
    writeFiles(hooks, { [name]: `#!/bin/sh\ntouch ${root}/hooked\n` });
    chmodSync(join(hooks, name), 0o755);
  }
  const config = join(folderWith({ config: `[core]\nhooksPath = ${hooks}\n` }), "config");
  const env = { TMPDIR: folderWith(), GIT_CONFIG_GLOBAL: config, GIT_INDEX_FILE: join(root, ".git/index") };
  await whyfail(["run", ...BUILD], { cwd: root });
  const before = contentsOf(root);
  const { json } = await whyfail(["diagnose", "shop", ...FEW_RUNS, "--format", "json"], { cwd: root, env });
  expect(json).toMatchObject({ verdict: "change", hunks: [{ file: "tax.sh", line: 3 }] });
  expect(json.commit).toBeUndefined();
  expect(contentsOf(root)).toEqual(before);
  expect(readdirSync(env.TMPDIR).filter((name) => name.startsWith("whyfail"))).toEqual([]);
});

test("Ctrl-C in the copy removes it, and prints what is known", async () => {
  const { root, save } = shop({ "tax.sh": `echo waiting; sleep 600\n${fees(10)}` });
  save("Raise the tax", { "tax.sh": fees(11) });
  await whyfail(["run", ...BUILD], { cwd: root });
  const [before, env] = [contentsOf(root), { TMPDIR: folderWith() }];
  const { child, done } = start(process.execPath, [bin, "diagnose", "shop", "--verbose"], { cwd: root, env });
  child.stderr.on("data", (text) => String(text).includes("waiting") && child.kill("SIGINT"));
  expect(await done).toMatchObject({
    status: 2,
    stdout: expect.stringMatching(/^Interrupted\. Fails alone/),
  });
  expect(contentsOf(root)).toEqual(before);
  expect(readdirSync(env.TMPDIR).filter((name) => name.startsWith("whyfail"))).toEqual([]);
});

test("a command that no reader knows is not taken to fail alike where it fails in another way", async () => {
  const check = (name, condition) => `[ ${condition} ] || { echo "FAILED: check $$ of the ${name}"; exit 1; }\n`;
  const { root, save } = shop({ "tax.sh": fees(10, 0), "tests/all.sh": ". ./tax.sh\n" });
  const sha = save("Raise the tax", { "tax.sh": fees(11, 0) });
  save("Add tips", { "tax.sh": fees(11, 1) });
  writeFiles(root, { "tests/all.sh": `. ./tax.sh\n${check("tax", "$TAX = 10")}${check("tip", "$TIP = 1")}` });
  await whyfail(["run", "--", "sh", "tests/all.sh"], { cwd: root });
  const { json } = await whyfail(["diagnose", ...FEW_RUNS, "--format", "json"], { cwd: root });
  expect(json).toMatchObject({ verdict: "inconclusive", summary: expect.stringContaining(`since ${sha.slice(0, 7)}`) });
});

test("a product of one revision's build does not decide the next", async () => {
  const build = "[ -f built/tax ] || { mkdir built; cp source built/tax; }; . ./built/tax\n";
  const { root, save } = shop({ ".gitignore": "junit.xml\nbuilt/\n", "tax.sh": build, source: fees(10) });
  const sha = save("Raise the tax", { source: fees(11) });
  expect((await diagnose(root)).json.commit.sha).toBe(sha);
});

test("a copy that needs an ignored file and a submodule gets them", async () => {
  const rates = shop({ rate: "TAX=10\n" });
  const { root, git, save } = shop({ ".gitignore": "junit.xml\nlocal\n", "tax.sh": ". ./local; . ./rates/rate\n" });
  git("submodule", "add", rates.root, "rates");
  save("Add the rates", { local: "" });
  rates.save("Raise the tax", { rate: "TAX=11\n" });
  git("submodule", "update", "--remote");
  const sha = save("Update the rates", {});
  const { json } = await diagnose(root);
  expect(json).toMatchObject({ commit: { sha }, hunks: [{ file: "rates" }] });
  expect(json.notes.join()).toContain("ignored files as they are now: junit.xml, local");
});

test("searches no history when a clean copy passes", async () => {
  const { root } = shop({
    ".gitignore": "junit.xml\nlocal\n",
    "tax.sh": "TAX=10; [ ! -f local ] || TAX=11\n",
    local: "",
  });
  const { json, status } = await diagnose(root);
  expect(json).toMatchObject({
    verdict: "inconclusive",
    summary: expect.stringContaining("clean copy of the project passes"),
  });
  expect(status).toBe(2);
});

test("says what a shallow clone, or no repository, left out", async () => {
  const { root, save } = shop();
  save("Raise the tax", { "tax.sh": fees(11) });
  save("Add a note", {});
  const clone = folderWith();
  gitIn(clone)("clone", "--depth=2", `file://${root}`, ".");
  const shallow = (await diagnose(clone)).json;
  expect(shallow).toMatchObject({ verdict: "always", lookedBack: { subject: "Raise the tax", commits: 1 } });
  expect(shallow.notes[0]).toContain("shallow");
  rmSync(join(clone, ".git"), { recursive: true });
  expect((await diagnose(clone)).json.notes[0]).toContain("no Git repository");
});

test("nothing older than --good is tried, which must be a commit", async () => {
  const { root, git, save } = shop();
  const good = save("Add a note", {});
  save("Raise the tax", { "tax.sh": fees(11) });
  save("Add another note", {});
  const { json } = await diagnose(root, ["--good", good, "--format", "json"]);
  expect(json.commit.subject).toBe("Raise the tax");
  const older = git("rev-parse", "--short=7", `${good}~`);
  expect(json.experiments.map(({ setting }) => setting)).not.toContain(`at ${older}`);
  const refused = await whyfail(["diagnose", "shop", "--good=--all"], { cwd: root });
  expect(refused).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("--all is not a commit") });
});
