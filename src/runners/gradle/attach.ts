// Attaches the probe to a command that starts Gradle directly.
import { join } from "node:path";
import type { Command } from "../../model/command.js";
import type { Emit } from "../../model/events.js";
import type { Execution, Run } from "../../model/run.js";
import type { Attachment, AttachRequest } from "../../model/runner.js";
import { emptyRun } from "../../readers/reports/empty-run.js";
import { watchFiles } from "../../readers/reports/freshness.js";
import type { Build } from "./build.js";
import { commandLineOf } from "./command-line.js";
import { safeRerun } from "./commands.js";
import { crashedJvms, crashOf, dumpThreads, reportUnfinished } from "./crashes.js";
import type { TestNode } from "./events.js";
import { createScanner } from "./log/scan.js";
import { namesOf, reportFailure } from "./names.js";
import { openBuild } from "./open-build.js";
import { attachProbe, rememberHiddenFailures } from "./probe.js";
import { addNamedReports, addReports, conclude, type Draft } from "./read.js";
import { filesOfTask, reportFiles } from "./report-files.js";
import { readTests } from "./tests.js";
import { readWithoutProbe } from "./without-probe.js";

const NOT_ATTACHED = "Gradle told of no task: it ran none, or is older than 7.1, or cannot read whyfail's files";
const RUNS_NO_TASK = /^(?:-[vh?]|--(?:version|help|stop|status))$/;

export async function attachToGradle(command: Command, request: AttachRequest): Promise<Attachment | undefined> {
  const { projectRoot, reportGlobs, keepTests, given } = request;
  if (given.argv.some((word) => RUNS_NO_TASK.test(word))) return undefined;
  const line = commandLineOf(given, projectRoot);
  const isFresh = watchFiles(await reportFiles(projectRoot, line, reportGlobs));
  const events = join(request.scratch(), "gradle-events");
  let build: Build;
  const emit: Emit = request.openStep({
    ...{ tool: "gradle", source: "probe", cwd: given.cwd, command: given, readsReports: true },
    nameOf: (node) => namesOf(build, node as TestNode),
  });
  const { log, open } = createScanner();
  const { recording, add } = readTests(emit);

  /** Adds what only the tasks' reports and the console show. */
  async function readTasks({ stoppedBy, exitStatus }: Execution): Promise<Run> {
    const jvms = stoppedBy ? [] : crashedJvms(build, recording);
    const run = { ...emptyRun("gradle", projectRoot, build.modules), failures: jvms.map((it) => crashOf(build, it)) };
    const withFindings = new Set(recording.failed.map(({ task }) => task));
    const draft: Draft = { run, build, withFindings, withCrash: new Set(jvms.map(({ node }) => node.task)) };
    const known = [...build.tasks.values()].flatMap((task) => filesOfTask(projectRoot, task));
    // A task may fail before it has replaced its old report.
    const taken = known.filter(({ task: { outcome }, path }) =>
      outcome === "failed" ? isFresh(path) : outcome && outcome !== "skipped",
    );
    addReports(
      draft,
      taken.filter(({ task }) => !task.isTest || task.outcome === "reused"),
      keepTests,
    );
    await addNamedReports(draft, request, { known, taken }, isFresh);
    if (!stoppedBy) rememberHiddenFailures(build, [...withFindings, ...draft.withCrash]);
    // Status 0 overrules the log, since a task may print another build's log.
    return conclude(draft, exitStatus === 0 ? { ...log, outcome: "passed", problems: [] } : log, true);
  }

  async function finish(execution: Execution): Promise<void> {
    const { plan, outcomes, failed, hasFault } = recording;
    const hasMissedTask =
      plan.some(({ path }) => log.tasks.has(path) && !outcomes.has(path)) || recording.open.size > 0;
    const isProbed = plan.length > 0 && !hasFault && !(log.outcome && hasMissedTask && !execution.stoppedBy);
    build = openBuild(projectRoot, { line, log, recording: isProbed ? recording : undefined });
    const run = isProbed ? await readTasks(execution) : await readWithoutProbe(request, { line, log }, isFresh);
    const rerun = safeRerun(build, given);
    for (const failure of run.failures) if (failure.check === undefined) failure.reproduce ??= rerun;
    if (!isProbed) {
      if (plan.length === 0 && execution.exitStatus === 0)
        run.diagnostics.push({ code: "not_attached", message: NOT_ATTACHED });
      emit({ type: "result", run: { ...run, rerun: { command: rerun } } });
      return;
    }
    emit({ type: "configure", module: undefined });
    for (const node of failed) reportFailure(emit, build, node);
    if (execution.stoppedBy) reportUnfinished(emit, build, recording);
    const { counts, durationUs, reportCount, modules, ...facts } = run;
    const broken = new Set(failed.filter(({ isFlaky }) => !isFlaky).map(({ task }) => build.taskAt(task).module.path));
    for (const module of modules)
      emit({ type: "module", module: broken.has(module.path) ? { ...module, state: "failed" } : module });
    for (const state of ["passed", "failed", "skipped", "flaky"] as const)
      emit({ type: "count", state, tests: counts[state] });
    emit({ type: "add", run: { ...facts, reportCount: reportCount + recording.sessions, rerun: { command: rerun } } });
    if (!execution.stoppedBy) emit({ type: "close", status: execution.exitStatus });
  }

  return {
    command: attachProbe(command, request, events),
    // A compiler writes to stderr under a heading on stdout, so the two must stay in order.
    oneStream: true,
    onLine: open(),
    events: { path: events, onLine: add },
    beforeStop: (_, outputOf) => dumpThreads(recording, outputOf, projectRoot),
    finish,
  };
}
