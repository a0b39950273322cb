// Checks revisions out in a scratch repository.
import { cpSync, existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { cp } from "node:fs/promises";
import { join, resolve } from "node:path";
import { ask, type Git, gitIn } from "../../../system/git.js";
import { memoizeLast } from "../../../text/memoize.js";
import { fillInLfs } from "./lfs.js";
import type { Repository } from "./repository.js";

/** A scratch repository. It reads the user's objects as alternates, so nothing is written to theirs. */
export interface Checkout {
  git: Git;
  root: string;
  /** Git with a second index, for building trees without touching the checked-out files. */
  treeGit: Git;
  /** A commit of the user's files as they are, if they are not those of `HEAD`. Those in `without` count as unchanged. */
  snapshot(without: string[]): Promise<string | undefined>;
  /** Why a tree cannot be checked out, if it cannot. */
  whyAbsent(tree: string): Promise<string | undefined>;
  /** Makes the files those of `tree`, and removes all others but `kept`, which are patterns. */
  switchTo(tree: string, head: string, kept: string[]): Promise<{ links: string[]; pointers: string[] }>;
}

/** The user's settings that decide what a file holds once it is checked out. LFS is left to `fillInLfs`. */
const CONTENT_SETTINGS = "^(core\\.(autocrlf|eol|symlinks)|filter\\..*)$";
/** Files of `.git` that a checkout depends on. git-crypt keeps its keys there. */
const BORROWED = ["shallow", "info/attributes", "git-crypt"];
const AUTHOR = ["-c", "user.name=whyfail", "-c", "user.email=whyfail@localhost"];

export async function createCheckout(
  home: Repository,
  root: string,
  scratch: string,
  signal?: AbortSignal,
): Promise<Checkout> {
  const objects = join(root, ".git", "objects");
  const homePath = async (name: string) => resolve(home.root, await ask(home.git, ["rev-parse", "--git-path", name]));
  mkdirSync(root, { recursive: true });
  const git = gitIn(root, signal);
  await git(["init", "--template=", `--object-format=${await ask(home.git, ["rev-parse", "--show-object-format"])}`]);
  writeFileSync(join(objects, "info", "alternates"), `${await homePath("objects")}\n`);
  for (const name of BORROWED) {
    const path = await homePath(name);
    if (existsSync(path)) cpSync(path, join(root, ".git", name), { recursive: true });
  }
  // Some builds take their version from a tag.
  const tags = await home.git(["for-each-ref", "--format=%(objectname) %(refname)", "refs/tags"]);
  writeFileSync(join(root, ".git", "packed-refs"), tags);
  const settings = (pattern: string) => ask(home.git, ["config", "-z", "--get-regexp", pattern]).catch(() => "");
  for (const entry of (await settings(CONTENT_SETTINGS)).split("\0")) {
    const [name, value = "true"] = entry.split(/\n(.*)/s);
    if (name && !name.startsWith("filter.lfs.")) await git(["config", name, value]);
  }
  const isPartial = (await settings("^(remote\\..*\\.promisor|extensions\\.partialclone)$")) !== "";
  const common = resolve(home.root, await ask(home.git, ["rev-parse", "--git-common-dir"]));
  const lfsStores = [
    resolve(common, (await settings("^lfs\\.storage$")).split(/[\n\0]/)[1] ?? "lfs"),
    join(scratch, "lfs"),
  ];
  const secondIndex = { GIT_INDEX_FILE: join(scratch, "index") };
  /** The entries of the tree that is checked out, and the paths that are in LFS. Most runs repeat the last tree. */
  const listFiles = memoizeLast((_tree: string) =>
    Promise.all(
      [["--stage"], ["--", ":(attr:filter=lfs)"]].map(async (options) =>
        (await ask(git, ["ls-files", "-z", ...options])).split("\0").filter(Boolean),
      ),
    ),
  );

  return {
    git,
    root,
    treeGit: gitIn(root, signal, secondIndex),
    async snapshot(without) {
      const index = await homePath("index");
      // Git needs the index's own time to notice a file that changed in the same second: https://git-scm.com/docs/racy-git
      if (existsSync(index)) await cp(index, secondIndex.GIT_INDEX_FILE, { preserveTimestamps: true });
      const outside = gitIn(home.root, signal, { ...secondIndex, GIT_OBJECT_DIRECTORY: objects });
      const add = (args: string[], input?: Buffer) =>
        outside(["-c", `lfs.storage=${join(scratch, "lfs")}`, ...args], { input });
      await add(["add", "--update", "--", ".", ...without.map((path) => `:(exclude,literal)${path}`)]);
      const untracked = await outside([
        "ls-files",
        "-z",
        "--others",
        "--exclude-standard",
        ...excluding(without.map(patternOf)),
      ]);
      await add(["update-index", "--add", "-z", "--stdin"], untracked);
      const tree = await ask(outside, ["write-tree"]);
      if (tree === (await ask(git, ["rev-parse", `${home.head}^{tree}`]))) return undefined;
      return ask(git, [...AUTHOR, "commit-tree", "--no-gpg-sign", "-p", home.head, "-m", "Uncommitted work", tree]);
    },
    async whyAbsent(tree) {
      if (!isPartial) return undefined;
      const objects = await ask(git, ["rev-list", "--objects", "--no-walk", "--missing=print", tree]).catch(() => "?");
      return /^\?/m.test(objects)
        ? "the clone is partial, and lacks its files (clone again without --filter)"
        : undefined;
    },
    async switchTo(tree, head, kept) {
      await git(["read-tree", "--reset", "-u", "--no-recurse-submodules", tree]);
      await git(["clean", "-ffdxq", ...excluding(kept)]);
      writeFileSync(join(root, ".git", "HEAD"), `${head}\n`);
      const [entries = [], inLfs = []] = await listFiles(tree);
      const withMode = (mode: string) =>
        entries.flatMap((it) =>
          it.startsWith(mode) ? [{ sha: it.split(" ")[1] ?? "", path: it.slice(it.indexOf("\t") + 1) }] : [],
        );
      for (const { sha, path } of withMode("160000")) {
        if (!existsSync(join(home.root, path, ".git"))) continue;
        const submodule = gitIn(join(home.root, path), signal, secondIndex);
        rmSync(join(root, path), { recursive: true, force: true });
        await submodule(["read-tree", sha]);
        await submodule(["checkout-index", "--all", `--prefix=${join(root, path)}/`]);
      }
      const pointers = fillInLfs(inLfs, root, home.root, lfsStores);
      return { links: withMode("120000").map(({ path }) => path), pointers };
    },
  };
}

/** The pattern of `.gitignore` that matches just this path. */
export function patternOf(path: string): string {
  return `/${path.replace(/[\\*?[ ]/g, "\\$&")}`;
}

function excluding(patterns: string[]): string[] {
  return patterns.map((pattern) => `--exclude=${pattern}`);
}
