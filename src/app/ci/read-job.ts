// One job of a CI run as a report of its own.
import type { Machine } from "../../model/ci-run.js";
import type { Finding, Report } from "../../model/report.js";
import type { Run } from "../../model/run.js";
import { diagnosticOf } from "../../providers/host.js";
import { Refusal } from "../../providers/http.js";
import type { CiJob } from "../../providers/runs/model.js";
import { shortHash } from "../../text/hash.js";
import { maskPositions, maskVolatile } from "../../text/volatile.js";
import { findingId } from "../../triage/ids.js";
import { type AnalysisOptions, conclude } from "../analyze.js";
import { infrastructureLine } from "./infrastructure.js";
import { OF_JOB, reasonOf, withJobFailures } from "./job-failures.js";
import { readJobLog } from "./job-log.js";
import { systemOf, watchMachine } from "./machine.js";
import { familyOf } from "./matrix.js";

const DOWNLOADS = 2;
/** GitLab drops the rest of a log that is too long. */
const OVER_LIMIT = "Job's log exceeded limit of";

export interface JobContext extends Pick<AnalysisOptions, "redact"> {
  projectRoot: string;
  /** The token, which `gh` or `glab` may have given and the environment then lacks. */
  token?: string;
  /** Says what to do about a log that was refused. */
  loginHint: string;
  signal?: AbortSignal;
}

export interface JobReading {
  job: CiJob;
  report: Report;
  machine: Machine;
  /** Why there is no log, or not all of it. */
  missing?: string;
}

interface Log {
  run: Run;
  machine: Machine;
  missing?: string;
}

export async function readJob(job: CiJob, context: JobContext, keepTests = false): Promise<JobReading> {
  const { run, machine, missing } = await readLog(job, context, keepTests);
  const isExplained = !missing && run.end.state !== "cut_short" && run.failures.some((it) => it.scope !== "build");
  const annotations = job.state === "passed" || isExplained ? [] : ((await job.annotations?.().catch(() => [])) ?? []);
  const whole = job.state === "passed" ? run : withJobFailures(run, job, annotations, missing);
  const report = conclude(
    {
      ...whole,
      secrets: [...(run.secrets ?? []), ...(context.token ? [context.token] : [])],
      end: missing ? { state: "cut_short", reason: missing } : run.end,
      diagnostics: missing && job.log ? [{ code: "missing_log", message: missing }] : job.log ? run.diagnostics : [],
    },
    { redact: context.redact },
  );
  machine.system ??= systemOf([...(job.labels ?? []), job.name].join(" "));
  const isLost = reasonOf(job, annotations)?.kind === "infrastructure";
  const findings = report.findings.map((finding) => ofJob(finding, job, isLost));
  // A copy, since a part of a string holds on to the whole chunk that it was cut from.
  return { job, report: structuredClone({ ...report, findings }), machine, missing };
}

function ofJob(finding: Finding, job: CiJob, isLost: boolean): Finding {
  const { reportKind, confidence, detail } = finding;
  const isInfrastructure = (isLost && reportKind === OF_JOB) || infrastructureLine(finding) !== undefined;
  const marked = isInfrastructure ? { ...finding, infrastructure: true as const } : finding;
  if (reportKind === OF_JOB || confidence !== "low" || detail.scope !== "build") return marked;
  // Failures that no reader knows are alike only if their words are.
  const words = maskVolatile(maskPositions(finding.message ?? ""));
  return {
    ...marked,
    id: findingId([familyOf(job.name), finding.failureKind]),
    fingerprint: shortHash(`${finding.fingerprint}\n${words}`),
  };
}

async function readLog(job: CiJob, context: JobContext, keepTests: boolean): Promise<Log> {
  const { projectRoot, signal } = context;
  const outcome = job.state === "passed" || job.state === "failed" ? job.state : undefined;
  for (let download = 1; ; download += 1) {
    const { add, machine } = watchMachine();
    let missing: string | undefined = "its log is empty";
    let hasBrokenOff = false;
    async function* chunks(): AsyncGenerator<Buffer> {
      let hasBegun = false;
      try {
        for await (const chunk of (await job.log?.()) ?? []) {
          if (!hasBegun) missing = undefined;
          hasBegun = true;
          add(chunk);
          if (chunk.includes(OVER_LIMIT)) missing = "its log was cut off at the service's size limit";
          yield chunk;
        }
      } catch (error) {
        signal?.throwIfAborted();
        hasBrokenOff = hasBegun;
        missing = hasBegun ? "the download of its log broke off" : whyNoLog(error, job, context);
      }
    }
    const run = await readJobLog({ projectRoot, keepTests }, chunks(), outcome);
    if (!hasBrokenOff || download === DOWNLOADS) return { run, machine, missing };
  }
}

function whyNoLog(error: unknown, job: CiJob, { token, loginHint }: JobContext): string {
  const { code, message } = diagnosticOf(error, "log");
  const status = error instanceof Refusal ? error.status : undefined;
  if (status === 410) return "its log has expired";
  if (status === 404 && job.state === "running") return "it has no log yet";
  if (code !== "insufficient_permissions" && status !== 404) return `its log could not be read: ${message}`;
  if (!token) return `its log could not be read without a login. ${loginHint}`;
  return status === 404 ? "it has no log, or its log was deleted" : `the token may not read its log. ${loginHint}`;
}
