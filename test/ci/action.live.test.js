import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { copyOfSources } from "../install/sources.js";
import { startGithub } from "../providers/github.js";
import { repository, start } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { describeWith, isOnPath } from "../support/tools.js";
import { action, examples, RED, runAction } from "./action.js";
import { read, shop } from "./shop.js";

describeWith("actionlint", isOnPath("actionlint"), "the example workflows for GitHub", () => {
  test("pass actionlint, with the action's own inputs", async () => {
    const cwd = folderWith({ ".git/HEAD": "", "whyfail/action.yml": action });
    mkdirSync(join(cwd, ".github/workflows"), { recursive: true });
    const names = readdirSync(examples).filter((name) => name.startsWith("github-"));
    for (const name of names) {
      const workflow = read(examples, name).replaceAll("YOUR-ORG/whyfail@main", "./whyfail");
      writeFileSync(join(cwd, ".github/workflows", name), workflow);
    }
    expect(names).toHaveLength(5);
    expect(await start("actionlint", [], { cwd }).done).toMatchObject({ status: 0, stdout: "", stderr: "" });
  });
});

describeWith("check-jsonschema", isOnPath("check-jsonschema"), "the published schemas", () => {
  test.concurrent.each([
    ["examples/workflows/gitlab-ci.yml", "vendor.gitlab-ci"],
    ["action.yml", "vendor.github-actions"],
  ])("accept %s", async (file, schema) => {
    const { status, stdout } = await start("check-jsonschema", ["--builtin-schema", schema, join(repository, file)])
      .done;
    expect(status, stdout).toBe(0);
  });
});

test("the action builds itself in a fresh checkout, without the tools of development", async () => {
  const [host, checkout] = [await startGithub(), copyOfSources()];
  const { status, stderr } = await runAction({ comment: "true" }, shop(RED), host, checkout);
  expect([status, stderr]).toEqual([1, "Comment posted.\n"]);
  const unneeded = ["typescript", "vitest", "@biomejs", "gpt-tokenizer", "@modelcontextprotocol"];
  expect(unneeded.filter((name) => existsSync(join(checkout, "node_modules", name)))).toEqual([]);
  for (const name of ["package.json", "package-lock.json"]) expect(read(checkout, name)).toBe(read(repository, name));
});
