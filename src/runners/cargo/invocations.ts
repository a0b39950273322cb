// Makes a step of each cargo command in a script's output or a log, and matches it to the script's call.
import { resolve } from "node:path";
import type { Command } from "../../model/command.js";
import type { ConsoleContext } from "../../model/events.js";
import type { OutputOf } from "../../model/runner.js";
import type { Call } from "../../model/script.js";
import { flagValues, hasFlag, onlyFlags } from "../../shell/flags.js";
import { projectPath } from "../../system/files.js";
import { type CargoArguments, onlyLists, parseArguments } from "./arguments.js";
import { noteOn, STOPS_EARLY, whyCutShort } from "./ending.js";
import { mentionsFeatures, packageFoldersIn, workspaceRootOf } from "./manifests.js";
import type { NextestRun } from "./nextest.js";
import { type CargoOutput, isRunning, isUnfinished } from "./output.js";
import { listRunning } from "./running.js";
import { emitOutput, hasFailed, openCargoStep, workFolderOf } from "./step.js";
import { type Clues, cluesOf, suiteFinder } from "./suites.js";

/** The only flags that are copied from a log into a command, since a log cannot be trusted. */
const SAFE_FLAG = /(?<= )--(?:release|all-features|no-default-features|features[= ]["']?\w[\w,/-]*)(?=["']?(?: |$))/g;

/** What was printed before the tests. */
export interface Preamble {
  /** The line in which make or a CI showed a command of cargo. */
  echo?: { line: string; isTest: boolean };
  /** The last of the project's own packages to be compiled. */
  builtLast?: string;
}

type CargoCall = { call: Call; args: CargoArguments };

const runsTests = ({ args }: CargoCall): boolean => !hasFlag(args.cargo, "no-run");
const runsLibtest = (it: CargoCall): boolean => runsTests(it) && !it.args.isNextest;

export function trackInvocations({ projectRoot, openStep, calls }: ConsoleContext, preamble: Preamble) {
  let left = (calls ?? []).flatMap((call) => {
    const args = parseArguments(call);
    return args && !onlyLists(args) ? { call, args } : [];
  });

  function open(own: CargoCall | undefined, isNextest: boolean, first: Clues | undefined, isSure = true) {
    if (own) left = left.slice(left.indexOf(own) + 1);
    const call = own && (isSure ? own.call : { ...own.call, isExact: false, within: [] });
    const logged = calls ? undefined : commandInLog(preamble, isNextest, projectRoot, first);
    const opening = { source: "console", call, command: logged, cwd: logged?.cwd } as const;
    const step = openCargoStep(openStep, opening, projectRoot, call ?? logged);
    return { step, findSuite: suiteFinder(projectRoot, call && workFolderOf(projectRoot, call), preamble.builtLast) };
  }

  return {
    /** Whether the next `cargo test` runs a single suite. */
    hasOneSuite: (): boolean => isOneTarget(left.find(runsLibtest)?.args),

    async findRunning({ runs }: CargoOutput, outputOf: OutputOf): Promise<void> {
      const call = left.find(runsLibtest)?.call;
      for (const run of runs.filter(isUnfinished)) {
        const executable = /\((.+)\)$/.exec(run.heading ?? "")?.[1];
        const folder = resolve(projectRoot, call?.cwd ?? ".");
        if (call?.isExact && executable)
          run.running = await listRunning(run, resolve(folder, executable), folder, call, outputOf);
      }
    },

    addNextest(nextest: NextestRun): void {
      const { step, findSuite } = open(
        left.find((it) => runsTests(it) && it.args.isNextest),
        true,
        nextest.firstClues(),
      );
      nextest.emit(step, findSuite);
    },

    /** Output without any suite means that the build failed. */
    addTest(output: CargoOutput): void {
      const [first] = output.runs;
      const failed = !first || output.runs.some((it) => hasFailed(it) && !isRunning(it));
      const [own, next] = first ? left.filter(runsLibtest) : left;
      // A quiet cargo prints nothing between two commands, so the failure may belong to either.
      const isSure = !failed || !next || Boolean(first?.heading ?? preamble.echo) || isOneTarget(own?.args) || !first;
      const { step, findSuite } = open(own, false, first && cluesOf(first), isSure);
      // The messages in a log have another machine's paths.
      const runs = output.runs.map((run) =>
        Object.assign(run, { suite: (calls && run.suite) || findSuite(cluesOf(run)) }),
      );
      // Plain text does not say which features are on. If any may be, a command must keep the script's packages.
      if (failed && calls)
        output.hasFeatures ||= packageFoldersIn(workspaceRootOf(step.workFolder)).some(mentionsFeatures);
      emitOutput(step, output, runs, { hasFailed: failed, mayBeStopped: true, keepTests: true });
      const diagnostic = failed ? undefined : noteOn(runs, []);
      if (diagnostic) step.emit({ type: "note", diagnostic });
      const mayHaveMore = failed && !output.isSummedUp && !isOneTarget(step.args);
      const cutShort = whyCutShort(runs, [], failed) ?? (mayHaveMore ? STOPS_EARLY : undefined);
      step.emit({ type: "close", status: Number(failed), cutShort });
    },
  };
}

function isOneTarget({ cargo = [] }: Partial<CargoArguments> = {}): boolean {
  return (
    onlyFlags(cargo, "lib", "doc", "bin", "test", "example", "bench").length === 1 &&
    flagValues(cargo, "package").length <= 1 &&
    !hasFlag(cargo, "workspace", "all", "bins", "tests", "examples", "all-targets")
  );
}

function commandInLog({ echo }: Preamble, isNextest: boolean, projectRoot: string, first: Clues | undefined): Command {
  const folder = first && suiteFinder(projectRoot, undefined)(first).folder;
  const flags = ((echo?.isTest && echo.line.match(SAFE_FLAG)) || []).map((flag) => flag.replace(/[= ]["']?/, "="));
  const cwd = projectPath(projectRoot, folder ? workspaceRootOf(folder) : projectRoot);
  const argv = ["cargo", ...(isNextest ? ["nextest", "run", "--workspace"] : ["test"]), ...flags];
  return { argv, cwd: cwd.startsWith(".") ? undefined : cwd };
}
