// One run of a tool, from the events of its probe.
import { realpathSync } from "node:fs";
import type { Emit } from "../../model/events.js";
import type { AttachRequest } from "../../model/runner.js";
import type { Call } from "../../model/script.js";
import { checkKey } from "../../model/tests.js";
import { projectPath } from "../../system/files.js";
import { plural, stripColors } from "../../text/clean.js";
import { memoize } from "../../text/memoize.js";
import { missedThresholds } from "./coverage.js";
import { moduleOf, type Naming, namer } from "./names.js";
import { resultOf, trackFiles, WORKER_DIED } from "./open-files.js";
import { emitAfterTests, NO_FILES, noTests, thrownProblem } from "./outside-tests.js";
import { originOf } from "./own-command.js";
import type { FileResult, Launch, ProbeEvent, RawError } from "./probe-events.js";
import { emitFile, emitUnhandled } from "./results.js";
import type { NodeTool } from "./tool.js";
import { emitUnfinished } from "./unfinished.js";

type EventOf<Type> = Extract<ProbeEvent, { type: Type }>;

export type Session = ReturnType<typeof openSession>;

export function openSession(nodeTool: NodeTool, launch: Launch, request: AttachRequest, taken: Set<Call>) {
  const projectRoot = realpathSync.native(request.projectRoot);
  const cwd = projectPath(projectRoot, launch.cwd);
  const { isWrapped, ...origin } = originOf(nodeTool, launch, cwd, request, taken);
  const pathOf = memoize((file: string) => projectPath(projectRoot, file));
  const naming: Naming = {
    nodeTool,
    projectRoot,
    config: {},
    isProbed: true,
    keepsTests: request.keepTests,
    isWrapped,
    pathOf,
  };
  const module = moduleOf(projectRoot, cwd);
  const check = checkKey(module.path, nodeTool.name, "coverage");
  /** c8 or nyc is measuring coverage, and will check it after the tool has ended. */
  const isMeasured = launch.added.some((name) => name === "NODE_V8_COVERAGE" || name === "NYC_CONFIG");
  const unhandled = new Map<string, EventOf<"unhandled">>();
  const seen = { files: 0, tests: 0, failures: 0, hasMatch: false, isClosed: false };
  let step: Emit | undefined;
  let end: EventOf<"end"> | undefined;
  let fatal: RawError | undefined;

  /** The step opens only with the first event, so that the console reader takes over if the reporter never attached. */
  const emit: Emit = (event) => {
    step ??= request.openStep({ tool: nodeTool.name, source: "probe", cwd, module, nameOf: namer(naming), ...origin });
    step(event);
  };
  const files = trackFiles(() => naming.config, addResult);

  function addResult(result: FileResult): void {
    const tests = emitFile(emit, result, naming);
    const { pattern } = naming.config;
    const wanted = pattern && new RegExp(pattern.source, pattern.flags.replace(/[gy]/g, ""));
    seen.files += 1;
    seen.tests += tests.length;
    seen.failures +=
      result.broken.length + tests.filter(({ state }) => state === "failed" || state === "invalid").length;
    seen.hasMatch ||= tests.some(({ names, state }) => state !== "skipped" || wanted?.test(names.join(" ")));
  }

  function add(event: Exclude<ProbeEvent, { type: "launch" | "exit" }>): void {
    if (event.type === "config") {
      naming.config = event;
      emit({ type: "configure", seed: event.seed, conditions: event.covers || isMeasured ? ["coverage"] : undefined });
    } else if (event.type === "plan") naming.planned = event.files;
    else if (event.type === "unhandled") unhandled.set(`${event.file} ${event.error.message}`, event);
    else if (event.type === "end") end = event;
    else if (event.type === "fatal") fatal = event.error;
    else if (event.type === "next") files.next(event);
    else files.add(event);
  }

  /** Returns whether the tool stopped at a failure, and whether any test was left unfinished. */
  function closeFiles(exit: EventOf<"exit"> | undefined, crashLine: string | undefined) {
    for (const file of files.open.values()) addResult(resultOf(file));
    const hasBailed = end !== undefined && seen.failures >= (naming.config.bail || Infinity);
    const unfinished = hasBailed ? [] : files.unfinished(end !== undefined);
    const errors = [...unhandled.values()];
    const crashes = errors.filter(({ error }) => unfinished.length > 0 && WORKER_DIED.test(error.message ?? ""));
    const exited = exit && !end ? { message: `process.exit(${exit.status}) was called`, stack: exit.stack } : undefined;
    for (const file of unfinished) emitUnfinished(emit, file, crashes[0]?.error ?? fatal ?? exited, crashLine);
    const counted = errors.filter((it) => !it.isIgnored && !crashes.includes(it));
    for (const { file, error } of counted) emitUnhandled(emit, file, error, naming, cwd);
    seen.failures += counted.length + unfinished.length;
    return { hasBailed, hasUnfinished: unfinished.length > 0 };
  }

  /** `crashLine` is what the process printed if it crashed before it could tell the probe. */
  function close(exit?: EventOf<"exit">, crashLine?: string): void {
    const printed = stripColors(exit?.printed ?? "");
    const hasFailed = Boolean(exit?.status);
    // The tool failed before printing anything of its own, as on a broken configuration.
    const failedEarly = (): boolean =>
      hasFailed && !printed.split("\n").some((it) => nodeTool.console.landmark.test(it));
    if (seen.isClosed || !(step || failedEarly())) return;
    seen.isClosed = true;
    const { hasBailed, hasUnfinished } = closeFiles(exit, crashLine);
    if ((naming.config.covers || isMeasured) && end) emit({ type: "add", run: { checks: [check] } });
    const isExplained = emitAfterTests(emit, printed, hasFailed, check) || seen.failures > 0;
    const hasPlan = Boolean(naming.planned?.length);
    const foundNone = seen.files === 0 && !hasPlan && NO_FILES.test(printed);
    if (foundNone && !hasFailed)
      emit({ type: "note", diagnostic: { code: "no_tests", message: "no test ran: no test file was found" } });
    if (hasFailed && !isExplained) {
      const none = noTests(
        nodeTool,
        `no test file was found by: ${[nodeTool.name, ...launch.argv.slice(1)].join(" ")}`,
      );
      const problem = foundNone ? none : thrownProblem(nodeTool, printed, projectRoot, cwd);
      if (problem) emit({ type: "problem", phase: "setup", problem });
    }
    // Vitest reports a normal end without any file when its global set-up throws.
    const isOver = end ? !end.wasInterrupted && (seen.files > 0 || !hasPlan) : foundNone;
    const early = isOver || hasUnfinished ? undefined : `${nodeTool.tool} ended before it had run its tests`;
    const cutShort = hasBailed ? `bail stopped the run at a failure; ${nodeTool.noBail} lets it go on` : early;
    emit({ type: "close", status: exit?.status, cutShort });
  }

  /** The tools pass when a pattern matches nothing, so report that as a failure. Returns whether it did. */
  function refuseEmptyPattern(): boolean {
    const { pattern, allowsNoTests, isFiltered } = naming.config;
    if (isFiltered && seen.tests + seen.failures === 0)
      emit({ type: "note", diagnostic: { code: "no_tests", message: "no test ran: the pattern matches none" } });
    if (!pattern || allowsNoTests || !end || seen.failures > 0 || (seen.files === 0 && naming.planned)) return false;
    const problem = noTests(nodeTool, `no test matches ${nodeTool.patternFlag} ${pattern.source}`);
    emit({ type: "problem", phase: "setup", problem });
    return true;
  }

  function addCoverage(printed: string): void {
    const reproduce = origin.call?.argv.some((word) => /(?:^|\/)(?:c8|nyc)$/.test(word)) ? undefined : request.given;
    for (const problem of naming.config.covers ? [] : missedThresholds(printed, check)) {
      if (reproduce) problem.overrides = { ...problem.overrides, reproduce };
      emit({ type: "problem", phase: "teardown", problem });
    }
  }

  function noteUnread(events: number): void {
    emit({
      type: "note",
      diagnostic: { code: "incomplete_log", message: `${plural(events, "event")} could not be read` },
    });
  }

  return { add, close, refuseEmptyPattern, noteUnread, isMeasured, addCoverage, hasMatch: () => seen.hasMatch };
}
