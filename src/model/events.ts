// What tools report. Probes, console readers and report readers all speak these events, and `steps/fold.ts` alone
// says what they mean.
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
  /** A probe is inside the tool, or reads its machine format. Where both saw a step, the probe's account wins. */
  source: "probe" | "console";
  /** The `sourceReportFormat` of its findings. By default `TOOL-events` or `console-log`. */
  format?: string;
  /** Absolute, or relative to the project. By default that of the script's call of the tool, or else the project. */
  cwd?: string;
  /** The call of the user's script that started it. By default the next one in its folder that its runner claims. */
  call?: Call;
  /** What `Project.command` makes its tests' commands from. By default its call, if that is exact. */
  command?: Command;
  /** Of its nodes, unless they name another. By default the project's folder. */
  module?: Module;
  /** What it runs under that can decide a test, such as `-race`, `features=tls` or `coverage`. */
  conditions?: string[];
  seed?: number;
  /** It may run a test more than once, as with `-count`. The test then counts once, and fails if it ever did. */
  repeats?: boolean;
  /** It reads the files that `--reports` names, so the core does not. */
  readsReports?: boolean;
  /** Why running its failed tests again makes no sense. */
  noRetry?: string;
  /**
   * How reports name a node. It is called after the run, only for nodes that are kept, with the step's folder.
   * By default the last name of the path is the test's, and the others joined by ` > ` are its class.
   */
  nameOf?(node: Node, cwd: string): Names;
}

/** A test, or what holds tests. Nodes with equal paths are the same node, so a path must be unique in its step. */
export interface Node {
  kind: "file" | "group" | "test";
  /** From the outermost name in. The path of a node begins with that of the node which holds it. */
  path: string[];
  /** Where it is declared: absolute, or as the tool prints it. */
  file?: string;
  line?: number;
}

/** Saved baselines hold the fingerprints and IDs that come of these. What a released runner gives must not change. */
export type Names = Partial<Pick<TestRef, "file" | "line" | "key" | "keyPrefix" | "selector">> &
  Pick<TestRef, "testClass" | "name"> &
  Pick<TestResult, "occurrence" | "row" | "tags" | "describe"> &
  Pick<Failure, "identity" | "junitNames" | "arguments"> & {
    module?: Module;
    /** The words of its ID, between the module and the kind of failure. By default its class and name. */
    idWords?: string[];
  };

export type Phase = "build" | "load" | "setup" | "call" | "teardown";

/** One complaint of a tool. */
export interface Problem {
  /** By default `failure` for an assertion, `compile` while building, and otherwise `error`. */
  kind?: FailureKind;
  /** The exception's class, or a linter's rule. */
  type?: string;
  message: string;
  /** The innermost error that it wraps, as `Type: message`. */
  rootCause?: string;
  assertion?: Assertion;
  /** Nearest to the failure first. The first that is a file of the project is its place, or else the node's own. */
  positions?: { path: string; line: number; column?: number }[];
  /** In place of `positions`, from a tool that knows its sources better. */
  location?: Location;
  /** Lines that the summary shows as they are: a diff, a diagram, a compiler's `help:`. */
  evidence?: string[];
  /** All that the tool printed for it. */
  trace?: string;
  /** What the test printed. It adds to the `output` events. */
  output?: string;
  exceptions?: Exception[];
  /** A subtest or a clean-up. A node gets a finding for each part; further problems of one part are only counted. */
  part?: string;
  /** The tests that never ran for it. Each still ends, as `invalid`. */
  takesDown?: Node[];
  /** Takes the place of what the fold would say, where the tool knows better or a released ID must stay. */
  overrides?: Partial<Failure>;
  /** The same for a problem of a node, where that depends on the step's folder. It is called after the run. */
  overridesFor?(cwd: string): Partial<Failure>;
}

export type Event =
  | ({ type: "configure" } & Partial<Omit<Opening, "tool" | "source">>)
  /** How many tests it means to run, and the flag that lets it go on after a failure. */
  | { type: "plan"; tests: number; advice?: string }
  /** A node that begins and never ends has crashed, or hangs. */
  | { type: "begin"; node: Node }
  /** It waits for its turn, so it is not what crashed or hangs. Another `begin` resumes it. */
  | { type: "pause"; node: Node }
  /** One line. It is kept only for a node that fails or never ends. */
  | { type: "output"; node: Node; text: string }
  /** A test's problems count once it ends as `failed` or `flaky`, or never ends. All others count at once. */
  | { type: "problem"; node?: Node; phase: Phase; problem: Problem }
  /** A test may end without having begun. `flaky` also overrules an earlier end as `failed`. */
  | { type: "end"; node: Node; state: TestState; ms?: number; order?: number; logs?: string }
  /** Tests that the tool only counts, as in a summary line. */
  | { type: "count"; state: TestState; tests: number }
  /** Why a node that never ends did not, or where it stood. Without a node it is about all of them. */
  | { type: "lastWords"; node?: Node; problem: Problem }
  | { type: "module"; module: Module }
  | { type: "note"; diagnostic: KnownDiagnostic }
  /** What a tool knows beyond its tests. Lists add to those that the fold makes. */
  | { type: "add"; run: Partial<Run> }
  /** A whole step from a reader that draws its own conclusions, as Maven's does. It also closes the step. */
  | { type: "result"; run: Run }
  /** The probe stood aside, as on a full disk. The step is forgotten, and a console reader may tell of it instead. */
  | { type: "withdraw" }
  /** The tool came to an end. A step that never closes was cut short, and `cutShort` says why one that did was. */
  | { type: "close"; status?: number; cutShort?: string };

/** Reads one tool's console text, live or saved. */
export interface ConsoleReader {
  /** Matches a line that only this tool prints. The reader sees no line before one. It has no flags. */
  landmark: RegExp;
  /** Called at a landmark, which is then the first line that it reads. */
  open(context: ConsoleContext): LineReader;
}

export interface ConsoleContext {
  projectRoot: string;
  openStep: OpenStep;
  /** Those of the script that printed this. A saved log has none. */
  calls?: Call[];
  /** The last lines before the landmark that no reader claimed. Those that `take` accepts now count as claimed. */
  linesBefore(take?: (line: string) => boolean): string[];
}

export interface LineReader {
  /**
   * Takes a line without colours or a CI's prefix. No other reader sees one that is `claimed`, so a tool that a test
   * starts is no step. After `last`, which is claimed, or `done`, which is not, the reader is ended.
   */
  read(line: string): "claimed" | "other" | "last" | "done";
  /** Lines of a very long log were passed over, in which tests may have ended. For a reader that tracks those itself. */
  onGap?(): void;
  /** Always called once: after `last` or `done`, or where the CI's step or the output ends. */
  end(): void;
}
