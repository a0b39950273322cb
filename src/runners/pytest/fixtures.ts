// pytest reports a fixture's error once for each test that needs it. Here each distinct error is one problem.

import { simpleName } from "../../languages/jvm.js";
import type { Problem } from "../../model/events.js";
import type { Failure } from "../../model/run.js";
import type { Failed, PythonError } from "../../readers/python/events.js";
import type { Outcome, Session } from "../../readers/python/session.js";
import { listSome } from "../../text/clean.js";
import { groupBy } from "../../text/order.js";
import { maskVolatile } from "../../text/volatile.js";
import { dottedName, fileOf, nameOf, selectorOf } from "./names.js";

export interface FixtureFailure {
  outcome: Outcome;
  failed: Failed;
  problem: Problem;
}

type Group = [FixtureFailure, ...FixtureFailure[]];
type Culprit = NonNullable<PythonError["culprit"]>;

const NAMES_LISTED = 10;

/** A shared fixture's teardown error is reported for whichever test ran last, which may not even use the fixture. */
export function isOfFixture({ phase, problem: { culprit } }: Failed): boolean {
  return Boolean(culprit) && (phase === "setup" || (phase === "teardown" && culprit?.scope !== "function"));
}

/** Returns the tests that were kept from running by a set-up that failed for several. */
export function reportFixtures(session: Session, all: FixtureFailure[]): Outcome[] {
  const keyOf = ({ failed, problem: { type, message } }: FixtureFailure): string =>
    JSON.stringify([
      failed.phase,
      failed.problem.culprit,
      type,
      maskVolatile(message),
      session.locator.locate(failed.problem.positions),
    ]);
  return [...groupBy(all, keyOf).values()].flatMap((group) => {
    const [{ outcome, failed }, second] = group;
    const isSetup = failed.phase === "setup";
    const problem = isSetup ? ofSetup(session, group) : ofTeardown(session, group);
    // The problem gets its own node, since a test's problems are dropped if the test itself did not fail.
    const node =
      isSetup && !second
        ? outcome.node
        : { ...outcome.node, kind: "group" as const, path: [...outcome.node.path, failed.phase] };
    session.emit({ type: "problem", node, phase: isSetup ? "setup" : "teardown", problem });
    return isSetup && second ? group.map((it) => it.outcome) : [];
  });
}

/** Names the failure after the fixture, so that its ID and fingerprint do not depend on a test. */
function namesOf(session: Session, group: Group, cwd: string): Partial<Failure> {
  const [{ outcome, failed, problem }] = group;
  const { name, path } = failed.problem.culprit as Culprit;
  const owner = dottedName(fileOf(session, path, cwd).replace(/.*-packages\//, ""));
  const test = nameOf(session, outcome.node, cwd);
  return {
    testClass: test.testClass,
    testName: test.name,
    idWords: [simpleName(owner), name, failed.phase, problem.kind as string],
    identity: [owner, name, failed.phase, problem.type ?? ""],
    junitNames: group.flatMap((it) => nameOf(session, it.outcome.node, cwd).junitNames ?? []),
  };
}

/** The first test's command reproduces it. */
function ofSetup(session: Session, group: Group): Problem {
  const [{ outcome, failed, problem }, second] = group;
  const takesDown = group.map((it) => it.outcome.node);
  const names = takesDown.map(({ path }) => path.at(-1) ?? "");
  const which = second ? `, which took down ${group.length} tests: ${listSome(names, NAMES_LISTED)}` : "";
  return {
    ...problem,
    message: `${problem.message}\n(in ${failed.problem.culprit?.name}${which})`,
    takesDown,
    overridesFor(cwd) {
      const { testClass, name, key, file, selector } = nameOf(session, outcome.node, cwd);
      const ref = second && { modulePath: ".", testClass, name, key, file, selector };
      return { ...namesOf(session, group, cwd), ref };
    },
  };
}

/** Any test in the fixture's scope may have caused it, so the command runs that whole scope. */
function ofTeardown(session: Session, group: Group): Problem {
  const [{ outcome, failed, problem }] = group;
  const { scope } = failed.problem.culprit as Culprit;
  const path = outcome.node.path.slice(0, scope === "class" ? -1 : 1);
  const isInFile = scope === "class" || scope === "module";
  return {
    ...problem,
    overridesFor(cwd) {
      const { testClass, file } = nameOf(session, outcome.node, cwd);
      const keyPrefix = isInFile ? [file, ...path.slice(1), ""].join("::") : "";
      const selector = selectorOf(session, path, cwd).slice(0, isInFile ? 2 : 1);
      return {
        ...namesOf(session, group, cwd),
        ref: { modulePath: ".", testClass, name: "", file, keyPrefix, selector },
      };
    },
  };
}
