import { join } from "node:path";
import type { Command } from "../../model/command.js";
import type { Execution, Run } from "../../model/run.js";
import type { ObserveRequest, Observer, OutputOf } from "../../model/runner.js";
import { sumsUpFailures } from "../../readers/console/failure-summary.js";
import { splitStreams } from "../../readers/console/streams.js";
import { emptyRun } from "../../readers/reports/empty-run.js";
import { watchFiles } from "../../readers/reports/freshness.js";
import { namedReportFiles } from "../../readers/reports/named.js";
import type { Build } from "./build.js";
import { type CommandLine, commandLineOf, launcherLength } from "./command-line.js";
import { wholeBuild } from "./commands.js";
import { deadJvms, deathOf, unfinishedTests } from "./deaths.js";
import { createRecorder, type Jvm, type Recording } from "./events.js";
import { readLayout } from "./layout.js";
import { readUnobserved } from "./leftovers.js";
import { createScanner, type GradleLog, LANDMARKS } from "./log/scan.js";
import { openBuild } from "./open-build.js";
import { attachProbe, rememberHiddenFailures } from "./probe.js";
import { addNamedReports, addReports, conclude, type Draft } from "./read.js";
import { filesOfTask, findReports } from "./report-files.js";
import { addResults } from "./results.js";
import { isPublisher, publishes } from "./tasks.js";

/** Also watches a script that wraps Gradle. The probe cannot attach to that, but its log and reports are Gradle's. */
export async function observeGradle(command: Command, request: ObserveRequest): Promise<Observer> {
  const { projectRoot, reportGlobs } = request;
  const line = commandLineOf(command, projectRoot);
  const before = findReports(projectRoot, readLayout(projectRoot, line.folder)).map(({ path }) => path);
  const isFresh = watchFiles([...before, ...(await namedReportFiles(projectRoot, reportGlobs))]);
  if (launcherLength(command.argv) === 0) return observeScript(command, request, line, isFresh);

  const { log, open } = createScanner();
  const { recording, add } = createRecorder(request.keepTests);
  const events = join(request.scratch(), "events");
  const threads = new Map<Jvm, string[]>();
  return {
    command: attachProbe(command, request, events),
    // A compiler writes to stderr, under a heading on stdout.
    oneStream: true,
    onLine: open(),
    events: { path: events, onLine: add },
    progress: () => ({ module: recording.latestTask, tests: recording.counts.total }),
    beforeStop: (_, outputOf) => dumpThreads(recording, threads, outputOf, projectRoot),
    async finish(execution) {
      const isAttached = recording.plan.length > 0;
      const build = openBuild(projectRoot, { line, log, recording });
      const run = isAttached
        ? await readObserved(build, request, { log, recording, execution, isFresh })
        : await readUnobserved(request, { line, log }, isFresh);
      if (!isAttached && execution.exitStatus === 0)
        run.diagnostics.push({ code: "not_attached", message: NOT_ATTACHED });
      const rerun = safeRerun(build, command);
      for (const failure of run.failures) if (failure.check === undefined) failure.reproduce ??= rerun;
      return {
        ...run,
        rerun: { command: rerun },
        unfinished: execution.stoppedBy && unfinishedTests(build, recording, threads),
      };
    },
  };
}

const NOT_ATTACHED = "Gradle told of no task: it ran none, or is older than 7.1, or cannot read whyfail's files";

interface Observed {
  log: GradleLog;
  recording: Recording;
  execution: Execution;
  isFresh(path: string): boolean;
}

async function readObserved(build: Build, request: ObserveRequest, observed: Observed): Promise<Run> {
  const { projectRoot, keepTests } = request;
  const { log, recording, execution, isFresh } = observed;
  const run = emptyRun("gradle", projectRoot, build.modules);
  const jvms = execution.stoppedBy ? [] : deadJvms(build, recording);
  const draft: Draft = {
    run,
    build,
    withFindings: addResults(run, build, recording),
    dead: new Set(jvms.map(({ node }) => node.task)),
  };
  for (const jvm of jvms)
    run.failures.push(deathOf(build, jvm, /Timeout has been exceeded/.test(build.taskAt(jvm.node.task).cause ?? "")));

  const known = [...build.tasks.values()].flatMap((task) => filesOfTask(projectRoot, task));
  // A task that fails may do so before it has replaced its report.
  const taken = known.filter(({ task: { outcome }, path }) =>
    outcome === "failed" ? isFresh(path) : outcome && outcome !== "skipped",
  );
  addReports(
    draft,
    taken.filter(({ task }) => !task.isTest || task.outcome === "reused"),
    keepTests,
  );
  await addNamedReports(draft, request, { known, taken }, isFresh);
  if (!execution.stoppedBy) rememberHiddenFailures(build, [...draft.withFindings, ...draft.dead]);
  // A task may print another build's log.
  return conclude(draft, execution.exitStatus === 0 ? { ...log, outcome: "passed", problems: [] } : log, true);
}

/** The user's command, unless it publishes. */
function safeRerun({ line, tasks }: Build, command: Command): Command {
  const publishers = [...tasks.values()].filter(isPublisher).map(({ path }) => path);
  if (publishers.length === 0 && !line.tasks.some(([name]) => publishes(name))) return command;
  const isDropped = (path: string): boolean => line.tasks.some(([name]) => publishes(name) && path.endsWith(name));
  return wholeBuild(
    line,
    publishers.filter((path) => !isDropped(path)),
  );
}

/** Asks each test JVM where its threads stand. */
async function dumpThreads(
  recording: Recording,
  threads: Map<Jvm, string[]>,
  outputOf: OutputOf,
  folder: string,
): Promise<void> {
  const jvms = new Set([...recording.open.values()].flatMap(({ jvm }) => jvm ?? []));
  const dump = async (jvm: Jvm): Promise<void> => {
    if (!jvm.process) return;
    const { lines } = await outputOf(
      { argv: [join(jvm.process.javaHome, "bin", "jstack"), String(jvm.process.pid)] },
      folder,
    );
    // The rest of a thread's heading is addresses and times.
    threads.set(
      jvm,
      lines
        .map((it) => it.replace(/^("[^"]*") .*/, "$1"))
        .join("\n")
        .split("\n\n"),
    );
  };
  await Promise.allSettled([...jvms].map(dump));
}

function observeScript(
  command: Command,
  request: ObserveRequest,
  line: CommandLine,
  isFresh: Observed["isFresh"],
): Observer {
  const { log, open } = createScanner();
  const streams = splitStreams(LANDMARKS, open);
  let summary: string | undefined;
  return {
    command,
    onLine(text) {
      streams.add(text);
      if (!summary && sumsUpFailures(text)) summary = text.trim();
    },
    async finish({ exitStatus }) {
      streams.end();
      const run = await readUnobserved(request, { line, log }, isFresh);
      for (const failure of run.failures) if (failure.check === undefined) failure.reproduce ??= command;
      if (summary && exitStatus === 0 && run.failures.length === 0)
        run.diagnostics.push({
          code: "failures_in_log",
          message: `the command exited with 0, but its output says: ${summary}`,
        });
      return { ...run, noRetry: "the command is not Gradle itself" };
    },
  };
}
