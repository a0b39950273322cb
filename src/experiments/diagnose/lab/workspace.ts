// Gets the scratch copy ready for an experiment, or says why that would not be a valid one.
import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import type { Command } from "../../../model/command.js";
import type { Finding } from "../../../model/report.js";
import { readOrEmpty } from "../../../system/files.js";
import type { Setup, Trial } from "../model.js";
import { listed } from "../search/describe.js";
import { type CopyRequest, openCopy } from "./copy.js";
import { installCommands, openDependencies } from "./dependencies.js";
import { openHistory } from "./history.js";
import { applyHunks, type GitPiece } from "./hunks.js";
import type { InCopy } from "./outcome.js";
import { failsLater } from "./progress.js";
import { readTestSources } from "./test-sources.js";
import { openTodaysTest } from "./todays-test.js";

export interface WorkspaceRequest extends CopyRequest {
  finding: Finding;
  /** The test's text, and what it printed. */
  query: string;
  /** Runs a command that installs dependencies, and tells whether it passed. Absent without `--install`. */
  install?(command: Command): Promise<boolean>;
}

export type Workspace = Awaited<ReturnType<typeof openWorkspace>>;

const invalid = (reason: string): Trial => ({ outcome: "neither", obstacle: "invalid", reason });
const absent = (reason: string): Trial => ({ outcome: "neither", obstacle: "absent", reason });

export async function openWorkspace(request: WorkspaceRequest) {
  const { repository, finding, query, install } = request;
  const copy = await openCopy(request);
  const { git, treeGit, root } = copy.checkout;
  const present = copy.uncommitted ?? repository.head;
  const sources = readTestSources(repository, copy.files, finding);
  const todaysTest = openTodaysTest(treeGit, present, sources);
  const dependencies = openDependencies(git, present, sources);
  const history = await openHistory({
    repository,
    copy,
    sources,
    todaysTest,
    dependencies,
    query,
    installs: !!install,
  });
  /** What the copy's packages were installed from, where that is not the present. */
  let installedFor = "";

  async function treeOf({ code, company }: Setup): Promise<string> {
    if (!code) return present;
    if (code.broken) return todaysTest.withBrokenSources();
    const { revision, hunks, tests } = code;
    const patched = hunks ? await applyHunks(treeGit, revision.sha, hunks as GitPiece[]) : revision.sha;
    return todaysTest.treeWith(patched, tests === "file" && company.kind === "suite" ? "all" : tests);
  }

  /** Gives the trial if it must not be run. Otherwise `ifItFails` takes the place of a failure that would prove nothing. */
  async function prepare(setup: Setup): Promise<{ refusal?: Trial; ifItFails?: Trial }> {
    const { code, place } = setup;
    const lacking = await copy.checkout.whyAbsent(code?.revision.sha ?? present);
    if (lacking) return { refusal: invalid(lacking) };
    const tree = await treeOf(setup);
    const nothing = code && !code.broken && (await todaysTest.whyAbsent(tree));
    if (nothing) return { refusal: absent(nothing) };
    const unsafe = await copy.whyUnsafe(tree);
    if (unsafe) return { refusal: invalid(unsafe) };

    const differing = install ? await dependencies.differing(tree) : [];
    const wanted = differing.map(({ path, blob }) => path + blob).join();
    const isInstalled = wanted === installedFor;
    const head = code && !code.revision.uncommitted ? code.revision.sha : repository.head;
    const packages = !isInstalled ? "restore" : wanted ? "keep" : undefined;
    const pointers = await copy.switchTo(tree, head, place === "copy with ignored files", packages);
    if (!existsSync(copy.projectRoot)) return { refusal: absent("the project is not there") };
    if (install && !isInstalled) {
      installedFor = "failed";
      const commands = installCommands(
        root,
        differing.map(({ path }) => path),
        copy.virtualEnv,
      );
      if (typeof commands === "string") return { refusal: invalid(commands) };
      for (const command of commands) {
        if (!(await install(copy.moved(command))))
          return { refusal: invalid(`\`${command.argv.slice(-3).join(" ")}\` failed`) };
      }
      installedFor = wanted;
    }
    return code && pointers.length > 0 ? { ifItFails: invalid(`Git LFS has not fetched its ${listed(pointers)}`) } : {};
  }

  const isCode = (file: string): boolean => {
    const path = posix.join(repository.folder, file);
    return path !== sources.file && !sources.isTestSide(path);
  };
  const inCopy = ({ code }: Setup): InCopy => ({
    isCode,
    failsLater(failure) {
      const { file } = sources;
      if (!file || !code || code.tests === "own") return false;
      return failsLater(
        file,
        { finding, text: sources.read(file) },
        { finding: failure, text: readOrEmpty(join(root, file)) },
      );
    },
  });
  return { inCopy, projectRoot: copy.projectRoot, moved: copy.moved, history, sources, prepare };
}
