import { execFileSync } from "node:child_process";
import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { shop, shopFiles } from "../ci/shop.js";
import { whyfail } from "../support/cli.js";
import { folderWith, writeFiles } from "../support/folders.js";
import { expectValidReport } from "../support/schema.js";

const FAILURES = { api: { adds: "no" }, core: { rounds: "no" }, "core/money": { converts: "no" } };
const repository = folderWith({
  ...shopFiles(FAILURES, { folder: "backend" }),
  "backend/core/money/Rate.java": "class Rate {}\n",
  "backend/core/money/Gone.java": "class Gone { int left; }\n",
  "notes.txt": "one\n",
});
const cwd = join(repository, "backend");
const why = (base, dir = cwd) => whyfail(["--provider", "git", `--base=${base}`, "--format", "json"], { cwd: dir });

function git(...args) {
  const config = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
  execFileSync("git", [...config, ...args], { cwd: repository, stdio: "pipe" });
}

function commit() {
  git("add", "-A");
  git("commit", "-m", "Change");
}

beforeAll(() => {
  git("init", "-b", "main");
  git("config", "diff.relative", "true");
  commit();
  git("branch", "feature");
  writeFiles(cwd, { "core/OnMainOnly.java": "class OnMainOnly {}\n" });
  commit();
  git("switch", "feature");
  writeFiles(cwd, { 'api/Größe "x".java': "class Size {}\n" });
  renameSync(join(cwd, "core/money/Rate.java"), join(cwd, "api/Rate.java"));
  rmSync(join(cwd, "core/money/Gone.java"));
  commit();
  writeFiles(repository, { "notes.txt": "not committed\n" });
});

describe.concurrent("--provider git", () => {
  test("lists what the branch changed since it left the base, and maps it from a subfolder", async () => {
    const { providerContext, findings } = expectValidReport((await why("main")).json);
    expect(providerContext).toMatchObject({ state: "available", provider: "git", diagnostics: [] });
    expect(providerContext.changedFiles.files).toEqual([
      { path: 'backend/api/Größe "x".java', previousPath: null, status: "added" },
      { path: "backend/api/Rate.java", previousPath: "backend/core/money/Rate.java", status: "renamed" },
      { path: "backend/core/money/Gone.java", previousPath: null, status: "deleted" },
      { path: "notes.txt", previousPath: null, status: "modified" },
    ]);
    const changed = findings.filter(({ prContext }) => prContext.changedFileRelevance === "module_changed");
    expect(changed.map(({ modulePath }) => modulePath)).toEqual(["api", "core/money"]);
  });

  test.each([
    ["an unknown base", "origin/main", cwd, "not_found"],
    ["a base that looks like an option", "--cached", cwd, "not_found"],
    ["a folder outside any repository", "main", shop(FAILURES), "unsupported_state"],
  ])("makes %s a diagnostic", async (_title, base, dir, code) => {
    const { status, json } = await why(base, dir);
    expect([status, json.findings.length]).toEqual([1, 3]);
    expect(json.providerContext).toMatchObject({ state: "unavailable", diagnostics: [{ code }] });
  });

  test.each(["--provider=git", "--base=main"])("refuses %s alone", async (flag) => {
    expect(await whyfail([flag], { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining("go together") });
  });
});
