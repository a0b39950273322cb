// Runs the tests that an agent asks for over MCP.
import type { Changes } from "../compare/changes.js";
import type { Report, TestRef } from "../model/report.js";
import type { Project, Runner } from "../model/runner.js";
import { refOfFinding } from "../model/tests.js";
import { WhyfailError } from "../system/errors.js";
import { projectRootOf, requireModule } from "./project.js";
import { type BuildOptions, runBuild } from "./run.js";
import { requireRunners, runnersOfProject } from "./runners.js";
import { type Earlier, runAndCompare } from "./since-last-run.js";

/** All that an agent may choose. It cannot name a command or an option. */
export interface TestRequest {
  tests?: string[];
  module?: string;
  onlyFailed?: boolean;
  seed?: number;
  runner?: string;
}

/** Checks a request at once, and returns a function that runs it. Only the project's own build tool is started. */
export function planTests(
  scope: BuildOptions,
  request: TestRequest,
): (hooks: BuildOptions) => Promise<{ report: Report; changes?: Changes }> {
  const { onlyFailed, seed } = request;
  if (onlyFailed && (request.tests?.length || request.module))
    throw new WhyfailError("onlyFailed does not go with tests or module", "Give one or the other.");
  const projectRoot = projectRootOf(scope.project);
  const runners = runnersOfProject(projectRoot).filter(({ name }) => name === (request.runner ?? name));
  const named = firstToKnow(runners.length > 0 ? runners : requireRunners(projectRoot), projectRoot, request.tests);
  const module = request.module && moduleOf(named.project, request.module);
  if (seed !== undefined && named.project.cannot?.seed)
    throw new WhyfailError(`a seed cannot be set: ${named.project.cannot.seed}`, "Leave it out.");

  return ({ onNotice = () => {}, ...hooks }) =>
    runAndCompare(scope, onNotice, async (earlier) => {
      const { runner, tests } = onlyFailed ? lastFailures(earlier, runners, named.runner) : named;
      const report = await runBuild({
        ...scope,
        ...hooks,
        runner,
        target: { module, tests, seed },
        requireReports: tests !== undefined,
        keepTests: Boolean(earlier?.open.length),
      });
      // A cancelled build must not become the last run.
      hooks.signal?.throwIfAborted();
      return report;
    });
}

/** Picks the first runner that accepts the test selectors, since a repository may have several languages. */
function firstToKnow(runners: Runner[], projectRoot: string, selectors: string[] = []) {
  const refusals: unknown[] = [];
  for (const runner of runners) {
    const project = runner.open(projectRoot);
    try {
      const tests = selectors.length > 0 ? selectors.map(project.parseSelector ?? cannotSelect) : undefined;
      return { runner, project, tests };
    } catch (refusal) {
      refusals.push(refusal);
    }
  }
  throw refusals[0];
}

/** If the modules are not known before a run, the name goes straight into a command, so it must be a plain folder. */
function moduleOf({ modules }: Project, wanted: string): string {
  const known = requireModule(modules, wanted);
  if (known) return known.path;
  if (/^[\w.][\w./-]*$/.test(wanted) && !wanted.split("/").includes("..")) return wanted;
  throw new WhyfailError(`there is no module ${wanted}`, "Give a folder of the project.");
}

/**
 * The tests that failed last time. All tests run if none did, or if a failure belongs to no test, as a compile error.
 */
function lastFailures(
  earlier: Earlier | undefined,
  runners: Runner[],
  usual: Runner,
): { runner: Runner; tests?: TestRef[] } {
  const runner = runners.find(({ name }) => name === earlier?.report.runner);
  // A finding with no command has a name from a log, which is not safe to put in a command.
  const refs =
    runner && earlier ? earlier.open.map(({ finding }) => finding.detail.command && refOfFinding(finding)) : [];
  const tests = refs.filter((ref) => ref !== undefined);
  return { runner: runner ?? usual, tests: tests.length > 0 && tests.length === refs.length ? tests : undefined };
}

function cannotSelect(): never {
  throw new WhyfailError("whyfail cannot name single tests to this tool", "Leave the tests out, and run them all.");
}
