import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { whyfail } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { suite, testcase } from "../support/reports.js";

test("source lines come from the repository alone, and not from its .git", async () => {
  const top = folderWith({
    "outside.js": "private\n",
    "shop-other/a.js": "private\n",
    "shop/.git/config.js": "private\n",
    "shop/lib/own.js": "the failing line\n",
  });
  const cwd = join(top, "shop");
  symlinkSync("../../outside.js", join(cwd, "lib/link.js"));
  symlinkSync("../shop-other", join(cwd, "linked"));
  const paths = ["lib/own.js", "lib/link.js", "linked/a.js", ".git/config.js", "../outside.js", `${top}/outside.js`];
  const cases = paths.map((path, at) => testcase("A", `t${at}`, { message: "no", trace: `E\n    at f (${path}:1:1)` }));
  const reports = join(folderWith({ "junit.xml": suite("s", ...cases) }), "junit.xml");

  const documents = [await whyfail(["--reports", reports], { cwd })];
  for (const at of paths.keys()) documents.push(await whyfail(["explain", `a-t${at}`], { cwd }));
  expect(documents.map(({ stdout }) => stdout.includes("the failing line"))).toEqual([
    true,
    true,
    ...Array(5).fill(false),
  ]);
  for (const { stdout } of documents) {
    expect(stdout).toContain("Why: no");
    expect(stdout).not.toContain("private");
  }
});
