import type { KnownDiagnostic } from "../../../model/diagnostics.js";
import type { Failure } from "../../../model/run.js";
import { plural } from "../../../text/clean.js";
import type { MavenLog } from "./maven-log.js";
import type { Passage } from "./passage-bounds.js";

/** Warns about log lines that were dropped for lack of room, if they could have changed the findings. */
export function lossesInLog(log: MavenLog, failures: Failure[]): KnownDiagnostic[] {
  const fromLog = failures.filter(({ sourceReportFormat }) => sourceReportFormat === "maven-log");
  const matters = (kind: Passage["kind"]): boolean => {
    if (kind === "test" || kind === "results") return fromLog.some(({ scope }) => scope !== "build");
    // javac's errors are read from the closing error, which repeats them.
    const isRepeated = log.goalFailures.some(({ lines }) => lines.length > 1);
    return (
      kind !== "jvm" && (kind !== "compiler" || (!isRepeated && fromLog.some((it) => it.failureKind === "compile")))
    );
  };
  const lines = log.losses.filter(({ kind }) => matters(kind)).reduce((total, { count }) => total + count, 0);
  const message = `the log has more errors than whyfail keeps: ${plural(lines, "line")} of them were not read`;
  const diagnostics: KnownDiagnostic[] = lines > 0 ? [{ code: "findings_cut", message }] : [];
  for (const { plugin, goal, isOutputCut } of log.goalFailures) {
    if (!isOutputCut || !fromLog.some((it) => it.reportKind === plugin && it.failureKind === "build")) continue;
    const middle = `the middle of the long output of ${plugin}:${goal}`;
    diagnostics.push({ code: "long_lines", message: `${middle} was not searched for the cause` });
  }
  return diagnostics;
}
