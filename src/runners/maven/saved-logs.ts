import type { Run } from "../../model/run.js";
import { unreadableReport } from "../../readers/reports/read-report.js";
import { describeError } from "../../system/errors.js";
import { readFileLines } from "../../system/lines.js";
import type { MavenFile } from "./build-files.js";
import type { LogContext } from "./log/context.js";
import { failuresInLog } from "./log/failures.js";
import type { GoalFailure } from "./log/goal-failure.js";
import type { MavenLog } from "./log/maven-log.js";
import { createLogScanner } from "./log/scan.js";
import { PLUGINS } from "./plugins.js";

/**
 * Enforcer and JaCoCo write no report with a verdict, so pipelines save their output under `target`. Such a log may be
 * of any age, so only the failures of those two plugins are taken from it. Any other failure gives a warning.
 */
export function collectSavedLogs(
  run: Run,
  files: MavenFile[],
  context: Omit<LogContext, "log" | "logPath" | "defaultModule">,
): void {
  const seen = new Set<string>();
  for (const { path, reportPath, module } of files) {
    const scanner = createLogScanner();
    try {
      readFileLines(path, scanner.add);
    } catch (error) {
      run.diagnostics.push(unreadableReport(reportPath, describeError(error)));
    }
    const log = scanner.finish();
    if (!log.outcome) log.goalFailures = impliedFailures(log);
    const all = failuresInLog({ ...context, log, logPath: reportPath, defaultModule: module }, run.failures);
    const rules = all.filter(({ reportKind }) => reportKind === "enforcer" || reportKind === "jacoco");
    const ranRules = [...log.pluginsRun.values()].some((plugins) => plugins.has("enforcer") || plugins.has("jacoco"));
    if (ranRules || rules.length > 0) run.reportCount += 1;
    for (const failure of rules) {
      const key = `${failure.modulePath} ${failure.message}`;
      if (!seen.has(key)) run.failures.push(failure);
      seen.add(key);
    }
    if (all.length > rules.length) {
      run.diagnostics.push({
        code: "unread_log",
        message: `${reportPath} records a failed build: pass it with --log`,
        path: reportPath,
      });
    }
  }
}

/** An excerpt of a log may show a failed rule and lack the closing error. */
function impliedFailures({ passages }: MavenLog): GoalFailure[] {
  return passages.flatMap(({ kind, project }) => {
    if (kind !== "rule" && kind !== "coverage") return [];
    const [plugin, goal] = kind === "rule" ? (["enforcer", "enforce"] as const) : (["jacoco", "check"] as const);
    return [{ artifactId: PLUGINS[plugin].artifactId, plugin, goal, project, lines: [] }];
  });
}
