// The result of a CI run, and the diagnostics that go with it.

import type { Diagnostic, KnownDiagnostic } from "../../model/diagnostics.js";
import type { Result } from "../../model/report.js";
import type { CiJob, CiRun } from "../../providers/runs/model.js";
import { listSome, plural } from "../../text/clean.js";
import { groupBy, unique } from "../../text/order.js";
import { blocksPass } from "../../triage/verdict.js";
import { type Examined, isFailed } from "./examine-runs.js";

const JOBS_NAMED = 4;
const SHORT_SHA = 7;

type NameOf = (job: CiJob) => string;

/** A pass needs the service to report that every run passed, and no diagnostic to cast doubt on it. */
export function resultOf({ runs }: Examined, findingCount: number, diagnostics: Diagnostic[]): Result {
  if (findingCount > 0 || runs.some(({ state, jobs }) => state === "failed" || jobs.some(isFailed))) return "failed";
  return diagnostics.some(blocksPass) ? "unknown" : "passed";
}

export function diagnosticsOf({ runs, jobs }: Examined, nameOf: NameOf, head: string | undefined): Diagnostic[] {
  const allowed = runs.flatMap((run) => run.jobs).filter(({ state, mayFail }) => state === "failed" && mayFail);
  const ofJobs = [
    ...jobs.flatMap(({ job, report, findingCount, noBaseline, hasPassed }) =>
      [
        // A job that the service reports as passed needs no log as proof.
        ...(job.state === "passed" ? [] : report.diagnostics),
        ...(noBaseline ? [{ code: "no_baseline", message: `neither new nor existing, since ${noBaseline}` }] : []),
        ...(hasPassed && findingCount > 0
          ? [{ code: "other_attempt", message: "passed in another attempt at this commit" }]
          : []),
      ].map((it) => ({ ...it, job })),
    ),
    ...allowed.map((job) => ({ code: "allowed_failure", message: "failed, and is allowed to", job })),
  ];
  const commit = runs[0]?.commit;
  const short = (sha: string): string => sha.slice(0, SHORT_SHA);
  return [
    ...missingProof(runs),
    ...(head && commit && head !== commit
      ? [
          {
            code: "other_commit",
            message: `the newest run is of commit ${short(commit)}, and this checkout is at ${short(head)}`,
          },
        ]
      : []),
    ...[...groupBy(ofJobs, ({ message }) => message).values()].map((same) => ({
      code: same[0].code,
      message: `${listSome(unique(same.map(({ job }) => nameOf(job))), JOBS_NAMED)}: ${same[0].message}`,
    })),
  ];
}

function missingProof(runs: CiRun[]): KnownDiagnostic[] {
  const has = (run: CiRun, state: CiRun["state"]): boolean =>
    run.state === state || run.jobs.some((job) => job.state === state && !job.mayFail);
  const names = (state: CiRun["state"]): string =>
    listSome(unique(runs.filter((run) => has(run, state)).map(({ name }) => name)), JOBS_NAMED);
  const cancelled = runs.flatMap(({ jobs }) => jobs.filter(({ state }) => state === "cancelled")).length;
  const [running, stopped] = [names("running"), names("cancelled")];
  const unfinished = [
    running && `${running}: not over yet, so more may fail`,
    stopped && `${stopped}: ${cancelled > 0 ? `${plural(cancelled, "job")} ` : ""}cancelled before the end`,
    !running && !stopped && runs.every(({ state }) => state === "skipped") && "no job was run",
  ];
  return [
    ...unfinished.flatMap((message): KnownDiagnostic[] => (message ? [{ code: "unfinished_run", message }] : [])),
    ...runs.flatMap(({ gap }): KnownDiagnostic[] => (gap ? [{ code: "unreadable_run", message: gap }] : [])),
  ];
}
