// The events in which probes, console readers and report readers say what a tool did. Only `steps/fold.ts` decides what
// they mean.
import type { Command } from "./command.js";
import type { KnownDiagnostic } from "./diagnostics.js";
import type { Assertion, Exception, FailureKind, Location, Module, TestRef, TestResult, TestState } from "./report.js";
import type { Failure, Run } from "./run.js";
import type { Call } from "./script.js";

/** Begins a step, and gives the function that takes its events. */
export type OpenStep = (opening: Opening) => Emit;

export type Emit = (event: Event) => void;

/** What is known of a step as it begins. A `configure` event may add to it. */
export interface Opening {
  /** The name of a runner, or of a compiler or linter. */
  tool: string;
  /** A probe runs inside the tool, or reads its machine format. If both sources saw a step, the probe wins. */
  source: "probe" | "console";
  /** The `sourceReportFormat` of its findings. By default `TOOL-events` or `console-log`. */
  format?: string;
  /** Absolute, or relative to the project. By default, the folder of the step's call, or else the project's. */
  cwd?: string;
  /** The call in the user's script that started the step. By default, the runner's next call in that folder. */
  call?: Call;
  /** The command that `Project.command` narrows to single tests. By default, the step's call if that is exact. */
  command?: Command;
  /** The module of the step's nodes, unless they name another. By default, the project's folder. */
  module?: Module;
  /** The options that can change a test's outcome, such as `-race`, `features=tls` or `coverage`. */
  conditions?: string[];
  seed?: number;
  /** The tool may run a test more than once, as with `-count`. The test then counts once, and fails if it ever did. */
  repeats?: boolean;
  /** The runner itself reads the files that `--reports` names, so the core does not. */
  readsReports?: boolean;
  /** Why the step's failed tests cannot be run again. */
  noRetry?: string;
  /**
   * Names a node for the report. It is called after the run, only for nodes that are kept, with the step's folder. By
   * default the last name of the path is the test's, and the others joined by ` > ` are its class.
   */
  nameOf?(node: Node, cwd: string): Names;
}

/** A test, or what holds tests. Nodes with equal paths are the same node, so a path must be unique in its step. */
export interface Node {
  kind: "file" | "group" | "test";
  /** The outermost name first. A node's path begins with the path of the node that holds it. */
  path: string[];
  /** Where it is declared: absolute, or as the tool prints it. */
  file?: string;
  line?: number;
}

/** Fingerprints and IDs are made from these names. Saved baselines hold those, so a runner's names must not change. */
export type Names = Partial<Pick<TestRef, "file" | "line" | "key" | "keyPrefix" | "selector">> &
  Pick<TestRef, "testClass" | "name"> &
  Pick<TestResult, "occurrence" | "row" | "tags" | "describe"> &
  Pick<Failure, "identity" | "junitNames" | "arguments"> & {
    module?: Module;
    /**
     * The words of the finding's ID, between the module and the kind of failure. By default, the class and the name.
     */
    idWords?: string[];
  };

export type Phase = "build" | "load" | "setup" | "call" | "teardown";

/** One error that a tool reported. */
export interface Problem {
  /** By default `failure` for an assertion, `compile` while building, and otherwise `error`. */
  kind?: FailureKind;
  /** The exception's class, or a linter's rule. */
  type?: string;
  message: string;
  /** The innermost error that it wraps, as `Type: message`. */
  rootCause?: string;
  assertion?: Assertion;
  /**
   * The innermost first. The failure's location is the first of these that is in the project, or else the node's own.
   */
  positions?: { path: string; line: number; column?: number }[];
  /** Replaces `positions`, if the runner has already found the file in the project. */
  location?: Location;
  /** Lines that the summary shows unchanged: a diff, a diagram, a compiler's `help:`. */
  evidence?: string[];
  /** All that the tool printed about the problem. */
  trace?: string;
  /** What the test printed, in addition to its `output` events. */
  output?: string;
  exceptions?: Exception[];
  /** A subtest or a clean-up. A node gets one finding for each part, and a part's further problems are only counted. */
  part?: string;
  /** The tests that never ran because of this problem. Each must still end, as `invalid`. */
  takesDown?: Node[];
  /** Replaces fields of the failure, where the runner knows better or an ID must stay as it was released. */
  overrides?: Partial<Failure>;
  /**
   * Like `overrides`, for fields that depend on the step's folder. It is called after the run, for a node's problem.
   */
  overridesFor?(cwd: string): Partial<Failure>;
}

export type Event =
  | ({ type: "configure" } & Partial<Omit<Opening, "tool" | "source">>)
  /** How many tests the tool means to run, and the flag that lets it go on after a failure. */
  | { type: "plan"; tests: number; advice?: string }
  /** A node that begins and never ends has crashed, or hangs. */
  | { type: "begin"; node: Node }
  /** The node is waiting for its turn, so it did not crash or hang. Another `begin` resumes it. */
  | { type: "pause"; node: Node }
  /** One line of output. It is kept only for a node that fails or never ends. */
  | { type: "output"; node: Node; text: string }
  /** A test's problems count once it ends as `failed` or `flaky`, or never ends. Other problems count at once. */
  | { type: "problem"; node?: Node; phase: Phase; problem: Problem }
  /** A test may end without having begun. `flaky` also overrules an earlier end as `failed`. */
  | { type: "end"; node: Node; state: TestState; ms?: number; order?: number; logs?: string }
  /** Tests that the tool only counts, as in a summary line. */
  | { type: "count"; state: TestState; tests: number }
  /** Why a node never ended, or where it stood. Without a node, this is about every node that never ends. */
  | { type: "unfinished"; node?: Node; problem: Problem }
  | { type: "module"; module: Module }
  | { type: "note"; diagnostic: KnownDiagnostic }
  /** Facts beyond the tests, such as coverage. Lists are added to those that the fold makes. */
  | { type: "add"; run: Partial<Run> }
  /** A whole step, from a reader that builds its own run, as Maven's does. It also closes the step. */
  | { type: "result"; run: Run }
  /** The probe gave up, as on a full disk. The step is dropped, and a console reader may report it instead. */
  | { type: "withdraw" }
  /** The tool ended. A step that never closes was cut short. One that closes early says why in `cutShort`. */
  | { type: "close"; status?: number; cutShort?: string };

/** Reads one tool's console text, live or saved. */
export interface ConsoleReader {
  /** Matches a line that only this tool prints. The reader sees no line before that. The pattern must have no flags. */
  landmark: RegExp;
  /** Called at a landmark, which is the first line that the reader then gets. */
  open(context: ConsoleContext): LineReader;
}

export interface ConsoleContext {
  projectRoot: string;
  openStep: OpenStep;
  /** The calls of the script that printed this output. A saved log has none. */
  calls?: Call[];
  /** The last lines before the landmark that no reader claimed. Those that `take` accepts now count as claimed. */
  linesBefore(take?: (line: string) => boolean): string[];
}

export interface LineReader {
  /**
   * Takes a line without colours or a CI's prefix. No other reader sees a `claimed` line, so a tool that a test starts
   * does not become a step. `last` claims the line and ends the reader, and `done` ends it without claiming the line.
   */
  read(line: string): "claimed" | "other" | "last" | "done";
  /** Lines of a very long log were skipped, and tests may have ended in them. */
  onGap?(): void;
  /** Always called once: after `last` or `done`, or where the CI's step or the output ends. */
  end(): void;
}
