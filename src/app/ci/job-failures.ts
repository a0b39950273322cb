// The failures of a job that the CI service reports, as opposed to those in its log.
import { posix } from "node:path";
import type { Failure, Run } from "../../model/run.js";
import type { Annotation, CiJob, Reason } from "../../providers/runs/model.js";
import { isFile, repositoryPrefix } from "../../system/files.js";
import { isOfService } from "./infrastructure.js";
import { familyOf } from "./matrix.js";

/** The `reportKind` of these failures. */
export const OF_JOB = "job";
const TIMED_OUT = /exceeded the maximum execution time|^The action .* has timed out after/;
const GENERIC_MESSAGE =
  /^Process completed with exit code|^The operation was canceled|^The (?:job|strategy configuration) was canceled/;

/** GitHub reports a lost runner or a timeout only in an annotation. */
export function reasonOf(job: CiJob, annotations: Annotation[]): Reason | undefined {
  const lost = annotations.find(({ message }) => isOfService(message));
  const late = annotations.find(({ message }) => TIMED_OUT.test(message));
  if (lost) return { kind: "infrastructure", message: lost.message };
  return late ? { kind: "timeout", message: late.message } : job.reason;
}

interface ServiceReport {
  reason?: Reason;
  annotations: Annotation[];
  /** Why there is no log, or not all of it. */
  missing?: string;
}

/** The service's reason replaces any guess from the log. The log's evidence is kept, to show where the job stood. */
export function withJobFailures(run: Run, job: CiJob, { reason, annotations, missing }: ServiceReport): Run {
  const { evidence = run.evidence, output } = run.unread?.at(-1) ?? {};
  const failure = (it: Reason, more?: Partial<Failure>): Failure => ({ ...toFailure(it, job, run), ...more });
  const printed = { evidence: evidence?.length ? evidence : undefined, output };
  const instead = (failures: Failure[]): Run => ({
    ...run,
    failures,
    unread: [],
    unexplained: undefined,
    evidence: undefined,
  });
  // A test that was running when the runner was lost, or when the log ended, did not crash.
  const isCutOff = missing !== undefined || reason?.kind === "infrastructure";
  const read = run.failures.filter(({ failureKind }) => !isCutOff || failureKind !== "crash");
  if (reason) return instead([...read, failure(reason, printed)]);
  if (!missing) return run;
  if (read.length > 0) return { ...run, failures: read };
  const useful = annotations.filter(({ message }) => !GENERIC_MESSAGE.test(message));
  if (useful.length > 0) return instead(useful.map((it) => failure(it, { confidence: "medium" })));
  // Only the first sentence is used, since the advice after it goes in a note.
  const step = job.steps?.find(({ state }) => state === "failed");
  const message = `${familyOf(job.name)} failed${step ? ` in the step "${step.name}"` : ""}, and ${missing.split(". ")[0]}`;
  const confidenceReasons = ["the service says that the job failed, and nothing says why"];
  return instead([failure({ message }, { confidence: "low", confidenceReasons, ...printed })]);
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
