// What each test tool for Node adds to the code that they share, and how to find such a tool in a command.
import type { Command } from "../../model/command.js";
import type { ConsoleContext, LineReader } from "../../model/events.js";
import type { Flag, FlagTable } from "../../shell/flags.js";
import { baseName } from "../../text/paths.js";
import type { FileResult, RawError, RawTest } from "./probe-events.js";
import type { Selection } from "./selector.js";

export interface NodeTool {
  /** The runner's name. */
  name: string;
  tool: string;
  /** Its flags are Node's own, and no package installs it. */
  isNodeItself?: boolean;
  /** Where the tool's arguments begin, if these words start it. */
  argsAt(argv: string[]): number | undefined;
  /** The words that run all tests once, after the package manager's. */
  usualWords: string[];
  flags: FlagTable;
  /** Flags with which it runs no tests. */
  runsNone: string[];
  /** Subcommands that run none. */
  otherCommands?: string[];
  seedFlag?: string;
  patternFlag: string;
  noBail?: string;
  /** The arguments that run just the selection, given those of a command and the words before them. */
  select(selection: Selection, given: Flag[], start: string[]): string[];
  /** Makes such a command keep the order of its files. */
  inOrder?(command: Command, selection: Selection): Command;
  /** Finds the hook in which a test failed, for a tool that does not say. */
  failedHook?(test: RawTest, file: string): string | undefined;
  /** The names that the tool's usual JUnit writer gives a test or a group. Without `names`, those of the file. */
  junitNames(file: string, names: string[]): { className: string; name: string }[];
  console: PrintedReader;
}

/** Programs that run the command that follows them. */
const WRAPPER =
  /^(?:npx|pnpx|bunx|corepack|node|env|time|timeout|nice|xvfb-run|cross-env|dotenvx?|env-cmd|c8|nyc|tsx|ts-node|istanbul)(?:\.cmd|\.exe)?$/;
const MANAGER = /^(?:npm|pnpm|yarn|bun)(?:\.cmd|\.exe)?$/;

/** The index of the word that names a program, if the words before it only start it. */
export function programAt(argv: string[], program: RegExp): number | undefined {
  const at = argv.findIndex((word) => program.test(baseName(word)));
  const [first = "", second = ""] = argv;
  const isExecuted =
    /^(?:exec|x|dlx)$/.test(second) || (!baseName(first).startsWith("npm") && (at === 1 || WRAPPER.test(second)));
  const isStarted = MANAGER.test(baseName(first)) ? isExecuted : at === 0 || WRAPPER.test(baseName(first));
  return at >= 0 && isStarted ? at : undefined;
}

/** The words that start a tool, without c8's or nyc's coverage threshold, which a few tests never meet. */
export function withoutThresholds(start: string[]): string[] {
  const at = start.findIndex((word) => /^(?:c8|nyc)$/.test(baseName(word)));
  if (at < 0) return start;
  // nyc has to stay, since it may also load a compiler.
  if (start[at]?.endsWith("nyc")) {
    const rest = start.slice(at + 1).filter((word) => !word.startsWith("--check-coverage"));
    return [...start.slice(0, at + 1), "--check-coverage=false", ...rest];
  }
  const next = start.findIndex((word, index) => index > at && WRAPPER.test(baseName(word)));
  const rest = start.slice(next < 0 ? -1 : next);
  // Only a program of a package needs the `npx`.
  return rest[0] === "node" && start[0] === "npx" ? rest : [...start.slice(0, at), ...rest];
}

/** `argsAt` for a program whose arguments follow its name. */
export function argsAfter(program: RegExp): NodeTool["argsAt"] {
  return (argv) => {
    const at = programAt(argv, program);
    return at === undefined ? undefined : at + 1;
  };
}

export interface PrintedRun {
  /** The results so far of a file, by its printed path. The reader adds to them. */
  file(path: string, project?: string): FileResult;
  isKnownFile(path: string): boolean;
  unhandled: { file?: string; error: RawError }[];
  /** From the tool's summary. Without them the run was cut short. */
  counts?: { passed: number; failed: number; skipped: number };
  /** The summary says that something failed, which may be no test. */
  hasFailed?: boolean;
  /** Lines that may show a failure outside the tests, such as a coverage table. */
  after: string[];
  version?: string;
  /** Why it ran no test. */
  refusal?: string;
  /** The lines come from another tool that prints alike, such as Cypress, so this tool cannot rerun the tests. */
  isLookalike?: boolean;
}

export interface PrintedReader {
  landmark: RegExp;
  open(run: PrintedRun, context: ConsoleContext): LineReader;
}
