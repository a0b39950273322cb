// Reads cargo test and nextest among the lines of a script or a log.

import type { ConsoleContext, ConsoleReader, LineReader } from "../../model/events.js";
import { echoOf } from "../../readers/console/echo.js";
import { baseName } from "../../text/paths.js";
import { startsWithAny } from "../../text/patterns.js";
import { parseArguments } from "./arguments.js";
import { type Preamble, trackInvocations } from "./invocations.js";
import { START } from "./libtest.js";
import { type NextestRun, readNextest, STARTING, STATUS } from "./nextest.js";
import { HEADING, HINT, isRunning, readCargoOutput } from "./output.js";
import { runningTestFinders } from "./running.js";

/** `+ RUST_LOG=1 cargo +nightly test` */
const ECHO = echoOf(/cargo (?:\+\S+ )?(?:-\S+ ){0,5}([a-z-]+)/);
/** `   Compiling shop v0.1.0 (/src/shop)` */
const COMPILING = /^ {3}Compiling (\w[\w-]*) v\S+ \((?!https?:)/;
/** Lines that a build prints and a suite does not. */
const BUILD_LINE = /^(?: {3}Compiling | {4}Finished |error(?:\[E\d+\])?: (?!\d+ target|(?:doc)?test failed))/;
const NOT_BUILT = /^error: (?:could not compile `|failed to run custom build command for |command `.* test --no-run )/;
/** ``could not compile `shop` (lib test)``, and the cargo that nextest starts. */
const TEST_BUILD = /\((?:.* )?test\b|test --no-run /;
/** For a log that begins in the middle of a suite. */
const MIDWAY = /^(?:test result: \w+\. \d+ passed; |---- .+ stdout ----$)/;
const LANDMARKS = [HEADING, HINT, START, STARTING, STATUS, NOT_BUILT, MIDWAY];
const MOST_HELD = 2000;

export const cargoConsole: ConsoleReader = {
  landmark: startsWithAny(LANDMARKS),
  open: readConsole,
};

function readConsole(context: ConsoleContext): LineReader {
  const preamble: Preamble = {};
  const invocations = trackInvocations(context, preamble);
  const cargoCalls = context.calls?.filter(({ argv }) => baseName(argv[0] ?? "") === "cargo");
  let reader = readCargoOutput();
  let nextest: NextestRun | undefined;
  let hasBuildFailed = false;
  /** Lines to claim for cargo only if it later reports a failure. */
  let tentative = new Set<string>();
  if (context.calls)
    runningTestFinders.set(context.calls, (outputOf) => invocations.findRunning(reader.output, outputOf));

  function flush(): void {
    const { output, end } = reader;
    end();
    if (nextest) invocations.addNextest(nextest);
    else if (hasBuildFailed || output.runs.some((it) => it.transcript.sessions.length > 0 || it.hint))
      invocations.addTest(output);
    [reader, nextest, hasBuildFailed, tentative] = [readCargoOutput(), undefined, false, new Set()];
  }

  /** Whether this line begins another cargo command. */
  function isFirstLine(line: string): boolean {
    const last = reader.output.runs.at(-1);
    if (isRunning(last) && last?.failedWith === undefined) return false;
    if (ECHO.test(line)) return true;
    if (!last) return hasBuildFailed && (line.startsWith("    Finished ") || START.test(line));
    if (START.test(line)) return !last.heading && invocations.hasOneSuite();
    // A suite with a `main` of its own may print anything.
    return BUILD_LINE.test(line) && (last.transcript.sessions.length > 0 || last.hint !== undefined);
  }

  /** Errors of other cargo commands, such as clippy, are left to the reader of compiler errors. */
  function isOfTestBuild(line: string): boolean {
    if (preamble.echo) return preamble.echo.isTest;
    return cargoCalls?.length ? cargoCalls.every(parseArguments) || line.includes("--no-run ") : TEST_BUILD.test(line);
  }

  function read(line: string): "claimed" | "other" {
    if (nextest?.read(line) === "own") return "claimed";
    const isNextest = !isRunning(reader.output.runs.at(-1)) && (STARTING.test(line) || STATUS.test(line));
    if (nextest || isNextest || isFirstLine(line)) flush();
    if (isNextest) {
      nextest = readNextest();
      nextest.read(line);
      return "claimed";
    }
    const kind = reader.read(line);
    if (reader.output.runs.length === 0) return readBuild(line) || kind === "message" ? "claimed" : "other";
    if (line.includes("to rerun pass ")) context.linesBefore((it) => tentative.has(it));
    if (kind !== "unsure") return "claimed";
    if (tentative.size < MOST_HELD) tentative.add(line);
    return "other";
  }

  /** Returns whether the line says that the tests failed to build. */
  function readBuild(line: string): boolean {
    const subcommand = ECHO.exec(line)?.[1];
    if (subcommand) preamble.echo = { line, isTest: ["test", "t", "nextest"].includes(subcommand) };
    preamble.builtLast = COMPILING.exec(line)?.[1] ?? preamble.builtLast;
    if (!NOT_BUILT.test(line) || !isOfTestBuild(line)) return false;
    const errors = new Set(reader.output.buildErrors.lines().map(({ text }) => text));
    context.linesBefore((it) => errors.has(it));
    hasBuildFailed = true;
    return true;
  }

  for (const line of context.linesBefore()) if (!cargoConsole.landmark.test(line)) read(line);
  return {
    read,
    end: flush,
    onGap() {
      // Results may be among the skipped lines, so they can no longer be counted.
      const session = reader.output.runs.at(-1)?.transcript.sessions.at(-1);
      if (session && !session.summary) Object.assign(session, { expected: undefined, pending: undefined });
    },
  };
}
