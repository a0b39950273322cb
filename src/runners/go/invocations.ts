// Works out which `go test` of a script or log printed which packages. go prints no mark at its start, and none at its
// end after a pass.

import { join, resolve, sep } from "node:path";
import type { Command } from "../../model/command.js";
import type { ConsoleContext, Opening } from "../../model/events.js";
import type { Call } from "../../model/script.js";
import { echoOf } from "../../readers/console/echo.js";
import { flagWords } from "../../shell/flags.js";
import { folderWith, projectPath } from "../../system/files.js";
import { memoize } from "../../text/memoize.js";
import { type GoArguments, parseArguments, runsNoTests } from "./arguments.js";
import type { Layout } from "./layout.js";
import type { PackageRun } from "./package-run.js";
import { type GoStep, layoutFor, openGoStep } from "./step.js";

/** The output between two certain boundaries. It may come from several `go test` commands. */
export interface Invocation {
  /** The line in which make or a CI showed the command. */
  echo?: string;
  runs: PackageRun[];
  builds: { text: string; importPath?: string }[];
  /** The number of passed tests, from gotestsum, which does not name them. */
  passed?: number;
}

export const ECHO = echoOf(/(?:go test|gotestsum)(?: |$)/);
/** The only flags that are copied from a log into a command, since a log cannot be trusted. */
const SAFE_FLAG = /(?<= )-(?:race|short|tags[= ]["']?\w[\w,.]*)(?=["']?(?: |$))/g;

export function goCalls({ calls = [] }: ConsoleContext): (Call & { args: GoArguments; call: Call })[] {
  return calls.flatMap((call) => {
    const args = parseArguments(call);
    return args && !runsNoTests(args) ? { ...call, args, call } : [];
  });
}

export function layoutOfGotestsum(context: ConsoleContext): Layout {
  return layoutFor(
    context.projectRoot,
    goCalls(context).find(({ args }) => args.isWrapped),
  );
}

/** Some of gotestsum's formats print each failure once as it happens and again in the summary. Drops the first. */
export function dropRepeated(invocations: Invocation[], summed: PackageRun[]): void {
  const isNew = ({ importPath, verdict }: PackageRun): boolean =>
    verdict === "FAIL" && !summed.some((it) => importPath.endsWith(it.importPath) || it.importPath === ".");
  const start = invocations.findLastIndex(({ echo }) => echo);
  for (const it of invocations.slice(Math.max(0, start))) if (it.passed === undefined) it.runs = it.runs.filter(isNew);
}

export function emitInvocations(invocations: Invocation[], context: ConsoleContext): void {
  const { projectRoot, openStep } = context;
  const layoutOfCall = memoize((call: Call | undefined) => layoutFor(projectRoot, call));
  let left = goCalls(context);
  // If the script tests only the project's packages, any other package comes from a `go test` that a test started.
  const asksForOwn =
    left.length > 0 &&
    context.calls?.every(({ argv }) => argv.length > 0) &&
    left.every(
      ({ args, call }) =>
        call.isExact &&
        args.packages.every((it) => /^\.(?!.*\.go$)/.test(it)) &&
        folderWith("go.mod", layoutOfCall(call).workFolder),
    );
  const layouts = left.map(({ call }) => layoutOfCall(call));
  const isOwn = ({ importPath }: PackageRun): boolean =>
    !asksForOwn || !importPath || layouts.some((it) => it.folderOf(importPath));

  for (const { echo, runs, builds, passed } of invocations) {
    let open: { step: GoStep; call?: (typeof left)[number]; seen: Set<string> } | undefined;
    const isWrapped = passed !== undefined;
    const start = (call: (typeof left)[number] | undefined, first?: PackageRun): NonNullable<typeof open> => {
      open?.step.close();
      if (call) left = left.slice(left.indexOf(call) + 1);
      const layout = layoutOfCall(call?.call);
      const logged = context.calls ? undefined : commandInLog(echo, layout, first);
      const opening: Omit<Opening, "tool"> = {
        source: "console",
        call: call?.call,
        command: logged ?? (call && withoutGotestsum(call)),
        cwd: logged?.cwd,
      };
      const step = openGoStep(openStep, opening, layout, call ?? logged);
      for (const { text, importPath } of builds) step.addBuildLine(text, importPath);
      return { step, call, seen: new Set() };
    };

    for (const run of isWrapped ? runs : runs.filter(isOwn)) {
      const takes = ({ args, call }: (typeof left)[number]): boolean =>
        (!isWrapped || args.isWrapped === true) && isAsked(run.importPath, args, layoutOfCall(call));
      const isRepeat = open?.seen.has(run.importPath);
      const isElsewhere = open?.call && !isWrapped && !takes(open.call) && left.some(takes);
      if (!open || isRepeat || isElsewhere) open = start(left.find(takes), run);
      open.seen.add(run.importPath);
      open.step.addPackage(run);
    }
    if (passed !== undefined) {
      open ??= start(left.find(({ args }) => args.isWrapped));
      open.step.countPasses(passed);
    }
    // Errors without any package mean that go gave up at once.
    open?.step.close(isWrapped && runs.length === 0 && builds.some(({ text }) => text) ? 1 : undefined);
  }
}

/** Experiments need go's events, which gotestsum consumes, so they run `go test` directly. */
function withoutGotestsum({ args, isExact, cwd, env }: Call & { args: GoArguments }): Command | undefined {
  const { head, flags, packages, custom, tail, isWrapped } = args;
  return isWrapped && isExact
    ? { argv: [...head, ...flagWords(flags), ...packages, ...custom, ...tail], cwd, env }
    : undefined;
}

/** Whether a command's patterns may include a package. */
function isAsked(importPath: string, { packages }: GoArguments, layout: Layout): boolean {
  const folder = layout.folderOf(importPath);
  if (!folder) return true;
  const module = folderWith("go.mod", layout.workFolder);
  if (packages.length === 0) return folderWith("go.mod", folder) === module;
  return packages.some((pattern) => {
    const [stem = "", wildcard] = pattern.split(/\/?\.\.\./);
    if (!pattern.startsWith(".")) return importPath.startsWith(stem) || !pattern.includes("/");
    const start = resolve(layout.workFolder, stem);
    if (wildcard === undefined) return folder === start;
    return (
      join(folder, sep).startsWith(join(start, sep)) && folderWith("go.mod", folder) === folderWith("go.mod", start)
    );
  });
}

function commandInLog(echo: string | undefined, layout: Layout, first: PackageRun | undefined): Command | undefined {
  const flags = (echo?.match(SAFE_FLAG) ?? []).map((flag) => flag.replace(/[= ]["']?/, "="));
  if (flags.length === 0) return undefined;
  const folder = first && layout.folderOf(first.importPath);
  const cwd = projectPath(layout.projectRoot, (folder && folderWith("go.mod", folder)) || layout.projectRoot);
  return { argv: ["go", "test", ...flags, "./..."], cwd: cwd.startsWith(".") ? undefined : cwd };
}
