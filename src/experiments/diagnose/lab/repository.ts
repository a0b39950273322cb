// Finds the user's repository, and lists the commits to search.
import { relative } from "node:path";
import { errorCode, WhyfailError } from "../../../system/errors.js";
import { ask, type Git, gitIn } from "../../../system/git.js";
import { slashes } from "../../../text/paths.js";
import type { History, Revision } from "../model.js";

const MOST_COMMITS = 1024;

/** The user's repository, which is only ever read. */
export interface Repository {
  git: Git;
  root: string;
  /** The project's folder inside it; empty at the top. */
  folder: string;
  head: string;
  /** What `--good` names. */
  good?: string;
}

/** The repository that holds the project, or why there is none to search. */
export async function openRepository(
  projectRoot: string,
  good: string | undefined,
  signal?: AbortSignal,
): Promise<Repository | string> {
  const found = await findRepository(projectRoot, signal);
  if (good === undefined) return found;
  if (typeof found === "string") throw new WhyfailError(`cannot use --good ${good}`, found);
  const named = await commitNamed(found.git, good);
  if (!named)
    throw new WhyfailError(`${good} is not a commit of this repository`, "Check the name, or fetch it first.");
  const common = await mergeBase(found.git, named, found.head);
  if (common) return { ...found, good: common };
  throw new WhyfailError(
    `${good} has no commit in common with HEAD`,
    "In a shallow clone, run `git fetch --unshallow` first.",
  );
}

async function findRepository(projectRoot: string, signal?: AbortSignal): Promise<Repository | string> {
  try {
    const inProject = gitIn(projectRoot, signal);
    const root = await ask(inProject, ["rev-parse", "--show-toplevel"]);
    const git = gitIn(root, signal);
    const head = await commitNamed(git, "HEAD");
    if (!head) return "The history was left out: the repository has no commit yet.";
    return { git, root, head, folder: (await ask(inProject, ["rev-parse", "--show-prefix"])).replace(/\/$/, "") };
  } catch (error) {
    if (errorCode(error) === "ENOENT") return "The history was left out: Git is not installed.";
    const { message } = error as Error;
    return `The history was left out: ${message.startsWith("not a git") ? "the project is in no Git repository" : message}.`;
  }
}

function commitNamed(git: Git, name: string): Promise<string | undefined> {
  return ask(git, ["rev-parse", "--verify", "--end-of-options", `${name}^{commit}`]).catch(() => undefined);
}

function mergeBase(git: Git, a: string, b: string): Promise<string | undefined> {
  return ask(git, ["merge-base", "--end-of-options", a, b]).catch(() => undefined);
}

/** Where the branch left the one that it is to be merged into. */
async function forkPoint({ git, head }: Repository): Promise<string | undefined> {
  const { GITHUB_BASE_REF: pullBase, CI_MERGE_REQUEST_DIFF_BASE_SHA: requestBase } = process.env;
  const names = [
    pullBase && `origin/${pullBase}`,
    requestBase,
    "origin/HEAD",
    "origin/main",
    "origin/master",
    "main",
    "master",
  ];
  for (const name of names) {
    const base = name && (await mergeBase(git, name, head));
    if (base) return base;
  }
  return undefined;
}

type Listed = Revision & { parents: string[] };

async function list(git: Git, args: string[]): Promise<Listed[]> {
  const lines = (await ask(git, ["rev-list", "--encoding=UTF-8", "--format=%x00%H%x00%P%x00%s", ...args, "--"])).split(
    "\n",
  );
  return lines.flatMap((line) => {
    const [, sha, parents = "", subject = ""] = line.split("\0");
    return sha ? [{ sha, subject, parents: parents.split(" ").filter(Boolean) }] : [];
  });
}

/** From `head` down to `base`, which is left out, by first parents wherever they lead there. */
async function descent(git: Git, head: string, base: string): Promise<Listed[]> {
  const between = new Map((await list(git, ["--ancestry-path", head, `^${base}`])).map((it) => [it.sha, it]));
  const line: Listed[] = [];
  for (let commit = between.get(head); commit; ) {
    line.push(commit);
    commit = between.get(commit.parents.find((it) => it === base || between.has(it)) ?? "");
  }
  return line;
}

export interface Commits {
  /** The present first; each revision is followed by a parent of it. */
  line: Revision[];
  /** Where the branch begins in the line. */
  forkPlace: number;
  cut?: string;
  merged: History["merged"];
}

/** `uncommitted` is a commit of the user's files, if they are not those of `HEAD`. */
export async function readCommits(repository: Repository, uncommitted?: string): Promise<Commits> {
  const { git, head, good } = repository;
  const base = good ?? (await forkPoint(repository)) ?? head;
  const newer = await descent(git, head, base);
  const older = await list(git, ["--first-parent", `--max-count=${good ? 1 : MOST_COMMITS + 1}`, base]);
  const work: Revision[] = uncommitted ? [{ sha: uncommitted, subject: "", uncommitted: true }] : [];
  return {
    line: [...work, ...newer, ...older],
    forkPlace: newer.length > 0 ? work.length + newer.length : 0,
    cut: await whyCut(repository, older.at(-1) as Listed),
    async merged(merge, parent) {
      const [{ parents = [] } = {}] = await list(git, ["--max-count=1", merge.sha]);
      const lines: Revision[][] = [];
      for (const other of parents.filter((it) => it !== parent.sha)) {
        const shared = await mergeBase(git, other, parent.sha);
        if (shared)
          lines.push([...(await descent(git, other, shared)), ...(await list(git, ["--max-count=1", shared]))]);
        else lines.push(await list(git, ["--first-parent", `--max-count=${MOST_COMMITS}`, other]));
      }
      return lines;
    },
  };
}

async function whyCut({ git, good }: Repository, oldest: Listed): Promise<string | undefined> {
  if (good) return "It does not pass at --good either. Name an older commit, or leave the flag out.";
  if (oldest.parents.length > 0) return "Older commits were left out. Name one with --good.";
  // A shallow clone hides the parents of its oldest commits, but their objects still name them.
  const [header = ""] = (await ask(git, ["cat-file", "commit", oldest.sha])).split("\n\n", 1);
  if (!/^parent /m.test(header)) return undefined;
  return "The clone is shallow, so older commits were left out. Run `git fetch --unshallow`, or check out with `fetch-depth: 0`.";
}

export function inProject({ folder }: Repository, path: string): string {
  return slashes(relative(`/${folder}`, `/${path}`));
}
