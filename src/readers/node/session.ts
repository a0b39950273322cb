// One start of a tool, from the events of its probe.
import { realpathSync } from "node:fs";
import type { Emit, Problem } from "../../model/events.js";
import type { AttachRequest } from "../../model/runner.js";
import { checkKey } from "../../model/tests.js";
import { projectPath } from "../../system/files.js";
import { firstLine, plural, stripColors } from "../../text/clean.js";
import { memoize } from "../../text/memoize.js";
import { isLibraryFile } from "../locate/locator.js";
import type { Dialect } from "./dialect.js";
import { groupNode, moduleOf, type Naming, namer, testNode } from "./names.js";
import { trackFiles, WORKER_DIED } from "./open-files.js";
import { emitAfterTests, NO_FILES, noTests, thrownProblem } from "./outside-tests.js";
import { originOf } from "./own-command.js";
import type { FileResult, Launch, ProbeEvent, RawError } from "./probe-events.js";
import { problemOf } from "./problem.js";
import { emitFile, emitUnhandled, idOf } from "./results.js";
import { isIn } from "./set-up.js";

type EventOf<Type> = Extract<ProbeEvent, { type: Type }>;

export type Session = ReturnType<typeof openSession>;

export function openSession(dialect: Dialect, launch: Launch, request: AttachRequest, taken: Set<unknown>) {
  const projectRoot = realpathSync.native(request.projectRoot);
  const cwd = projectPath(projectRoot, launch.cwd);
  const { isWrapped, ...origin } = originOf(dialect, launch, cwd, request, taken);
  const pathOf = memoize((file: string) => projectPath(projectRoot, file));
  const naming: Naming = { dialect, projectRoot, config: {}, isProbed: true, isWrapped, pathOf };
  const module = moduleOf(projectRoot, cwd);
  const unhandled: EventOf<"unhandled">[] = [];
  const seen = { files: 0, failures: 0, hasMatch: false, isClosed: false };
  let emit: Emit | undefined;
  let end: EventOf<"end"> | undefined;
  let fatal: RawError | undefined;

  /** Not before the reporter is attached: an old version is better read from the console. */
  const step = (): Emit => {
    emit ??= request.openStep({ tool: dialect.name, source: "probe", cwd, module, nameOf: namer(naming), ...origin });
    return emit;
  };
  const addResult = (result: FileResult): void => {
    const tests = emitFile(step(), result, naming);
    const { pattern } = naming.config;
    const wanted = pattern && new RegExp(pattern.source, pattern.flags.replace(/[gy]/g, ""));
    seen.files += 1;
    seen.failures += result.broken.length + tests.filter(({ state }) => /failed|invalid/.test(state)).length;
    seen.hasMatch ||= tests.some(({ names, state }) => state !== "skipped" || wanted?.test(names.join(" ")));
  };
  const files = trackFiles(() => naming.config, addResult);

  function add(event: ProbeEvent): void {
    if (event.type === "config") {
      naming.config = event;
      step()({ type: "configure", seed: event.seed, conditions: event.covers ? ["coverage"] : undefined });
    } else if (event.type === "plan") naming.planned = event.files;
    else if (event.type === "unhandled") unhandled.push(event);
    else if (event.type === "end") end = event;
    else if (event.type === "fatal") fatal = event.error;
    else if (event.type !== "exit" && event.type !== "launch") files.add(event);
  }

  /** `lastWords` are those of a process that could not tell the probe. */
  function close(exit?: EventOf<"exit">, lastWords?: string, isStopped = false): void {
    const printed = stripColors(exit?.printed ?? "");
    // Without a reporter the console has to tell, unless the tool failed before its tests, as on a broken configuration.
    if (
      seen.isClosed ||
      !(emit || (exit?.status && !printed.split("\n").some((it) => dialect.console.landmark.test(it))))
    )
      return;
    seen.isClosed = true;
    const { bail, covers, allowsNoTests } = naming.config;
    const open = [...files.open.values()];
    for (const { running, isTracked, isOver, death, ...result } of open) addResult(result);
    const hasBailed = end !== undefined && Boolean(bail) && seen.failures >= (bail ?? 0);
    const died = unhandled.find(({ error }) => WORKER_DIED.test(error.message ?? ""))?.error;
    const exited = exit && !end ? { message: `process.exit(${exit.status}) was called`, stack: exit.stack } : undefined;
    const unfinished =
      hasBailed && !isStopped
        ? []
        : open.filter((it) => !it.isOver && (it.isTracked || (!end && it.running.length > 0)));
    for (const file of unfinished) {
      const problem = lastWordsOf(file.death ?? died ?? fatal ?? exited, died, lastWords);
      const innermost = file.running.filter(({ names }) => !file.running.some((it) => isIn(names, it)));
      const twins = (names: string[]): number => file.tests.filter((it) => idOf(it) === idOf({ names })).length;
      const nodes = innermost.map((it) =>
        it.isGroup ? groupNode(file, it) : testNode(file, it, twins(it.names) && twins(it.names) + 1),
      );
      for (const node of nodes.length > 0 ? nodes : [groupNode(file, { names: [] })]) {
        step()({ type: "begin", node });
        if (problem) step()({ type: "lastWords", node, problem });
      }
    }
    const counted = unhandled.filter(
      (it) => !it.isIgnored && !(unfinished.length > 0 && WORKER_DIED.test(it.error.message ?? "")),
    );
    for (const { file, error } of new Map(counted.map((it) => [`${it.file} ${it.error.message}`, it])).values())
      emitUnhandled(step(), file, error, naming, cwd);

    const check = checkKey(module.path, dialect.name, "coverage");
    if (covers && end) step()({ type: "add", run: { checks: [check] } });
    const hasFailed = Boolean(exit?.status);
    const isExplained =
      emitAfterTests(step(), printed, hasFailed, check) || seen.failures + counted.length + unfinished.length > 0;
    const foundNone = seen.files === 0 && !naming.planned?.length && NO_FILES.test(printed);
    if (foundNone && !hasFailed)
      step()({ type: "note", diagnostic: { code: "no_tests", message: "no test ran: no test file was found" } });
    if (hasFailed && !isExplained) {
      const words = [dialect.name, ...launch.argv.slice(1)].join(" ");
      const problem =
        foundNone && !allowsNoTests
          ? noTests(dialect, `no test file was found by: ${words}`)
          : thrownProblem(dialect, printed, projectRoot, cwd);
      if (problem) step()({ type: "problem", phase: "setup", problem });
    }
    // Vitest comes to an end without a file when its global set-up throws.
    const isOver = end ? !end.wasInterrupted && (seen.files > 0 || !naming.planned?.length) : foundNone;
    const cutShort = hasBailed
      ? `bail stopped the run at a failure; ${dialect.noBail} lets it go on`
      : isOver || unfinished.length > 0
        ? undefined
        : `${dialect.tool} ended before it had run its tests`;
    step()({ type: "close", status: exit?.status, cutShort });
  }

  /** The tools pass when a pattern matches nothing. Returns how to say so, if this one did. */
  function missedPattern(): (() => void) | undefined {
    const { pattern, allowsNoTests } = naming.config;
    if (!pattern || allowsNoTests || !end || seen.failures > 0 || seen.files === 0) return undefined;
    const problem = noTests(dialect, `no test matches ${dialect.patternFlag} ${pattern.source}`);
    return () => step()({ type: "problem", phase: "setup", problem });
  }

  const noteUnread = (events: number): void =>
    step()({
      type: "note",
      diagnostic: { code: "incomplete_log", message: `${plural(events, "event")} could not be read` },
    });

  return { add, close, missedPattern, noteUnread, hasMatch: () => seen.hasMatch };
}

function lastWordsOf(error: RawError | undefined, died: RawError | undefined, printed?: string): Problem | undefined {
  const problem = error && problemOf({ name: "Error", ...error });
  const isPlaced = problem?.positions?.some(({ path }) => !isLibraryFile(path));
  // The tool's own exit is no reason.
  const isReason = problem && (isPlaced || !problem.message.startsWith("process.exit("));
  const said = isReason ? (error === died && problem.rootCause) || firstLine(problem.message) : undefined;
  const message = printed ?? said;
  return message ? { message, ...(isPlaced && { positions: problem?.positions, trace: problem?.trace }) } : undefined;
}
