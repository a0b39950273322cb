// What Git can say about the test's past, without a run.
import { posix } from "node:path";
import { ask } from "../../../system/git.js";
import { unique } from "../../../text/order.js";
import type { History, Revision } from "../model.js";
import type { Copy } from "./copy.js";
import { declaresPackages } from "./declared-packages.js";
import type { Dependencies } from "./dependencies.js";
import { type GitPiece, linesAbove, readHunks } from "./hunks.js";
import { weighByWords } from "./likelihood.js";
import { inProject, type Repository, readCommits } from "./repository.js";
import { isSource, type TestSources } from "./test-sources.js";
import type { TodaysTest } from "./todays-test.js";

/** Build files of the tools that fetch each revision's own dependencies. */
const BUILD_FILE = /(?:^|\/)(?:go\.mod|Cargo\.(?:toml|lock)|pom\.xml|[\w.]*\.gradle(?:\.kts)?|mix\.exs)$/;
const MOST_PATHS = 300;
/** The weight of a hunk in a file that the test does not load, where one in a loaded file has 1. */
const UNLOADED_HUNK = 0.02;

export interface HistoryParts {
  repository: Repository;
  copy: Copy;
  sources: TestSources;
  todaysTest: TodaysTest;
  dependencies: Dependencies;
  /** The test's text, and what it printed. */
  query: string;
  installs: boolean;
}

export async function openHistory(parts: HistoryParts): Promise<History> {
  const { repository, copy, sources, todaysTest, dependencies, query, installs } = parts;
  const { git } = copy.checkout;
  const { line, forkPlace, cut, merged } = await readCommits(repository, copy.uncommitted);
  const [present, loaded] = [new Set(copy.files), new Set(sources.loaded)];
  const isOfTest = (path: string): boolean => path === sources.file || todaysTest.isTaken(path, "file");
  const isSuspect = (path: string): boolean =>
    !todaysTest.isTaken(path, "file") &&
    (loaded.has(path) ||
      BUILD_FILE.test(path) ||
      (installs && declaresPackages(path)) ||
      // A source that is gone today may have been renamed to one that the test loads.
      (isSource(path) && !present.has(path) && !sources.isTestSide(path)));

  /** What `git diff-tree` prints for each revision against the next. A partial clone may lack the files. */
  async function diffsOf(revisions: Revision[], options: string[]): Promise<string[]> {
    const input = revisions.slice(1).map(({ sha }, at) => `${revisions[at]?.sha} ${sha}\n`);
    const args = ["-c", "core.quotePath=false", "diff-tree", "--stdin", "-r", "--always", "--format=%x00", ...options];
    return (await ask(git, args, { input: input.join("") }).catch(() => "")).split("\0").slice(1);
  }
  const pathsOf = async (revisions: Revision[]): Promise<string[][]> =>
    (await diffsOf(revisions, ["--name-only"])).map((it) => it.split("\n").filter(Boolean));
  let changedPaths: Promise<string[][]> | undefined;
  const placesThatChange = async (matches: (path: string) => boolean): Promise<number[]> => {
    changedPaths ??= pathsOf(line);
    return (await changedPaths).flatMap((paths, place) => (paths.some(matches) ? [place] : []));
  };

  async function weighed(revisions: Revision[]): Promise<Revision[]> {
    const changed = await pathsOf(revisions);
    const suspects = changed.map((paths) => paths.filter(isSuspect));
    const paths = unique(suspects.flat());
    if (paths.length === 0) return revisions;
    const only =
      paths.length <= MOST_PATHS
        ? paths.map((it) => `:(literal)${it}`)
        : unique(paths.map((it) => `*${posix.extname(it)}`));
    const patches = await diffsOf(revisions, ["--patch", "--unified=0", "--", ...only]);
    const places = suspects.flatMap((it, place) => (it.length > 0 ? [place] : []));
    const texts = places.map((place) => `${revisions[place]?.subject}\n${patches[place] ?? ""}`);
    const byWords = weighByWords(query, texts, 1);
    // Without --good, most failures are young, and work in progress is the likeliest cause of all.
    const youth = (at: number): number => (repository.good ? 1 : 1 / (at + 1));
    const weights = new Map(
      places.map((place, at) => [
        place,
        revisions[place]?.uncommitted ? places.length : (byWords[at] ?? 0) * youth(at),
      ]),
    );
    return revisions.map((it, place) => ({
      ...it,
      weight: weights.get(place) ?? 0,
      changesPackages: !installs && changed[place]?.some(declaresPackages),
    }));
  }

  let weighedLine: Promise<Revision[]> | undefined;
  return {
    hasGood: repository.good !== undefined,
    hasEditedTest: copy.uncommitted !== undefined && (await pathsOf(line.slice(0, 2))).flat().some(isOfTest),
    cut,
    ignoredFiles: copy.loose.map((path) => inProject(repository, path)),
    line() {
      weighedLine ??= weighed(line);
      return weighedLine;
    },
    async probablyGood() {
      const { file, block } = sources;
      if (!file || !block) return [forkPlace];
      // A test usually passes in the commit that last edited it. Before that it may fail for another reason.
      const range = `-L${block.start + 1},${block.end}`;
      const blamed = await ask(git, [
        "blame",
        "--first-parent",
        "-ls",
        "--root",
        range,
        line[0]?.sha ?? "",
        "--",
        file,
      ]).catch(() => "");
      const shas = new Set(blamed.match(/^\w+/gm));
      // If the edit is uncommitted this is place 0, and says nothing of older revisions.
      const written = line.findIndex(({ sha }) => shas.has(sha));
      return [forkPlace, written].filter((it) => it > 0);
    },
    async merged(merge, parent) {
      const sides = [];
      for (const side of await merged(merge, parent)) sides.push(await weighed(side));
      return sides;
    },
    async hunks(from, to, tests) {
      const all = await readHunks(git, from.sha, to.sha, (path) => inProject(repository, path));
      const pathOf = ({ file }: { file: string }): string => posix.join(repository.folder, file);
      const pieces = all.filter((it) => !todaysTest.isTaken(pathOf(it), tests) || !present.has(pathOf(it)));
      const weights = weighByWords(
        query,
        pieces.map(({ file, diff }) => `${file}\n${diff}`),
        1,
      );
      return pieces.map((it, at) => ({
        ...it,
        weight: (weights[at] ?? 1) * (isSuspect(pathOf(it)) ? 1 : UNLOADED_HUNK),
        declaresDependencies: installs && declaresPackages(pathOf(it)),
      }));
    },
    linesAbove: (hunk) => linesAbove(git, hunk as GitPiece),
    waysTo: ({ sha }) => todaysTest.waysTo(sha),
    testEdits: () => placesThatChange(isOfTest),
    loadsSources: async () => sources.underTest.length > 0,
    async otherDependencies({ sha }, hunks) {
      const paths = hunks?.map((it) => posix.join(repository.folder, it.file)) ?? sources.imported;
      const names = installs
        ? []
        : await dependencies.changedFor(sha, unique(paths), hunks?.map(({ diff }) => diff).join("\n"));
      const place = line.findIndex((it) => it.sha === sha);
      const places = names.length > 0 ? await placesThatChange(declaresPackages) : [];
      return { names, commits: places.filter((it) => place < 0 || it < place).map((it) => line[it] as Revision) };
    },
  };
}
