// How a probed session ended: what was running when a process died, and why tests did not run.
import type { PrintedError } from "../../languages/printed-error.js";
import { stackPositions } from "../../languages/python.js";
import type { Problem } from "../../model/events.js";
import { firstLine, plural } from "../../text/clean.js";
import { unique } from "../../text/order.js";
import type { PythonError } from "./events.js";
import type { ProbedSession } from "./follow.js";
import { type PythonTool, problemOf } from "./session.js";

/** pytest's exit status when it collected no test: https://docs.pytest.org/en/stable/reference/exit-codes.html */
const NO_TESTS = 5;
const WARNINGS_LISTED = 3;
const FRAMEWORK_FRAME = /^ {2}File "(?:<whyfail>|[^"\n]*[\\/](?:_pytest|pluggy|xdist|execnet|unittest)[\\/]).*\n?/gm;

export interface CrashEvidence {
  /** What `faulthandler` printed as a process died. */
  dumps: PrintedError[];
  /** The stack of each process when it was stopped, by its id. */
  stacks: Map<string, string>;
}

/** Reports the tests and files that never ended. The test of a crashed xdist worker becomes an outcome. */
export function reportUnfinished(
  tool: PythonTool,
  { session, processes, broke }: ProbedSession,
  { dumps, stacks }: CrashEvidence,
): void {
  for (const { id, running, loading, state, interrupted } of processes) {
    // An error inside the tool is a finding of its own.
    if (state === "closed" && (broke || !running)) continue;
    const node = running?.node ?? (loading ? { kind: "file" as const, path: [loading], file: loading } : undefined);
    const name = running?.node.path.at(-1)?.replace(/\[.*/s, "") ?? "<module>";
    const isOwn = ({ text }: PrintedError): boolean => text.includes(` in ${name}\n`);
    const dump = dumps.find(isOwn) ?? (processes.length === 1 ? dumps.at(-1) : undefined);
    const stack = stacks.get(id);
    const problem: Problem = {
      message: dump?.message ?? (interrupted ? describeInterruption(interrupted) : ""),
      trace: (stack || dump?.text)?.replace(FRAMEWORK_FRAME, "").trimEnd() ?? interrupted?.trace,
      positions: stack ? stackPositions(stack) : (dump ?? interrupted)?.positions,
    };
    if (running && state === "died") running.crash = problem;
    else if (node) {
      session.emit({ type: "begin", node });
      session.emit({ type: "unfinished", node, problem });
    } else if (processes.length === 1 && (dump || stack)) {
      const message = `${tool.name} ended between two tests, or before or after them: ${problem.message || "it was stopped"}`;
      session.emit({ type: "problem", phase: "call", problem: ofRun(tool, { ...problem, kind: "crash", message }) });
    }
    if (running && (running.crash || running.failures.length > 0)) session.outcomes.push(running);
  }
}

function describeInterruption({ type, message }: PythonError): string {
  return type === "Exit" ? `pytest.exit() was called: ${message}` : [type, message].filter(Boolean).join(": ");
}

export function reportEnding(tool: PythonTool, probed: ProbedSession): void {
  const { session, processes, collected, skippedFiles, warnings, status } = probed;
  const { emit, options } = session;
  // pytest counts a file that skips itself as one test.
  if (skippedFiles.size > 0) emit({ type: "count", state: "skipped", tests: skippedFiles.size });
  if (warnings.length > 0) {
    const listed = unique(warnings.map(summarizeWarning)).slice(0, WARNINGS_LISTED).join("; ");
    const message = `${plural(warnings.length, "warning")} that may hide a failure: ${listed}`;
    emit({ type: "note", diagnostic: { code: "warnings", message } });
  }
  const problem = problemOfRun(tool, probed);
  if (problem) emit({ type: "problem", phase: "setup", problem });
  if (processes[0].state !== "closed") return;
  const cutShort = options?.onlyLists && session.loadFailures.size === 0 ? undefined : reasonCutShort(tool, probed);
  if (status === 0 && options && collected === 0 && !options.onlyLists && skippedFiles.size === 0)
    emit({ type: "note", diagnostic: { code: "no_tests", message: "no test ran" } });
  emit({ type: "close", status, cutShort });
}

/** A warning about an exception ends with a traceback, whose last error is the useful part. */
function summarizeWarning(text: string): string {
  const error = text.includes("Traceback") ? problemOf({ printed: text }) : undefined;
  return error?.type ? `${firstLine(text)} (${error.type}: ${firstLine(error.message)})` : firstLine(text);
}

/** A run can be cut short even with status 0. */
function reasonCutShort({ name, advice }: PythonTool, probed: ProbedSession): string | undefined {
  const { session, processes, collected, ended, broke } = probed;
  if (broke) return `${name} stopped with an error`;
  if (session.loadFailures.size > 0 && !session.options) return "a conftest.py did not load, so no test ran";
  if (session.loadFailures.size > 0 && ended === 0)
    return "a file that did not load stopped the run; add --continue-on-collection-errors";
  const exited = processes.find(({ interrupted }) => interrupted?.type === "Exit")?.interrupted;
  const done = ended + processes.filter(({ state, running }) => state === "died" && running).length;
  if (exited && (done < collected || done === 0)) return describeInterruption(exited);
  if (done >= collected) return undefined;
  return `${collected - done} of ${collected} tests did not run${session.options?.stopsEarly ? `; ${advice}` : ""}`;
}

/** Why a run failed although no test or file did. If this has no answer, the core quotes the output. */
function problemOfRun(tool: PythonTool, probed: ProbedSession): Problem | undefined {
  const { name } = tool;
  const { session, processes, broke, refused, status, collected, skippedFiles } = probed;
  const [{ interrupted, running, started }] = processes;
  // If a module that is named on the command line fails to import, unittest lets that error end the process.
  const isOfModule = broke && !session.options && session.locator.locate(broke.positions);
  if (isOfModule) session.loadFailures.set("", { problem: broke });
  else if (broke) return ofRun(tool, problemOf(broke), name === "pytest" ? "internal-error" : "error");
  if (!status || session.outcomes.length > 0 || session.loadFailures.size > 0) return undefined;
  if (refused) return ofRun(tool, { kind: "build", message: usageError(refused), trace: refused });
  if (interrupted && !running)
    return ofRun(tool, { ...problemOf(interrupted), kind: "build", message: describeInterruption(interrupted) });
  if (status !== NO_TESTS || collected > 0) return undefined;
  const why = skippedFiles.size > 0 ? "every test file skipped itself" : `${name} found none to run`;
  const args = started.args.length > 0 ? ` with ${started.args.join(" ")}` : "";
  return ofRun(tool, { kind: "build", message: `no test ran: ${why}${args}` }, "no-match");
}

/** A usage error, without the usage line, configuration and hints that pytest adds. */
function usageError(text: string): string {
  const lines = text.split("\n").filter((line) => /^(?!usage: )[^\s(]/.test(line));
  return lines.map((line) => line.replace(/^\S+(?: -m pytest)?: error: /, "")).join("\n");
}

/** A problem of the whole run, which is named after the tool and not after its location. */
function ofRun({ name }: PythonTool, problem: Problem, word: string = problem.kind ?? "error"): Problem {
  return { ...problem, overrides: { testClass: name, testName: "", idWords: [name, word] } };
}
