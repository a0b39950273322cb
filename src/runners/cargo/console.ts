// Reads cargo test and nextest among the lines of a script or a log.
import type { Command } from "../../model/command.js";
import type { ConsoleContext, ConsoleReader, LineReader } from "../../model/events.js";
import type { Call } from "../../model/script.js";
import { flagValues, hasFlag } from "../../shell/flags.js";
import { projectPath } from "../../system/files.js";
import { baseName } from "../../text/paths.js";
import { type CargoArguments, onlyLists, parseArguments } from "./arguments.js";
import { noteOn, STOPS_EARLY, whyCutShort } from "./ending.js";
import { START } from "./libtest.js";
import { packageFoldersIn, speaksOfFeatures, workspaceRootOf } from "./manifests.js";
import { type NextestRun, readNextest, STARTING, STATUS } from "./nextest.js";
import { HEADING, HINT, isAtWork, readCargoOutput } from "./output.js";
import { emitOutput, hasFailed, openCargoStep, workFolderOf } from "./step.js";
import { type Clues, cluesOf, suiteFinder } from "./suites.js";

const ECHO = /^(?:[+$] |Run |cd \S+ && |[A-Z_]\w*=\S* ){0,9}(?:\S*\/)?cargo (?:\+\S+ )?(?:-\S+ ){0,5}([a-z-]+)/;
/** All that a command takes over from a log, which is a stranger's text. */
const SAFE_FLAG = /(?<= )--(?:release|all-features|no-default-features|features[= ]["']?\w[\w,/-]*)(?=["']?(?: |$))/g;
const NOT_BUILT = /^error: (?:could not compile `|failed to run custom build command for |command `.* test --no-run )/;
const OF_TEST_BUILD = /\((?:.* )?test\b|test --no-run /;
const COMPILING = /^ {3}Compiling (\w[\w-]*) v\S+ \((?!https?:)/;
const LANDMARKS = [
  HEADING,
  HINT,
  START,
  STARTING,
  STATUS,
  NOT_BUILT,
  /^test result: \w+\. \d+ passed; /,
  /^---- .+ stdout ----$/,
];
const MOST_HELD = 2000;

export const cargoConsole: ConsoleReader = {
  landmark: new RegExp(`^(?:${LANDMARKS.map(({ source }) => source.replace(/^\^/, "")).join("|")})`),
  open: readConsole,
};

function readConsole(context: ConsoleContext): LineReader {
  const { projectRoot, openStep, calls } = context;
  let callsLeft = (calls ?? []).flatMap((call) => {
    const args = parseArguments(call);
    return args && !onlyLists(args) ? { call, args } : [];
  });
  const onlyTests =
    calls?.every((it) => baseName(it.argv[0] ?? "") !== "cargo" || parseArguments(it)) && callsLeft.length > 0;
  let reader = readCargoOutput();
  let nextest: NextestRun | undefined;
  let echo: { line: string; isTest: boolean } | undefined;
  let builtLast: string | undefined;
  let isBuildClaimed = false;
  /** Lines that are cargo's only if it goes on to say that something failed. */
  let doubtful = new Set<string>();

  function open(accepts: (args: CargoArguments) => boolean, isNextest: boolean, first?: Clues) {
    const at = callsLeft.findIndex(({ args }) => accepts(args));
    const call: Call | undefined = callsLeft[at]?.call;
    callsLeft = callsLeft.slice(at + 1);
    const logged = calls ? undefined : commandInLog(echo?.isTest ? echo.line : "", isNextest, projectRoot, first);
    const command = call ?? logged;
    const step = openCargoStep(
      openStep,
      { source: "console", call, command: logged, cwd: logged?.cwd },
      projectRoot,
      command,
    );
    return { step, findSuite: suiteFinder(projectRoot, call && workFolderOf(projectRoot, call), builtLast) };
  }

  function flush(): void {
    const { output, end } = reader;
    end();
    if (nextest) {
      const { step, findSuite } = open(
        (it) => it.isNextest && !hasFlag(it.cargo, "no-run"),
        true,
        nextest.firstClues(),
      );
      nextest.emit(step, findSuite);
    } else if (output.runs.some((it) => it.transcript.sessions.length > 0 || it.hint) || isBuildClaimed) {
      const [first] = output.runs;
      const { step, findSuite } = open(
        (it) => !first || (!it.isNextest && !hasFlag(it.cargo, "no-run")),
        false,
        first && cluesOf(first),
      );
      // The messages in a log have another machine's paths.
      const runs = output.runs.map((run) =>
        Object.assign(run, { suite: (calls && run.suite) || findSuite(cluesOf(run)) }),
      );
      const failed = isBuildClaimed || runs.some((it) => hasFailed(it) && !isAtWork(it));
      // The text does not say which features are on, so where any may be, a command keeps the script's packages.
      output.hasFeatures ||=
        failed && calls !== undefined && packageFoldersIn(workspaceRootOf(step.workFolder)).some(speaksOfFeatures);
      emitOutput(step, output, runs, { hasFailed: failed, mayBeStopped: true, keepTests: true });
      const diagnostic = failed ? undefined : noteOn(runs, []);
      if (diagnostic) step.emit({ type: "note", diagnostic });
      const mayHaveMore = failed && !output.isSummedUp && !(step.args && isOneTarget(step.args));
      step.emit({
        type: "close",
        status: Number(failed),
        cutShort: whyCutShort(runs, [], failed) ?? (mayHaveMore ? STOPS_EARLY : undefined),
      });
    }
    [reader, nextest, isBuildClaimed, doubtful] = [readCargoOutput(), undefined, false, new Set()];
  }

  /** Whether another start of cargo begins with this line. */
  function isFirstLine(line: string): boolean {
    const last = reader.output.runs.at(-1);
    if (isAtWork(last) && last?.failedWith === undefined) return false;
    const isStatus = /^(?: {3}Compiling | {4}Finished |error(?:\[E\d+\])?: (?!\d+ target|(?:doc)?test failed))/.test(
      line,
    );
    const isOver = last?.transcript.sessions.length !== 0 || last.hint !== undefined;
    return (
      ECHO.test(line) ||
      (isStatus && (last ? isOver : isBuildClaimed && line.startsWith("    Finished "))) ||
      (START.test(line) && isBuildClaimed)
    );
  }

  function read(line: string): "claimed" | "other" {
    if (nextest?.read(line) === "own") return "claimed";
    const isNextest = !isAtWork(reader.output.runs.at(-1)) && (STARTING.test(line) || STATUS.test(line));
    if (nextest || isNextest || isFirstLine(line)) flush();
    if (isNextest) {
      nextest = readNextest();
      nextest.read(line);
      return "claimed";
    }
    const subcommand = ECHO.exec(line)?.[1];
    if (subcommand && reader.output.runs.length === 0)
      echo = { line, isTest: ["test", "t", "nextest"].includes(subcommand) };
    builtLast = COMPILING.exec(line)?.[1] ?? builtLast;
    const kind = reader.read(line);
    const hasRun = reader.output.runs.length > 0;
    // The errors of any other cargo command are for the reader of compilers' complaints.
    const isOwnBuild =
      !hasRun &&
      NOT_BUILT.test(line) &&
      (echo?.isTest ?? (calls ? onlyTests || /--no-run /.test(line) : OF_TEST_BUILD.test(line)));
    if (isOwnBuild) doubtful = new Set(reader.output.buildErrors.lines().map(({ text }) => text));
    if (isOwnBuild || (hasRun && HINT.test(line))) context.linesBefore((it) => doubtful.has(it));
    isBuildClaimed ||= isOwnBuild;
    if (kind !== "unsure" || isOwnBuild) return "claimed";
    if (hasRun && doubtful.size < MOST_HELD) doubtful.add(line);
    return "other";
  }

  for (const line of context.linesBefore()) if (!cargoConsole.landmark.test(line)) read(line);
  return { read, end: flush };
}

function isOneTarget({ cargo }: CargoArguments): boolean {
  const targets = cargo.filter(({ name }) => ["lib", "doc", "bin", "test", "example", "bench"].includes(name));
  return (
    targets.length === 1 &&
    flagValues(cargo, "package").length <= 1 &&
    !hasFlag(cargo, "workspace", "all", "bins", "tests", "examples", "all-targets")
  );
}

function commandInLog(echo: string, isNextest: boolean, projectRoot: string, first: Clues | undefined): Command {
  const folder = first && suiteFinder(projectRoot, undefined)(first).folder;
  const flags = (echo.match(SAFE_FLAG) ?? []).map((flag) => flag.replace(/[= ]["']?/, "="));
  const cwd = projectPath(projectRoot, folder ? workspaceRootOf(folder) : projectRoot);
  const argv = ["cargo", ...(isNextest ? ["nextest", "run", "--workspace"] : ["test"]), ...flags];
  return { argv, cwd: cwd.startsWith(".") ? undefined : cwd };
}
