import type { Command } from "./command.js";
import type { ConsoleReader, OpenStep } from "./events.js";
import type { Finding, Module, TestRef } from "./report.js";
import type { Execution, Run } from "./run.js";
import type { Call } from "./script.js";

// A runner knows its tool's commands and output. The core decides what to run, starts every process, and draws the
// verdict.

export interface Runner {
  /** `runner` and `tool` in the JSON report. */
  name: string;
  wording: Wording;
  /** Whether a bare `whyfail run` in this folder should run this tool. */
  isProject?(projectRoot: string): boolean;
  /** Whether the command itself starts this tool's tests. The core reads scripts, and asks about each of their calls. */
  claims(command: Command, projectRoot: string): boolean;
  /** Called for every command, so it must be cheap and harmless where the tool never starts. Runners may share one. */
  attach?(command: Command, request: AttachRequest): Attachment | undefined | Promise<Attachment | undefined>;
  /** Gives the same steps from the tool's console text. */
  console?: ConsoleReader;
  /** Replaces `console` for a build tool whose `readResults` reads its log together with its reports. */
  buildLog?: BuildLog;
  /** Only reads files. `given` is a command of this tool, which may point to another build file. */
  open(projectRoot: string, given?: Command): Project;
}

/** Each pattern may match anywhere in a line, since the line may have a prefix. */
export interface BuildLog {
  /** Lines that only this tool prints. From the first one on, all lines are the tool's. */
  landmark: RegExp;
  /** The last lines of a build. */
  end: RegExp;
  /** Lines that say that the build failed. */
  failure: RegExp;
}

export interface Wording {
  /** The tool's name, as its users write it. */
  tool: string;
  /** The file that marks a project, such as `go.mod`. */
  buildFile?: string;
  /** An example of what `parseSelector` takes. */
  selector?: string;
  /** Prefixes of options that name a cache folder. They are left out of a command that is published. */
  cacheOptions?: string[];
  /** The tool's evidence is report files, so summaries count reports and not tests. */
  countsReports?: true;
  /** Fixed wording for the Markdown summary, where programs depend on it. */
  markdown?: { title: string; nothingFound?: string; preserved?: string };
}

/** What to run. Without `module` and `tests` it is all that `given` runs, or else the project's usual tests. */
export interface Target {
  /** A module's path. */
  module?: string;
  /** The tests must all be of one batch. */
  tests?: TestRef[];
  /** Run the tests in the order given, one after the other, in one process. */
  inOrder?: boolean;
  /** Use as many workers as the user's command does, even if a selection would normally run without them. */
  parallel?: boolean;
  seed?: number;
  /** Without the shuffling that the user asked for, which may also seed the tests' random numbers. */
  unseeded?: boolean;
  /** Run each test once, even if the user's command repeats it. */
  once?: boolean;
}

export interface Project {
  /** Left out if the modules are known only after a run. */
  modules?: Module[];
  /** A command to print or run. It keeps what `given` says about how to build, and publishes nothing. */
  command(target: Target, given?: Command): Command;
  /** A command that runs a finding's test after all that ran before it. By default, `given` with the same seed. */
  suiteCommand?(finding: Finding, given: Command | undefined, seed: number | undefined): Command;
  /** `given` without the options that shuffle tests or choose them by name. Exclusions stay, since they may be for safety. */
  unfiltered?(given: Command): Command;
  /** The user's command ran this test without any workers that `inOrder` would take away. By default it may have. */
  isSerial?(test: TestRef): boolean;
  /** Parses a test's name from a user or an agent. Throws if it could be an option, or lie outside the project. */
  parseSelector?(text: string): TestRef;
  /** Equal for tests that one command can select, and that share a process. By default, all tests are one batch. */
  batchOf?(test: TestRef): string;
  /** What the tool has no way to do, each with the reason to tell the user. */
  cannot?: { select?: string; order?: string; seed?: string };
  /** The runner obeys `request.retries` itself. Otherwise the core does the retries. */
  handles?: { retries?: boolean };
  /** Reads the reports and log of an earlier build for `why`, if the tool leaves any. */
  readResults?(request: ReadRequest): Reading;
  /** The absolute paths of the reports that `readResults` would read now. */
  reportFiles?(reportGlobs: string[]): Promise<string[]>;
  /** What another revision of this project needs, to be built in the scratch folder `copyRoot`. */
  copyNeeds?(copyRoot: string, given: Command, test?: TestRef): CopyNeeds;
}

