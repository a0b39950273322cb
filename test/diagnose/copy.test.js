// Nothing that a build does in the copy may reach the user's things.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, readFileSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openCopy } from "../../src/experiments/diagnose/lab/copy.ts";
import { openRepository } from "../../src/experiments/diagnose/lab/repository.ts";
import { folderWith, writeFiles } from "../support/folders.js";
import { contentsOf, gitIn, shop } from "./shop.js";

async function copyOf(root, command = { argv: ["make"] }, during) {
  const repository = await openRepository(root);
  const scratch = realpathSync(folderWith());
  const copy = await openCopy({ repository, scratch, command, needsOf: () => ({}), scripts: "unknown", during });
  const become = (sha = copy.uncommitted ?? repository.head) => copy.switchTo(sha, repository.head, false);
  const sh = (line) => {
    const { argv, env } = copy.moved({ ...command, argv: ["sh", "-ec", line] });
    const options = { cwd: copy.projectRoot, env: { ...process.env, ...env }, encoding: "utf8" };
    return execFileSync(argv[0], argv.slice(1), options).trim();
  };
  return { ...copy, become, sh, scratch };
}

test("a build writes to none of the user's packages, wherever their links lead, and the next revision has them whole", async () => {
  const outside = folderWith({ "linked/index": "linked", "data/rates": "1" });
  const { root, save } = shop({ ".gitignore": "node_modules\n", "packages/tax/index": "old" });
  symlinkSync(join(outside, "data"), join(root, "data"));
  const old = save("Link the data", {});
  save("Change the tax", { "packages/tax/index": "new" });
  writeFiles(root, { "node_modules/client/index": "client", "packages/tax/node_modules/rates/index": "rates" });
  symlinkSync("../packages/tax", join(root, "node_modules/tax"));
  symlinkSync(join(root, "packages/tax"), join(root, "node_modules/absolute"));
  symlinkSync(join(outside, "linked"), join(root, "node_modules/linked"));
  const before = [contentsOf(root), contentsOf(outside)];

  const { become, sh } = await copyOf(root);
  await become(old);
  const files = "node_modules/*/index node_modules/tax/node_modules/rates/index data/rates";
  expect(sh(`cat ${files}`)).toBe("oldclientlinkedoldrates1");
  sh(`for file in ${files}; do echo generated > $file; done; touch node_modules/extra; rm -r node_modules/client`);
  await become();
  expect(sh(`cat ${files}; test ! -e node_modules/extra`)).toBe("newclientlinkednewrates1");
  expect([contentsOf(root), contentsOf(outside)]).toEqual(before);
});

test("an environment outside the project is copied, and its scripts, editable installs and own package lead to the copy", async () => {
  const { root, save } = shop({ "src/postage/__init__.py": "old" });
  const old = save("Add a note", {});
  save("Change the postage", { "src/postage/__init__.py": "new" });
  const environment = folderWith();
  const site = "lib/python3.12/site-packages";
  writeFiles(environment, {
    "pyvenv.cfg": "",
    "bin/pip": `#!/bin/sh\necho installed > ${environment}/${site}/new.py; cat ${environment}/${site}/$1\n`,
    [`${site}/shop.pth`]: `${root}/src\n`,
    [`${site}/postage/__init__.py`]: "new",
  });
  chmodSync(join(environment, "bin/pip"), 0o755);
  const before = contentsOf(environment);
  const { become, sh, projectRoot } = await copyOf(root, {
    argv: ["make"],
    env: { PATH: `${environment}/bin:${process.env.PATH}` },
  });
  await become(old);
  expect(sh("pip shop.pth")).toBe(`${projectRoot}/src`);
  expect(sh(`${environment}/bin/pip postage/__init__.py`)).toBe("old");
  expect(contentsOf(environment)).toEqual(before);
});

test("a global install lands in the scratch folder", async () => {
  const { root } = shop({
    "package.json": '{"name":"shop","version":"1.0.0","bin":"cli.js"}',
    "cli.js": "#!/bin/sh\n",
  });
  const prefix = folderWith();
  const { become, sh, scratch } = await copyOf(root, { argv: ["make"], env: { npm_config_prefix: prefix } });
  await become();
  expect(sh("npm link --offline --no-audit --silent; command -v shop")).toBe(join(scratch, "global/bin/shop"));
  expect(contentsOf(prefix)).toEqual({});
});

test("a revision whose script names the user's folder, or installs past every guard, is not run", async () => {
  const { root, git, save } = shop();
  const harmless = save("Mention the folder", { NOTES: root, "ci.sh": `cd ${root}-docs` });
  const naming = save("Install by path", { Makefile: `test:\n\tcd ${root} && npm ci\n` });
  git("rm", "Makefile");
  const developing = save("Develop", { "ci.sh": "python setup.py develop" });
  const { whyUnsafe } = await copyOf(root);
  expect(await whyUnsafe(harmless)).toBeUndefined();
  expect(await whyUnsafe(naming)).toContain("Makefile could write to your own");
  expect(await whyUnsafe(developing)).toContain("ci.sh");
});

test("a file that the failing run wrote is no uncommitted work", async () => {
  const { root } = shop();
  writeFiles(root, { "theme.state": "dark", "tax.sh": "TAX=11" });
  const copy = await copyOf(root, undefined, [0, Date.now() + 1000]);
  expect([copy.uncommitted, copy.loose.toSorted()]).toEqual([undefined, ["tax.sh", "theme.state"]]);
});

test("the repository's filters are applied, and LFS content comes from this machine", async () => {
  const { root, git, save } = shop({ ".gitattributes": "region filter=turn\n*.bin filter=lfs\n" });
  for (const way of ["clean", "smudge"]) git("config", `filter.turn.${way}`, "tr a-z n-za-m");
  const oidOf = (text) => createHash("sha256").update(text).digest("hex");
  const pointer = (text) =>
    `version https://git-lfs.github.com/spec/v1\noid sha256:${oidOf(text)}\nsize ${text.length}\n`;
  const old = save("Add data", { region: "north", "kept.bin": pointer("kept"), "lost.bin": pointer("lost") });
  writeFiles(root, { [`.git/lfs/objects/${oidOf("kept").replace(/(..)(..)/, "$1/$2/$&")}`]: "kept" });
  rmSync(join(root, "lost.bin"));
  const { become, projectRoot } = await copyOf(root);
  expect(await become(old)).toEqual(["lost.bin"]);
  expect(["region", "kept.bin"].map((it) => readFileSync(join(projectRoot, it), "utf8"))).toEqual(["north", "kept"]);
});

test("a partial clone is known to lack an old revision's files", async () => {
  const { root, git, save } = shop();
  const old = git("rev-parse", "HEAD");
  const head = save("Raise the tax", { "tax.sh": "TAX=11" });
  git("config", "uploadpack.allowFilter", "true");
  const clone = folderWith();
  gitIn(clone)("clone", "--filter=blob:none", `file://${root}`, ".");
  const { checkout } = await copyOf(clone);
  expect(await checkout.whyAbsent(head)).toBeUndefined();
  expect(await checkout.whyAbsent(old)).toContain("partial");
});
