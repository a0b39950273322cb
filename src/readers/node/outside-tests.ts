// Failures that belong to no test file. They reach no reporter, so they are read from the output.
import { javascriptErrors, readStack } from "../../languages/javascript.js";
import type { Emit, Problem } from "../../model/events.js";
import { plural } from "../../text/clean.js";
import { unique } from "../../text/order.js";
import { createLocator } from "../locate/locator.js";
import { describePosition } from "../reports/failures.js";
import { missedThresholds } from "./coverage.js";
import type { NodeTool } from "./tool.js";

export const NO_FILES = /^No tests? (?:files )?found/m;
const LATE_LOG =
  /^ *(?:● +)?(?:ReferenceError: )?(Cannot log after tests are done\.|You are trying to .*(?:torn down|scope of the test code)).*(?:\n(?: {4}.*)?)*/gm;
const WARNING =
  /^(?:A worker process has failed to exit gracefully|Jest did not exit one second after|close timed out after|Vitest caught \d+ unhandled).*/gm;
const MOST_LATE_LOGS = 20;

/**
 * Reports what a tool printed after its tests, and returns whether that explains a failure. `hasFailed` is unknown for
 * a log.
 */
export function emitAfterTests(emit: Emit, printed: string, hasFailed: boolean | undefined, check?: string): boolean {
  const late = lateLogs(printed);
  const warnings = hasFailed ? [] : [...late.map(({ message }) => message), ...(printed.match(WARNING) ?? [])];
  if (warnings.length > 0) {
    const message = `${plural(warnings.length, "warning")}: ${warnings[0]?.split(/\. /, 1)[0]}`;
    emit({ type: "note", diagnostic: { code: "warnings", message } });
  }
  const problems = hasFailed === false ? [] : [...missedThresholds(printed, check), ...(hasFailed ? late : [])];
  for (const problem of problems) emit({ type: "problem", phase: "teardown", problem });
  return problems.length > 0;
}

/** One problem for each place that logged after its test had ended. */
function lateLogs(printed: string): Problem[] {
  const problems = [...printed.matchAll(LATE_LOG)].map(([trace, heading = ""]): [string, Problem] => {
    const { positions } = readStack(trace);
    const message = unique([heading, /Attempted to log .*/.exec(trace)?.[0]].filter(Boolean)).join(" ");
    const overrides = { identity: [heading, positions[0]?.path ?? ""] };
    return [String(overrides.identity), { kind: "error", message, positions, trace: trace.trimEnd(), overrides }];
  });
  return [...new Map(problems).values()].slice(0, MOST_LATE_LOGS);
}

export function noTests({ name }: NodeTool, message: string): Problem {
  return { kind: "build", message, overrides: { idWords: [name, "no tests"] } };
}

/** The last error that was printed, as of a global set-up or a configuration file. */
export function thrownProblem(
  { name }: NodeTool,
  printed: string,
  projectRoot: string,
  cwd: string,
): Problem | undefined {
  const error = javascriptErrors(printed).at(-1);
  if (!error) return undefined;
  const { text, assertion, ...facts } = error;
  const location = createLocator(projectRoot).locate(error.positions, cwd);
  const overrides = location
    ? { testName: describePosition(location), idWords: [location.file, `line ${location.line}`, "build"] }
    : { testClass: name, testName: "", idWords: [name, "build"] };
  return { ...facts, kind: "build", trace: text, overrides };
}