/** Paths are relative to the project. */
export interface CopyNeeds {
  /** The absolute path of the Python environment that the test ran in, if its command may not name it. */
  virtualEnv?: string;
  /**
   * Files that the tool needs and Git ignores, besides node_modules and virtual environments. Kept between revisions.
   */
  copied?: string[];
  /** Build products to remove between revisions, since the tool would trust stale ones. */
  products?: string[];
  /** Variables that make the tests load the copy's code, and not the user's. */
  env?: Record<string, string>;
}

export interface ReadRequest {
  projectRoot: string;
  reportGlobs: string[];
  /** Keep passing and skipped tests too, rather than only count them. */
  keepTests: boolean;
  /** Tells which report files this build wrote. Without it, the log must tell. */
  isFresh?(path: string): boolean;
}

export interface ObserveRequest extends ReadRequest {
  /** What the core made this command for, so that a probe can select tests more exactly than arguments can. */
  target?: Target;
  /** Do not let a cached result stand in for a run. */
  fresh: boolean;
  /** How often to run a failed test again. */
  retries: number;
  /** Keep each test's log, for a tool that does so only on request. */
  captureLogs: boolean;
  /** A private folder for this run, which the core removes. */
  scratch(): string;
  /** A tip or warning for the person at the terminal. */
  onNotice(text: string): void;
}

export interface AttachRequest extends ObserveRequest {
  /** The command before any probe was attached. */
  given: Command;
  /** The programs that the command starts, as far as its scripts can be read. */
  calls: Call[];
  openStep: OpenStep;
}

/** Receives a line of a command's output, without colour codes. */
export type OnLine = (line: string, stream: "stdout" | "stderr") => void;

/** Runs a helper to its end. */
export type OutputOf = (command: Command, folder: string) => Promise<{ exitStatus: number; lines: string[] }>;

/** A probe on one run of a command. */
export interface Attachment {
  /** The command to start, with the flags or variables that attach the probe. */
  command: Command;
  onLine?: OnLine;
  /** Replaces `onLine` if the output is in a machine format. Returns the text to show for the line. */
  translate?(line: string, stream: "stdout" | "stderr"): string;
  /** stderr joins stdout, so that their lines keep their order. */
  oneStream?: boolean;
  /** A file that the tool appends lines to. The core creates and follows it, and drops a last line that is cut off. */
  events?: { path: string; onLine(line: string): void };
  /** For a reader that emits only a `result`, so that the fold cannot count its tests. */
  progress?(): Progress;
  /** Called at `--max-time`, while the processes are still running. It gets a few seconds. */
  beforeStop?(pids: number[], outputOf: OutputOf): Promise<void>;
  /** Called once the command has ended, for the last events. */
  finish?(execution: Execution, outputOf: OutputOf): void | Promise<void>;
}

export interface Progress {
  module?: string;
  tests: number;
}

/** Reads what a build left behind. The lines of `--log` come first. */
export interface Reading {
  onLine?(line: string): void;
  /** Lets most lines of a long log be skipped. */
  skimming?: Skimming;
  /** Whether the log was from this tool. */
  knowsLog?(): boolean;
  /** `log.path` is empty unless the log is a file of the project. */
  finish(log?: { path: string }): Promise<Run>;
}

/** How a reader gets through a long log without seeing most of its lines. */
export interface Skimming {
  /** A line that holds one of these is read. A cue is found fastest if its first character is rare. */
  cues: string[];
  /** Such a line is read too. If it matches `turn`, a step may end there, so the lines before it are read as well. */
  turnCues: string[];
  turn: RegExp;
  /** Whether the reader needs the next lines, whatever they hold. */
  isAttentive(): boolean;
  /** Called when lines were skipped. */
  onGap(): void;
}
