// One start of a tool, from the events of its probe.
import { realpathSync } from "node:fs";
import type { Emit } from "../../model/events.js";
import type { AttachRequest } from "../../model/runner.js";
import type { Call } from "../../model/script.js";
import { checkKey } from "../../model/tests.js";
import { projectPath } from "../../system/files.js";
import { plural, stripColors } from "../../text/clean.js";
import { memoize } from "../../text/memoize.js";
import { missedThresholds } from "./coverage.js";
import type { Dialect } from "./dialect.js";
import { moduleOf, type Naming, namer } from "./names.js";
import { resultOf, trackFiles, WORKER_DIED } from "./open-files.js";
import { emitAfterTests, NO_FILES, noTests, thrownProblem } from "./outside-tests.js";
import { originOf } from "./own-command.js";
import type { FileResult, Launch, ProbeEvent, RawError } from "./probe-events.js";
import { emitFile, emitUnhandled } from "./results.js";
import { emitUnfinished } from "./unfinished.js";

type EventOf<Type> = Extract<ProbeEvent, { type: Type }>;

export type Session = ReturnType<typeof openSession>;

export function openSession(dialect: Dialect, launch: Launch, request: AttachRequest, taken: Set<Call>) {
  const projectRoot = realpathSync.native(request.projectRoot);
  const cwd = projectPath(projectRoot, launch.cwd);
  const { isWrapped, ...origin } = originOf(dialect, launch, cwd, request, taken);
  const pathOf = memoize((file: string) => projectPath(projectRoot, file));
  const naming: Naming = {
    dialect,
    projectRoot,
    config: {},
    isProbed: true,
    keepsTests: request.keepTests,
    isWrapped,
    pathOf,
  };
  const module = moduleOf(projectRoot, cwd);
  const check = checkKey(module.path, dialect.name, "coverage");
  /** By c8 or nyc, which judge the coverage once the tool has ended. */
  const isMeasured = launch.added.some((name) => name === "NODE_V8_COVERAGE" || name === "NYC_CONFIG");
  const unhandled = new Map<string, EventOf<"unhandled">>();
  const seen = { files: 0, tests: 0, failures: 0, hasMatch: false, isClosed: false };
  let step: Emit | undefined;
  let end: EventOf<"end"> | undefined;
  let fatal: RawError | undefined;

  /** The step opens with the first event. Until then the reporter may not be attached, and the console has to tell. */
  const emit: Emit = (event) => {
    step ??= request.openStep({ tool: dialect.name, source: "probe", cwd, module, nameOf: namer(naming), ...origin });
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
  function closeFiles(exit: EventOf<"exit"> | undefined, lastWords: string | undefined) {
    for (const file of files.open.values()) addResult(resultOf(file));
    const hasBailed = end !== undefined && seen.failures >= (naming.config.bail || Infinity);
    const unfinished = hasBailed ? [] : files.unfinished(end !== undefined);
    const errors = [...unhandled.values()];
    const deaths = errors.filter(({ error }) => unfinished.length > 0 && WORKER_DIED.test(error.message ?? ""));
    const exited = exit && !end ? { message: `process.exit(${exit.status}) was called`, stack: exit.stack } : undefined;
    for (const file of unfinished) emitUnfinished(emit, file, deaths[0]?.error ?? fatal ?? exited, lastWords);
    const counted = errors.filter((it) => !it.isIgnored && !deaths.includes(it));
    for (const { file, error } of counted) emitUnhandled(emit, file, error, naming, cwd);
    seen.failures += counted.length + unfinished.length;
    return { hasBailed, hasUnfinished: unfinished.length > 0 };
  }

  /** `lastWords` are those of a process that could not tell the probe. */
  function close(exit?: EventOf<"exit">, lastWords?: string): void {
    const printed = stripColors(exit?.printed ?? "");
    const hasFailed = Boolean(exit?.status);
    // As on a broken configuration.
    const failedEarly = (): boolean =>
      hasFailed && !printed.split("\n").some((it) => dialect.console.landmark.test(it));
    if (seen.isClosed || !(step || failedEarly())) return;
    seen.isClosed = true;
    const { hasBailed, hasUnfinished } = closeFiles(exit, lastWords);
    if ((naming.config.covers || isMeasured) && end) emit({ type: "add", run: { checks: [check] } });
    const isExplained = emitAfterTests(emit, printed, hasFailed, check) || seen.failures > 0;
    const hasPlan = Boolean(naming.planned?.length);
    const foundNone = seen.files === 0 && !hasPlan && NO_FILES.test(printed);
    if (foundNone && !hasFailed)
      emit({ type: "note", diagnostic: { code: "no_tests", message: "no test ran: no test file was found" } });
    if (hasFailed && !isExplained) {
      const none = noTests(dialect, `no test file was found by: ${[dialect.name, ...launch.argv.slice(1)].join(" ")}`);
      const problem = foundNone ? none : thrownProblem(dialect, printed, projectRoot, cwd);
      if (problem) emit({ type: "problem", phase: "setup", problem });
    }
    // Vitest comes to an end without a file when its global set-up throws.
    const isOver = end ? !end.wasInterrupted && (seen.files > 0 || !hasPlan) : foundNone;
    const early = isOver || hasUnfinished ? undefined : `${dialect.tool} ended before it had run its tests`;
    const cutShort = hasBailed ? `bail stopped the run at a failure; ${dialect.noBail} lets it go on` : early;
    emit({ type: "close", status: exit?.status, cutShort });
  }

  /** The tools pass when a pattern matches nothing. Returns whether this one had to say so. */
  function refuseEmptyPattern(): boolean {
    const { pattern, allowsNoTests, isFiltered } = naming.config;
    if (isFiltered && seen.tests + seen.failures === 0)
      emit({ type: "note", diagnostic: { code: "no_tests", message: "no test ran: the pattern matches none" } });
    if (!pattern || allowsNoTests || !end || seen.failures > 0 || (seen.files === 0 && naming.planned)) return false;
    const problem = noTests(dialect, `no test matches ${dialect.patternFlag} ${pattern.source}`);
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
