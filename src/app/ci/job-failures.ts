// The failures of a job that come from its service and not from its log.
import { posix } from "node:path";
import type { Failure, Run } from "../../model/run.js";
import type { Annotation, CiJob, Reason } from "../../providers/runs/model.js";
import { isFile, repositoryPrefix } from "../../system/files.js";
import { isOfService } from "./infrastructure.js";
import { familyOf } from "./matrix.js";

/** The `reportKind` of these failures. */
export const OF_JOB = "job";
const TIMED_OUT = /exceeded the maximum execution time|has timed out after/;
const SAYS_NOTHING =
  /^Process completed with exit code|^The operation was canceled|^The (?:job|strategy configuration) was canceled/;

/** GitHub tells of a lost runner or a timeout in an annotation alone. */
export function reasonOf(job: CiJob, annotations: Annotation[]): Reason | undefined {
  const lost = annotations.find(({ message }) => isOfService(message));
  const late = annotations.find(({ message }) => TIMED_OUT.test(message));
  if (lost) return { kind: "infrastructure", message: lost.message };
  return late ? { kind: "timeout", message: late.message } : job.reason;
}

/** `missing` says why there is no log, or not all of it. */
export function withJobFailures(run: Run, job: CiJob, annotations: Annotation[], missing?: string): Run {
  const reason = reasonOf(job, annotations);
  const [unread, read] = [run.failures.filter(isUnread), run.failures.filter((it) => !isUnread(it))];
  const failure = (it: Reason, more?: Partial<Failure>): Failure => ({ ...toFailure(it, job, run), ...more });
  // The service's word outranks a guess from the log, whose last lines still show where the job stood.
  const evidence = unread[0]?.evidence ?? run.evidence;
  if (reason) return { ...run, failures: [...read, failure(reason, { evidence })] };
  if (!missing || read.length > 0) return run;
  const telling = annotations.filter(({ message }) => !SAYS_NOTHING.test(message));
  if (telling.length > 0) return { ...run, failures: telling.map((it) => failure(it, { confidence: "medium" })) };
  const step = job.steps?.find(({ state }) => state === "failed");
  const message = `${familyOf(job.name)} failed${step ? ` in the step "${step.name}"` : ""}, and ${missing}`;
  const confidenceReasons = ["the service says that the job failed, and nothing says why"];
  return { ...run, failures: [failure({ message }, { confidence: "low", confidenceReasons, evidence })] };
}

function isUnread({ confidence, scope }: Failure): boolean {
  return confidence === "low" && scope === "build";
}

function toFailure({ message, kind, file, line }: Reason, job: CiJob, { projectRoot }: Run): Failure {
  const failureKind = kind === "timeout" ? "timeout" : "build";
  const path = file && posix.relative(`/${repositoryPrefix(projectRoot)}`, `/${file}`);
  const isInProject = path && !path.startsWith("../") && isFile(posix.join(projectRoot, path));
  return {
    module: "root",
    modulePath: ".",
    reportPath: "",
    reportKind: OF_JOB,
    sourceReportFormat: "ci-api",
    confidence: "high",
    confidenceReasons: ["the CI service reports it"],
    scope: "build",
    testClass: "",
    testName: "",
    failureKind,
    message,
    location: isInProject ? { file: path, line: line ?? 1 } : undefined,
    printedLocation: file && !isInProject ? { file, line: line ?? 1 } : undefined,
    idWords: [familyOf(job.name), failureKind],
  };
}
