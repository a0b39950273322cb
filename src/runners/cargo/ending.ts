// Whether `cargo test` got through all that it was asked to run.

import type { KnownDiagnostic } from "../../model/diagnostics.js";
import { flagValues, hasFlag } from "../../shell/flags.js";
import { listSome } from "../../text/clean.js";
import { unique } from "../../text/order.js";
import { type CargoArguments, TARGET_FLAGS } from "./arguments.js";
import { labelOf, type Suite } from "./artifacts.js";
import { packageFolderOf, packageNameIn, usesLibtest, workspaceRootOf } from "./manifests.js";
import { isUnfinished } from "./output.js";
import type { KnownRun } from "./step.js";

const NAMES_LISTED = 8;
export const STOPS_EARLY = "cargo stops at the first target that fails, unless it has --no-fail-fast";

/** The suites that were built and never ran. Of the libraries, only those under test would have run doctests. */
export function neverRun(runs: KnownRun[], waiting: Suite[], { cargo }: CargoArguments, workFolder: string): Suite[] {
  if (hasFlag(cargo, "no-run")) return [];
  const tested = new Set(
    [...runs.map(({ suite }) => suite), ...waiting.filter((it) => it.executable)].map((it) => it.folder),
  );
  const named = flagValues(cargo, "package");
  const isAsked = ({ packageName, folder = "" }: Suite): boolean =>
    named.length > 0
      ? named.includes(packageName)
      : (hasFlag(cargo, "workspace", "all") || !packageNameIn(packageFolderOf(workFolder) ?? workFolder)) &&
        !flagValues(cargo, "exclude").includes(packageName) &&
        workspaceRootOf(folder) === workspaceRootOf(workFolder);
  const hasDoctests = (suite: Suite): boolean =>
    hasFlag(cargo, "doc") ? isAsked(suite) : !hasFlag(cargo, ...TARGET_FLAGS, "") && tested.has(suite.folder);
  const ran = new Set(runs.map(({ suite }) => labelOf(suite)));
  return waiting.filter((suite) => !ran.has(labelOf(suite)) && (suite.executable || hasDoctests(suite)));
}

/** `left` are the suites that are known not to have run. */
export function whyCutShort(
  runs: KnownRun[],
  left: Suite[],
  hasFailed: boolean,
  args?: CargoArguments,
): string | undefined {
  if (runs.length === 0 && hasFailed) return "the build failed, so no test ran";
  const crashed = runs.filter(isUnfinished).map(({ suite }) => suite);
  const advice = args && hasFlag(args.cargo, "no-fail-fast") ? "" : " (add --no-fail-fast)";
  const reasons = [
    crashed.length > 0 && `the tests of ${listed(crashed)} never came to their end`,
    hasFailed && left.length > 0 && `never ran${advice}: ${listed(left)}`,
  ];
  return reasons.filter(Boolean).join("; ") || undefined;
}

/** A diagnostic for a cargo that exited with 0, if its output does not prove that tests ran. */
export function noteOn(runs: KnownRun[], left: Suite[]): KnownDiagnostic | undefined {
  const silent = runs.flatMap(({ suite, transcript }) =>
    transcript.sessions.length === 0 && suite.kind !== "doc" ? suite : [],
  );
  const unread = [
    ...silent.filter(({ folder, kind, name }) => folder && kind !== "doc" && usesLibtest(folder, kind, name)),
    ...left,
  ];
  if (unread.length > 0)
    return { code: "not_attached", message: `no results of libtest were seen for ${listed(unread)}` };
  const hasTests =
    silent.length > 0 || runs.some(({ transcript }) => transcript.sessions.some(({ expected }) => expected !== 0));
  return hasTests ? undefined : { code: "no_tests", message: "cargo test found no test to run" };
}

function listed(suites: Suite[]): string {
  return listSome(unique(suites.map(labelOf)).sort(), NAMES_LISTED);
}
