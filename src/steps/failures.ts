// Turns the problems that a tool reported into failures.

import { simpleName } from "../languages/jvm.js";
import type { Problem } from "../model/events.js";
import type { FailureKind, Location, Origin, TestResult } from "../model/report.js";
import type { Failure } from "../model/run.js";
import { labelOf } from "../model/tests.js";
import { keptText } from "../readers/console/kept-output.js";
import { isLibraryFile } from "../readers/locate/locator.js";
import { describePosition } from "../readers/reports/failures.js";
import { plural } from "../text/clean.js";
import { groupBy, unique } from "../text/order.js";
import { baseName } from "../text/paths.js";
import { type Named, nameNode, originOf, type StepContext } from "./names.js";
import type { Entry, PhasedProblem } from "./record.js";

/** One failure for each part of a test or group that failed. The part's first problem is the cause. */
export function failuresOfNode(
  entry: Entry,
  named: Named,
  test: TestResult | undefined,
  context: StepContext,
): Failure[] {
  const { problems = [{ phase: "call", problem: { kind: "failure", message: "failed without a message" } }] } = entry;
  const { ref, module, identity, junitNames } = named;
  return [...groupBy(problems, ({ problem }) => problem.part).values()].map((same) => {
    const [{ phase, problem }] = same;
    const { part, takesDown } = problem;
    const described = describe(same, context, keptText(entry.output));
    const scope = test ? "test" : phase === "build" || phase === "load" ? "build" : "class";
    const idWords = named.idWords ?? [simpleName(ref.testClass), ref.name];
    const overrides = { ...problem.overrides, ...problem.overridesFor?.(context.step.cwd) };
    const declared = declarationOf(entry, named);
    // The spread goes last, since V8 adds keys ten times as slowly to a literal that starts with one.
    const own: Omit<Failure, keyof Origin | "failureKind" | "message"> = {
      scope,
      testClass: ref.testClass,
      testName: ref.name,
      arguments: named.arguments,
      location: described.location ?? declared.location,
      printedLocation:
        described.location || declared.location ? undefined : (described.printedLocation ?? declared.printedLocation),
      reproduce: overrides.reproduce ?? context.commandFor([overrides.ref ?? ref]),
      idWords: [...idWords, ...(part ? [part] : []), described.failureKind],
      identity: part ? [...(identity ?? [ref.testClass, ref.name]), part] : identity,
      junitNames,
      takesDown: takesDown?.map((node) => labelOf(nameNode(node, context).ref)),
      ...(test ? { test } : { ref, file: ref.file }),
    };
    return Object.assign(Object.assign(originOf(context, module, ref.file), described, own), overrides);
  });
}

/** A failure of a compiler, a linter or the run as a whole. It is named by its location, if it has one. */
export function failureOfStep(reported: PhasedProblem, context: StepContext): Failure {
  const { tool } = context.opening;
  const described = describe([reported], context);
  const place = described.location ?? described.printedLocation;
  return {
    scope: "build",
    ...originOf(context, context.module),
    ...described,
    testClass: place?.file ?? tool,
    testName: place ? describePosition(place) : "",
    idWords: [...(place ? [baseName(place.file), `line ${place.line}`] : [tool]), described.failureKind],
    reproduce: context.commandFor(),
    ...reported.problem.overrides,
  };
}

export function placeOf(
  { location, positions }: Problem,
  { locator, step }: StepContext,
): Pick<Failure, "location" | "printedLocation"> {
  const found = location ?? locator.locate(positions, step.cwd);
  if (found) return { location: found };
  const printed = positions?.find(({ path, line }) => line > 0 && !isLibraryFile(path));
  return {
    printedLocation: printed && { file: locator.shorten(printed.path), line: printed.line, column: printed.column },
  };
}

function declarationOf(
  { node }: Entry,
  { ref: { file, line } }: Named,
): { location?: Location; printedLocation?: Location } {
  if (!line) return {};
  return file ? { location: { file, line } } : { printedLocation: node.file ? { file: node.file, line } : undefined };
}

function describe(problems: [PhasedProblem, ...PhasedProblem[]], context: StepContext, printed?: string) {
  const [first, ...others] = problems;
  const { problem } = first;
  const { shorten } = context.locator;
  const joined = (texts: (string | undefined)[], separator: string): string | undefined =>
    unique(texts.filter(Boolean)).join(separator) || undefined;
  const traces = others.length > 0 ? problems.map((it) => it.problem.trace ?? it.problem.message) : [problem.trace];
  const trace = joined(traces, "\n\n");
  const more = others.length > 0 ? `\n\n(and ${plural(others.length, "more complaint")})` : "";
  return {
    failureKind: kindOf(first),
    failureType: problem.type,
    message: shorten(problem.message) + more,
    gist: more ? shorten(problem.message) : undefined,
    rootCause: problem.rootCause && shorten(problem.rootCause),
    assertion: problem.assertion,
    evidence: problem.evidence?.map(shorten),
    trace: trace && shorten(trace),
    output: joined([printed, ...problems.map((it) => it.problem.output)], "\n"),
    exceptions: problem.exceptions && problems.flatMap((it) => it.problem.exceptions ?? []),
    ...placeOf(problem, context),
  };
}

function kindOf({ phase, problem: { kind, type, assertion } }: PhasedProblem): FailureKind {
  if (kind) return kind;
  if (phase === "build") return "compile";
  return phase === "call" && (assertion || !type || /Assertion/.test(type)) ? "failure" : "error";
}
