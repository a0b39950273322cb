import type { KnownDiagnostic } from "../model/diagnostics.js";
import type { ReadRequest } from "../model/runner.js";
import { projectPath, statOf } from "../system/files.js";
import { plural } from "../text/clean.js";
import { reportFilesOf } from "./read-build.js";

/** Some file systems keep times to two seconds. */
const CLOCK_SLACK_MS = 2000;

/** A cache or a reused workspace may hold reports of an earlier commit, which prove nothing about this one. */
export async function reportsOlderThanCommit({ projectRoot, reportGlobs }: ReadRequest): Promise<KnownDiagnostic[]> {
  const { ask, gitIn } = await import("../system/git.js");
  const seconds = await ask(gitIn(projectRoot), ["log", "-1", "--no-show-signature", "--format=%ct"]).catch(() => "0");
  // A commit's time comes from its author's clock, which may be ahead.
  const committedAt = Number(seconds) * 1000 > Date.now() ? 0 : Number(seconds) * 1000 - CLOCK_SLACK_MS;
  const old = (await reportFilesOf(projectRoot, reportGlobs)).filter(
    (path) => (statOf(path)?.mtimeMs ?? 0) < committedAt,
  );
  if (!old[0]) return [];
  const path = projectPath(projectRoot, old[0]);
  return [
    {
      code: "older_than_commit",
      message: `${plural(old.length, "report")} older than the commit, such as ${path}`,
      path,
    },
  ];
}
