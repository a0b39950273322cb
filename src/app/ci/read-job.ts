// One job of a CI run as a report of its own.
import type { Machine } from "../../model/ci-run.js";
import type { Finding, Report } from "../../model/report.js";
import type { CiJob } from "../../providers/runs/model.js";
import { truncate } from "../../text/clean.js";
import { shortHash } from "../../text/hash.js";
import { MESSAGE_LIMIT } from "../../text/headline.js";
import { slashes } from "../../text/paths.js";
import { maskForCause, maskPositions } from "../../text/volatile.js";
import { findingId } from "../../triage/ids.js";
import { conclude } from "../analyze.js";
import { infrastructureLine } from "./infrastructure.js";
import { OF_JOB, reasonOf, withJobFailures } from "./job-failures.js";
import { type JobContext, streamLog } from "./job-log.js";
import { systemOf } from "./machine.js";
import { familyOf } from "./matrix.js";

/** With more tests than this, only the counts of passing tests are kept. */
const MOST_TESTS = 5000;

export interface JobReading {
  job: CiJob;
  report: Report;
  machine: Machine;
  /** Why there is no log, or not all of it. */
  missing?: string;
}

export async function readJob(job: CiJob, context: JobContext, keepTests = false): Promise<JobReading> {
  const { run, machine, runnerErrors, missing } = await streamLog(job, context, keepTests);
  const isExplained = !missing && run.end.state !== "cut_short" && run.failures.some((it) => it.scope !== "build");
  const hasFailed = job.state === "failed";
  const annotations = hasFailed && !isExplained ? ((await job.annotations?.().catch(() => [])) ?? []) : [];
  const reason = hasFailed ? reasonOf(job, [...annotations, ...runnerErrors]) : undefined;
  const whole = hasFailed ? withJobFailures(run, job, { reason, annotations, missing }) : run;
  const report = conclude(
    {
      ...whole,
      tests: run.tests.length > MOST_TESTS ? run.tests.filter(({ state }) => state !== "passed") : run.tests,
      // A finding may stand for many jobs, so its message must not name one.
      unread: whole.unread?.map((it) => ({ ...it, job: undefined })),
      secrets: [...(run.secrets ?? []), ...(context.token ? [context.token] : [])],
      end: missing ? { state: "cut_short", reason: missing } : run.end,
      diagnostics: missing ? (job.log ? [{ code: "missing_log", message: missing }] : []) : run.diagnostics,
    },
    { redact: context.redact },
  );
  machine.system ??= systemOf([...(job.labels ?? []), job.name].join(" "));
  const findings = report.findings.map((finding) => ofJob(finding, job, reason?.kind === "infrastructure"));
  return { job, report: { ...report, findings }, machine, missing };
}

function ofJob(finding: Finding, job: CiJob, isLost: boolean): Finding {
  const { reportKind, failureKind, detail } = finding;
  const line = infrastructureLine(finding);
  const marked = line || (isLost && reportKind === OF_JOB) ? { ...finding, infrastructure: true as const } : finding;
  if (reportKind !== "command") return marked;
  // Failures that no reader knows count as one finding only if their causes read alike.
  const family = familyOf(job.name);
  const id = findingId([family, failureKind]);
  if (!line) return { ...marked, id, fingerprint: shortHash(`${family}\n${maskPositions(slashes(detail.cause))}`) };
  // In one outage, each job fails on a different address of the same host, so the path is dropped.
  const cause = maskForCause(line.replace(/(:\/\/[^/\s]+)\/\S*/g, "$1"), false);
  const message = truncate(line.replace(/ \|$/, ""), MESSAGE_LIMIT);
  return { ...marked, id, fingerprint: shortHash(cause), message, detail: { ...detail, cause, message } };
}
