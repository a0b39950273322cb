// How reports name unittest's tests, and what went wrong in a session.
import type { Names } from "../../model/events.js";
import type { HookFailed, PythonError } from "../../readers/python/events.js";
import { reportLoadFailures } from "../../readers/python/loading.js";
import {
  errorInText,
  type PythonTool,
  problemOf,
  type Session,
  type TestNode,
  testProblemOf,
} from "../../readers/python/session.js";
import { plural } from "../../text/clean.js";
import { isDottedName, unittestStart } from "./commands.js";

/** unittest runs a placeholder test for a module that did not load, or for a name that it did not find. */
const NOT_LOADED = /^unittest2?\.loader\.(?:_FailedTest|ModuleImportFailure)$/;

export const tool: PythonTool = {
  name: "unittest",
  claims: (command, root) => unittestStart(command, root) !== undefined,
  advice: "leave out --failfast",
  nameOf,
  probeKey: (key) => key,
  report,
};

function nameOf(_: Session, { kind, path: [testClass = "", name = ""], isUnnamed }: TestNode, cwd: string): Names {
  const key = `${testClass}.${name}`;
  const selectorOf = (dotted: string): string[] => (isDottedName(dotted) ? [dotted] : []);
  // Two folders of a project may each have a test of this name.
  const identity = cwd === "." ? undefined : [cwd, testClass, name];
  if (kind === "test") return { testClass, name, identity, key, selector: isUnnamed ? [] : selectorOf(key) };
  return { testClass, name, identity, keyPrefix: `${testClass}.`, selector: selectorOf(testClass) };
}

function report(session: Session): void {
  const { emit, locator } = session;
  for (const { node, state, failures, ms, order } of session.outcomes) {
    const [testClass = "", name = ""] = node.path;
    if (NOT_LOADED.test(testClass)) {
      const trace = failures[0]?.problem.trace ?? "";
      session.loadFailures.set(name, { path: name, problem: loadError(trace) });
      continue;
    }
    for (const { subtest, problem: error } of failures) {
      const kind = error.isAssertion ? ("failure" as const) : ("error" as const);
      const problem = { ...testProblemOf(session, error), kind };
      const message = subtest ? `${problem.message}\n(in subtest ${subtest})` : problem.message;
      emit({ type: "problem", node, phase: "call", problem: { ...problem, message, part: subtest ?? undefined } });
    }
    if (state !== "running") emit({ type: "end", node, state: "failed", ms, order });
  }
  for (const failed of session.hookFailures) reportHook(session, failed);
  reportLoadFailures(session, {
    tool: "unittest",
    refOf({ path = "" }, cwd) {
      const file = path ? locator.file(`${path.replaceAll(".", "/")}.py`, cwd) : undefined;
      const selector = isDottedName(path) ? [path] : [];
      return { modulePath: ".", testClass: "", name: "", file, keyPrefix: path && `${path}.`, selector };
    },
  });
}

/** The error that stopped the import exists only as text, in the message of the placeholder's error. */
function loadError(trace: string): PythonError {
  const inner = trace.indexOf("Traceback (most recent call last):", Math.max(0, trace.indexOf("Failed to import")));
  return inner < 0 ? { message: trace } : errorInText(trace.slice(inner));
}

function reportHook({ emit }: Session, { title, tests, problem: error }: HookFailed): void {
  const [, hook = title, owner = ""] = /^(\w+) \((.*)\)$/.exec(title) ?? [];
  const isSetup = hook.startsWith("setUp");
  const takesDown = isSetup ? tests.map((path) => ({ kind: "test" as const, path })) : [];
  const problem = problemOf(error);
  const which = takesDown.length > 0 ? `, which took down ${plural(takesDown.length, "test")}` : "";
  emit({
    type: "problem",
    node: { kind: "group", path: [owner, hook] },
    phase: isSetup ? "setup" : "teardown",
    problem: {
      ...problem,
      kind: "error",
      message: `${problem.message}\n(in ${hook}${which})`,
      takesDown: isSetup ? takesDown : undefined,
    },
  });
  for (const node of takesDown) emit({ type: "end", node, state: "invalid" });
}
