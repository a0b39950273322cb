// One run of a Python test tool, from its probe or its console. Tests that simply pass are not kept here.
import { readPythonErrors } from "../../languages/python.js";
import type { Command } from "../../model/command.js";
import type { Emit, Names, Node, Opening, OpenStep, Problem } from "../../model/events.js";
import { stripColors } from "../../text/clean.js";
import { createLocator, type Locator } from "../locate/locator.js";
import type { Failed, HookFailed, LoadFailed, Options, PythonError, Test, UncoveredFile } from "./events.js";
import { briefExplanation, withDiffApart } from "./explanation.js";

/** What pytest and unittest each add to the code that they share. */
export interface PythonTool {
  name: string;
  claims(command: Command, projectRoot: string): boolean;
  /** How to let it go on after a failure. */
  advice: string;
  nameOf(session: Session, node: TestNode, cwd: string): Names;
  /** The key by which the probe knows a test, for a command that is to run just that one. */
  probeKey(key: string, projectRoot: string): string;
  /** Emits all that went wrong, once the session is over. */
  report(session: Session): void;
}

export type TestNode = Node & Test;

/** A test that failed at some point. */
export interface Outcome {
  node: TestNode;
  /** The state of its last try, ignoring `failures`. `running` means that it never ended. */
  state: "passed" | "skipped" | "running";
  failures: Failed[];
  ms?: number;
  order?: number;
  /** Set if its xdist worker crashed during it. */
  crash?: Problem;
}

export interface Session {
  root: string;
  emit: Emit;
  locator: Locator;
  /** Absolute. Only a probe reports it, so if it is set, all paths are real paths on this machine. */
  folder?: string;
  options?: Options;
  outcomes: Outcome[];
  /** By path, since every worker loads every file. */
  loadFailures: Map<string, LoadFailed>;
  hookFailures: HookFailed[];
  /** The line that reports a missed threshold. `uncovered` has the files to blame. */
  missedCoverage?: string;
  uncovered?: UncoveredFile[];
  /** What the tests printed without the tool capturing it. */
  uncaptured?: string;
}

export function openSession(
  tool: PythonTool,
  root: string,
  openStep: OpenStep,
  opening: Omit<Opening, "tool">,
): Session {
  const nameOf = (node: Node, cwd: string): Names => tool.nameOf(session, node as TestNode, cwd);
  const emit = openStep({ ...opening, tool: tool.name, nameOf });
  const locator = createLocator(root);
  const session: Session = { root, emit, locator, outcomes: [], loadFailures: new Map(), hookFailures: [] };
  return session;
}

/** The last error in a tool's text. */
export function errorInText(printed: string): PythonError {
  const { text: _, ...error } = readPythonErrors(printed).at(-1) ?? { text: "", type: undefined };
  const isAssertion = !error.type || /^(?:\S*AssertionError|Failed)$/.test(error.type);
  const isSyntax = /^(?:Syntax|Indentation|Tab)Error$/.test(error.type ?? "");
  // An assert that pytest did not rewrite has no message, so use its source line.
  const source = error.type === "AssertionError" && [...printed.matchAll(/^[> ] +(assert .*)/gm)].at(-1)?.[1];
  const { message } = { message: printed, ...error };
  return { isAssertion, isSyntax, trace: printed, ...error, message: message || source || "" };
}

/** For a test's own error. */
export function testProblemOf({ folder }: Session, error: PythonError): Problem {
  return error.isAssertion ? withDiffApart(problemOf(error), folder !== undefined) : problemOf(error);
}

export function problemOf(error: PythonError): Problem {
  const parsed = error.message === undefined ? errorInText(error.printed ?? "") : error;
  const { type, message = "", positions, trace = parsed.trace } = { ...parsed, trace: error.trace };
  return {
    type,
    message: briefExplanation(stripColors(message), parsed.assertion ?? undefined) || (type ?? ""),
    rootCause: parsed.rootCause ?? undefined,
    assertion: parsed.assertion ?? undefined,
    positions,
    trace: trace === message ? undefined : trace,
    output: error.output || undefined,
  };
}
