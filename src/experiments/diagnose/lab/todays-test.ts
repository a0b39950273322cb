// Takes today's test along to an old revision, as one does by hand with `git bisect run`.
import { posix } from "node:path";
import { ask, type Git } from "../../../system/git.js";
import { memoize } from "../../../text/memoize.js";
import type { TestsFrom } from "../model.js";
import { lineOfTest } from "./blocks.js";
import { graft } from "./graft.js";
import { INTERPRETED } from "./imports.js";
import { holdsTests, type TestSources } from "./test-sources.js";

/** What a path is to hold. Without a blob it is removed. */
interface Entry {
  path: string;
  mode?: string;
  blob?: string;
}

/** How a file differs between a revision and the present. */
interface Difference {
  /** Git's letter, such as `M`. */
  status: string;
  oldPath: string;
  now: Required<Entry>;
}

export type TodaysTest = ReturnType<typeof openTodaysTest>;

/** Overwrites the index of `git`. */
export function openTodaysTest(git: Git, present: string, sources: TestSources) {
  const { file, block, isTestSide, isNeeded } = sources;
  const hash = (input: string): Promise<string> => ask(git, ["hash-object", "-w", "--stdin"], { input });
  const show = (tree: string, path: string): Promise<string> =>
    git(["cat-file", "blob", `${tree}:${path}`]).then(String);
  const trees = new Map<string, Promise<string>>();

  /** Whether a revision gets today's version of a file whole. */
  function isTaken(path: string, tests: TestsFrom): boolean {
    if (tests === "own" || tests === "graft" || !isTestSide(path)) return false;
    return tests === "all" || isNeeded(path);
  }

  async function entriesFor(tree: string, tests: TestsFrom, { status, oldPath, now }: Difference): Promise<Entry[]> {
    const { path } = now;
    if (status === "D") return tests === "all" && isTestSide(path) ? [{ path }] : [];
    // Remove a renamed test file's old name, or its tests would be declared twice.
    const moved = status === "R" && holdsTests(oldPath) ? [{ path: oldPath }] : [];
    if (isTaken(path, tests) || (status === "A" && isTaken(path, "file"))) return [...moved, now];
    // Go no longer builds a revision from before modules.
    if (status === "A" && file?.endsWith(".go") && /^go\.(?:mod|sum)$/.test(path)) return [now];
    // Put only the test into the old file. In Rust that file also holds the code, which must stay the revision's.
    if (path === file && block && status !== "A")
      return [
        ...moved,
        { ...now, blob: await hash(graft(await show(tree, oldPath), sources.read(file), block, !isTestSide(file))) },
      ];
    // Today's test imports a renamed module by its new name, so link that name to the old file.
    if (status === "R" && INTERPRETED.test(path) && posix.extname(path) === posix.extname(oldPath))
      return [{ path, mode: "120000", blob: await hash(posix.relative(`/${posix.dirname(path)}`, `/${oldPath}`)) }];
    return [];
  }

  async function edited(tree: string, entries: Entry[]): Promise<string> {
    if (entries.length === 0) return ask(git, ["rev-parse", `${tree}^{tree}`]);
    const lines = entries.map(
      ({ path, mode = "0", blob = "0".repeat(present.length) }) => `${mode} ${blob}\t${path}\0`,
    );
    await git(["read-tree", tree]);
    await git(["update-index", "-z", "--index-info"], { input: lines.join("") });
    return ask(git, ["write-tree"]);
  }

  async function build(tree: string, tests: TestsFrom): Promise<string> {
    const entries: Entry[] = [];
    for (const it of tests === "own" ? [] : await differences(git, tree, present))
      entries.push(...(await entriesFor(tree, tests, it)));
    return edited(tree, entries);
  }

  function treeWith(tree: string, tests: TestsFrom): Promise<string> {
    const found = trees.get(tree + tests) ?? build(tree, tests);
    trees.set(tree + tests, found);
    return found;
  }

  return {
    isTaken,
    treeWith,
    async waysTo(tree: string): Promise<TestsFrom[]> {
      const ways = new Map<string, TestsFrom>();
      // In a compiled language the test may use helpers that other test files declare.
      const all: TestsFrom[] = INTERPRETED.test(file ?? "") ? ["file", "graft"] : ["file", "graft", "all"];
      for (const way of all) {
        const made = await treeWith(tree, way).catch(() => "");
        if (!ways.has(made)) ways.set(made, way);
      }
      return [...ways.values()];
    },
    /** The present, with sources that cannot be loaded. */
    async withBrokenSources(): Promise<string> {
      const blob = await hash("} broken on purpose {\n");
      return edited(
        present,
        sources.underTest.map((path) => ({ path, mode: "100644", blob })),
      );
    },
    /** Why a tree need not be run: Git can tell that it lacks the test, or the code under test. */
    whyAbsent: memoize(async (tree: string): Promise<string | undefined> => {
      const text = file && (await show(tree, file).catch(() => undefined));
      const isDeclared = (it: string): boolean => lineOfTest(it, sources.name) !== undefined;
      if (file && (text === undefined || (isDeclared(sources.read(file)) && !isDeclared(text))))
        return "the test is not there";
      const { underTest } = sources;
      if (underTest.length === 0 || (await ask(git, ["ls-tree", "--name-only", tree, "--", ...underTest])))
        return undefined;
      return "the code that it tests is not there";
    }),
  };
}

async function differences(git: Git, from: string, to: string): Promise<Difference[]> {
  const fields = (await ask(git, ["diff-tree", "-r", "-z", "--find-renames=30%", from, to])).split("\0").reverse();
  const found: Difference[] = [];
  for (let head = fields.pop(); head; head = fields.pop()) {
    const [, mode = "", , blob = "", [status = ""] = ""] = head.split(" ");
    const oldPath = fields.pop() ?? "";
    found.push({ status, oldPath, now: { mode, blob, path: status === "R" ? (fields.pop() ?? "") : oldPath } });
  }
  return found;
}
