import type { Command } from "../../model/command.js";
import type { Runner } from "../../model/runner.js";
import { nodeRunner } from "../../readers/node/runner.js";
import { projectOf, type Selection } from "../../readers/node/selector.js";
import { argsAfter, programAt } from "../../readers/node/tool.js";
import { type Flag, flagWords, hasFlag, withOptionalValues, withoutFlags } from "../../shell/flags.js";
import { quoteCommand } from "../../shell/posix.js";
import { jestConsole } from "./console.js";
import { failedHook } from "./hooks.js";

const words = (text: string): string[] => text.split(/\s+/);

const FLAGS = {
  values: words(`cacheDirectory changedSince collectCoverageFrom config coverageDirectory coverageProvider
    coverageThreshold env filter globals globalSetup globalTeardown haste maxConcurrency maxWorkers moduleNameMapper
    notifyMode openHandlesTimeout outputFile preset prettierPath resolver rootDir runner seed shard testEnvironment
    testEnvironmentOptions testFailureExitCode testNamePattern testResultsProcessor testRunner testSequencer testTimeout
    transform workerIdleMemoryLimit`),
  lists: words(`coveragePathIgnorePatterns coverageReporters ignoreProjects moduleDirectories moduleFileExtensions
    modulePathIgnorePatterns modulePaths projects reporters roots selectProjects setupFiles setupFilesAfterEnv
    snapshotSerializers testMatch testPathIgnorePatterns testPathPattern testPathPatterns testRegex
    transformIgnorePatterns unmockedModulePathPatterns watchPathIgnorePatterns`),
  letters: {
    b: "bail",
    c: "config",
    f: "onlyFailures",
    h: "help",
    i: "runInBand",
    o: "onlyChanged",
    t: "testNamePattern",
    v: "version",
    w: "maxWorkers",
  },
};
const CHOOSES_TESTS = words(`-- testNamePattern testPathPattern testPathPatterns runTestsByPath findRelatedTests
  onlyChanged onlyFailures changedSince changedFilesWithAncestor lastCommit shard`);
/** Toolkits that start Jest through its API, each with the flag that keeps it from watching. */
const TOOLKITS: Record<string, string[]> = {
  "react-scripts": ["--watchAll=false"],
  "react-app-rewired": ["--watchAll=false"],
  craco: ["--watchAll=false"],
  "kcd-scripts": ["--no-watch"],
  tsdx: [],
};
const TOOLKIT = new RegExp(`^(?:${Object.keys(TOOLKITS).join("|")})$`);
const SEQUENCER = "module.exports = class { sort(files) { return files } cacheResults() {} }";

/** Jest's parser lets a switch take the next word too, if that is `true`, `false` or a number. */
function takesValue({ value }: Flag, word: string): boolean {
  return value === undefined && /^(?:true|false|\d+)$/.test(word);
}

export const jest: Runner = nodeRunner({
  name: "jest",
  tool: "Jest",
  argsAt(argv) {
    const at = programAt(argv, TOOLKIT);
    return at !== undefined && argv[at + 1] === "test" ? at + 2 : argsAfter(/^jest(?:@[^/]*|\.js|\.cmd)?$/)(argv);
  },
  usualWords: ["jest"],
  flags: FLAGS,
  runsNone: ["listTests", "showConfig", "clearCache", "init", "help", "version"],
  seedFlag: "seed",
  patternFlag: "-t",
  noBail: "--bail=0",
  select,
  inOrder,
  failedHook,
  junitNames,
  console: jestConsole,
});

function select(selection: Selection, given: Flag[], start: string[]): string[] {
  const { files, hints, inOrder } = selection;
  const pattern = selection.pattern(" ");
  const project = projectOf(selection);
  const dropped = [
    ...(project ? ["selectProjects"] : []),
    ...(files.length > 1 ? ["bail"] : []),
    ...(inOrder ? ["maxWorkers"] : []),
    ...(inOrder && files.length > 1 ? ["testSequencer"] : []),
  ];
  const kept = withoutFlags(withOptionalValues(given, takesValue), "", ...CHOOSES_TESTS, ...dropped).filter(
    ({ name, value }) => !/^watch(?:-all)?$/.test(name) || value === "false",
  );
  const noWatch = Object.entries(TOOLKITS).find(([name]) => start.at(-2)?.endsWith(name))?.[1] ?? [];
  return [
    ...flagWords(kept),
    ...noWatch.filter((it) => !flagWords(kept).includes(it)),
    ...(files.length > 0 ? ["--runTestsByPath", ...files] : []),
    ...(pattern ? ["-t", pattern] : []),
    ...(project ? [`--selectProjects=${project}`] : []),
    ...(inOrder && !hasFlag(kept, "runInBand") ? ["--runInBand"] : []),
    // A few tests never meet a coverage threshold.
    ...(hints.some(({ covers }) => covers !== false) ? ["--coverage=false"] : []),
  ];
}

/**
 * Only a sequencer can set the order of files, and it must be a file: https://jestjs.io/docs/cli#--testsequencerpath
 * Windows has no `sh` for this, so there only the probe keeps the order.
 */
function inOrder(command: Command): Command {
  if (process.platform === "win32") return command;
  const jest = `${quoteCommand({ argv: command.argv })} --testSequencer="$order"`;
  const line = `order=$(mktemp); echo "${SEQUENCER}" >"$order"; ${jest}; status=$?; rm "$order"; exit $status`;
  return { ...command, argv: ["sh", "-c", line] };
}

/** jest-junit's defaults. */
function junitNames(file: string, names: string[]): { className: string; name: string }[] {
  if (names.length === 0) return [{ className: "Test suite failed to run", name: file }];
  const name = `${names.slice(0, -1).join(" ")} ${names.at(-1)}`;
  return [name, name.trim()].map((it) => ({ className: it, name: it }));
}
