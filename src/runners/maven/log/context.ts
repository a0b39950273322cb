import type { FailureKind } from "../../../model/report.js";
import type { Failure } from "../../../model/run.js";
import type { MavenFile } from "../build-files.js";
import { isTestPlugin } from "../plugins.js";
import type { MavenModule } from "../project/module.js";
import type { Reactor } from "../project/reactor.js";
import type { Sources } from "../project/sources.js";
import type { Build } from "../reproduce.js";
import type { GoalFailure } from "./goal-failure.js";
import type { MavenLog } from "./maven-log.js";
import type { Passage } from "./passage-bounds.js";
import { stepOf } from "./steps.js";

/** What it takes to turn a log's errors into failures. */
export interface LogContext extends Build {
  log: MavenLog;
  /** Empty unless the log is a file of the project. */
  logPath: string;
  sources: Sources;
  dumps: MavenFile[];
  /** The module that a failure belongs to when the log names no known module. */
  defaultModule: MavenModule;
}

/** A goal that failed, with the module that it failed in. */
export interface FailedStep extends GoalFailure {
  module: MavenModule;
}

export function moduleOfGoal(reactor: Reactor, { project = "", lines }: GoalFailure): MavenModule | undefined {
  const named = reactor.withArtifactId(project);
  // Modules of different groups may share an artifactId; the paths in the text tell them apart.
  return named.find(({ path }) => lines.some((line) => line.includes(`/${path}/`))) ?? named[0];
}

/** The passages of one kind that a goal printed. If the log cannot tell, the only failed module gets them all. */
export function passagesOf({ log }: LogContext, step: FailedStep, kind: Passage["kind"]): Passage[] {
  const all = log.passages.filter((passage) => passage.kind === kind);
  const own = all.filter(({ project }) => project === step.project);
  const isLone = log.goalFailures.every(({ plugin, project }) => plugin !== step.plugin || project === step.project);
  return own.length === 0 && isLone && (log.parallel || log.pluginsRun.size === 0) ? all : own;
}

type FailureFields = Pick<Failure, "message" | "reproduce"> & Partial<Failure>;

export function logFailure(
  context: LogContext,
  step: FailedStep,
  failureKind: FailureKind,
  fields: FailureFields,
): Failure {
  const { module, artifactId, plugin, project, goal, execution } = step;
  return {
    module: module.name,
    modulePath: module.path,
    reportPath: context.logPath,
    reportKind: plugin ?? "maven",
    sourceReportFormat: "maven-log",
    mavenPlugin: artifactId,
    confidence: "medium",
    confidenceReasons: [
      "failure was read from the Maven console log",
      project === module.name
        ? `the log names Maven module ${module.path}`
        : `it is taken to belong to Maven module ${module.path}`,
    ],
    scope: "build",
    testClass: artifactId ?? "maven",
    testName: execution ?? "",
    failureKind,
    idWords: [plugin ?? "maven", goal ?? "", failureKind].filter(Boolean),
    output: step.lines.join("\n"),
    // Tests have results of their own, and a compiler that passes may print nothing under `-q`.
    check: isTestPlugin(plugin) || failureKind === "compile" ? undefined : stepOf(module.path, step),
    ...fields,
  };
}
