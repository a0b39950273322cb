import { detach } from "../../text/clean.js";
import { memoizeLast } from "../../text/memoize.js";
import type { Attributes, Interest, XmlHandler } from "../xml/events.js";
import { restoreControls } from "./controls.js";

export interface CaseProblem {
  kind: "failure" | "error";
  type?: string;
  message?: string;
  trace: string;
  file?: string;
  line?: string;
}

export interface JUnitCase {
  suite: string;
  className: string;
  name: string;
  time?: string;
  file?: string;
  line?: string;
  state: "passed" | "failed" | "skipped" | "flaky";
  problem?: CaseProblem;
  skipReason?: string;
  output?: string;
  /** An error of the suite, outside any testcase: a failure, but no test. */
  ofSuite?: boolean;
}

const PROBLEM_TAG = /^(?:(flaky|rerun)(Failure|Error)|failure|error)$/;
const SKIPPED_STATUS = /^(?:disabled|notrun|skip(?:ped)?|ignored|suppressed|pending)$/i;
const FAILED_STATUS = /^(?:fail(?:ed|ure)?|error(?:ed)?)$/i;

/** Functions that shorten each kind of long text. */
export type TextLimits = Record<"output" | "trace", (text: string) => string>;

/** Passes each testcase to `add`. The suites' own counters are ignored, since they are often wrong. */
export function junitHandler(
  { cases, add }: { cases: JUnitCase[]; add(testCase: JUnitCase): void },
  limits: TextLimits,
): XmlHandler {
  const suites: { name: string; file?: string; firstCase: number }[] = [];
  let current: JUnitCase | undefined;
  let problem: CaseProblem | undefined;
  // The indexes in `cases` of the failures that still wait for their suite's output.
  const awaitingOutput: number[] = [];

  // A failure's texts are copied, or they would keep the whole file in memory. Equal names share one copy.
  const [keepClass, keepType] = [memoizeLast(detach), memoizeLast(detach)];

  const newCase = (attributes: Attributes): JUnitCase => ({
    suite: suites[suites.length - 1]?.name ?? "",
    className: attributes.classname ?? attributes.class ?? "",
    name: attributes.name ?? "",
    time: attributes.time,
    file: attributes.file ?? suites[suites.length - 1]?.file,
    line: attributes.line,
    state: "passed",
  });
  // A failure is listed as soon as it is seen, so that a file cut off inside it still reports it.
  const addProblem = (testCase: JUnitCase, found: CaseProblem, state: "failed" | "flaky"): void => {
    const isNew = !testCase.problem;
    if (testCase.state !== "failed" && testCase.state !== state) Object.assign(testCase, { state, problem: found });
    if (!isNew) return;
    testCase.name = detach(testCase.name);
    testCase.className = keepClass(testCase.className);
    add(testCase);
    awaitingOutput.push(cases.length - 1);
  };
  const openProblem = (name: string, attributes: Attributes): Interest => {
    const [matched, attempt] = PROBLEM_TAG.exec(name) ?? [];
    if (!matched) return "skip";
    const { type, message, file, line } = attributes;
    const kind = /error/i.test(name) ? "error" : "failure";
    problem = { kind, type: type && keepType(type), message: message && detach(message), file, line, trace: "" };
    const testCase = current ?? { ...newCase({}), ofSuite: true };
    addProblem(testCase, problem, attempt === "flaky" ? "flaky" : "failed");
    return "text";
  };
  const closeCase = (testCase: JUnitCase, status: string): void => {
    if (FAILED_STATUS.test(status)) addProblem(testCase, { kind: "failure", trace: "" }, "failed");
    if (testCase.problem) return;
    if (SKIPPED_STATUS.test(status)) testCase.state = "skipped";
    add(testCase);
  };
  const suiteAwaitsOutput = (): boolean => (awaitingOutput.at(-1) ?? -1) >= (suites.at(-1)?.firstCase ?? 0);
  const addOutput = (text: string): void => {
    if (current) current.output = current.output ? `${current.output}\n${text}` : text;
    else while (suiteAwaitsOutput()) (cases[awaitingOutput.pop() as number] as JUnitCase).output ??= text;
  };

  let status = "";
  return {
    open(name, attributes) {
      switch (name) {
        case "testcase":
          current = newCase(attributes);
          status = (attributes.result === "skipped" ? "skipped" : attributes.status) ?? "";
          return "children";
        case "testsuites":
        case "testsuite":
          suites.push({ name: detach(suiteName(attributes)), file: attributes.file, firstCase: cases.length });
          return "children";
        case "system-out":
        case "system-err":
          return (current ? current.problem : suiteAwaitsOutput()) ? "text" : "skip";
        case "stackTrace":
          return problem ? "text" : "skip";
        case "skipped":
          if (current?.state === "passed") current.state = "skipped";
          if (current && attributes.message) current.skipReason = attributes.message;
          return "skip";
        default:
          return problem ? "skip" : openProblem(name, attributes);
      }
    },
    close(name, text) {
      if (name === "testcase") {
        if (current && (status || !current.problem)) closeCase(current, status);
        current = undefined;
      } else if (name === "testsuite" || name === "testsuites") {
        suites.pop();
      } else if (name === "system-out" || name === "system-err") {
        if (text.trim()) addOutput(detach(limits.output(restoreControls(text))));
      } else if (problem) {
        problem.trace ||= detach(limits.trace(text.trim()));
        if (name !== "stackTrace") problem = undefined;
      }
    },
  };
}

// Ant's aggregate report moves the package out of the name.
function suiteName({ name = "", package: packageName }: Attributes): string {
  return packageName && !name.startsWith(packageName) && /^\w+$/.test(name) ? `${packageName}.${name}` : name;
}

/** Seconds as `1.5`, `1,234.5`, `0,16` or `1.234,5`: the last separator is the decimal one. */
export function microseconds(time: string | undefined): number {
  if (!time) return 0;
  let seconds = Number(time);
  if (Number.isNaN(seconds)) {
    const at = Math.max(time.lastIndexOf("."), time.lastIndexOf(","));
    seconds = Number.parseFloat(`${time.slice(0, at).replace(/\D/g, "")}.${time.slice(at + 1)}`);
  }
  return Number.isFinite(seconds) && seconds > 0 ? Math.round(seconds * 1e6) : 0;
}
