import type { Command } from "./command.js";
import type { ConsoleReader, OpenStep } from "./events.js";
import type { Finding, Module, TestRef } from "./report.js";
import type { Execution, Run } from "./run.js";
import type { Call } from "./script.js";

// A runner knows its tool's words. The core decides what to run, starts every process, and says what it means.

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
  /** In place of `console`, for a build tool whose `leftovers` read its log together with its reports. */
  buildLog?: BuildLog;
  /** Only reads files. `given` is a command of this tool, which may point to another build file. */
  open(projectRoot: string, given?: Command): Project;
}

/** Each may match anywhere in a line, since a prefix may stand first. */
export interface BuildLog {
  /** Lines that only this tool prints. From one on, all lines are its own. */
  landmark: RegExp;
  /** Lines after which the build has nothing more to say. */
  end: RegExp;
  /** Lines in which it says that it failed. */
  failure: RegExp;
}

export interface Wording {
  /** As the tool's users write it. */
  tool: string;
  /** What a project is known by, such as `go.mod`. */
  buildFile?: string;
  /** What `parseSelector` takes, by example. */
  selector?: string;
  /** Starts of options that name a cache folder, which the tool does without on another machine. */
  cacheOptions?: string[];
  /** Its evidence is report files, so summaries count those and not tests. */
  countsReports?: true;
  /** Where a contract fixes the words of the Markdown summary. */
  markdown?: { title: string; nothingFound?: string; preserved?: string };
}

/** What to run. Without `module` and `tests` it is all that `given` runs, or else the project's usual tests. */
export interface Target {
  /** A module's path. */
  module?: string;
  /** All of one batch. */
  tests?: TestRef[];
  /** In the order given, one after the other, in one process. */
  inOrder?: boolean;
  /** On as many workers as the user's command has, where a selection would otherwise run without them. */
  parallel?: boolean;
  seed?: number;
  /** Without the shuffling that the user asked for, where that also seeds the tests' random numbers. */
  unseeded?: boolean;
}

export interface Project {
  /** Left out where only a run tells them. */
  modules?: Module[];
  /** A command to print or run. It keeps what `given` says about how to build, and publishes nothing. */
  command(target: Target, given?: Command): Command;
  /** A command that runs a finding's test after all that ran before it. By default, `given` with the same seed. */
  suiteCommand?(finding: Finding, given: Command | undefined, seed: number | undefined): Command;
  /** A test as a user or an agent names it. Throws on whatever could be an option, or lie outside the project. */
  parseSelector?(text: string): TestRef;
  /** Equal for tests that one command can select, and that share a process. By default all do. */
  batchOf?(test: TestRef): string;
  /** What the tool has no way to do, each with the reason to tell the user. */
  cannot?: { select?: string; order?: string; seed?: string };
  /** It obeys `request.retries` itself. Otherwise the core does. */
  handles?: { retries?: boolean };
  /** What `why` reads, for a tool that leaves anything behind. */
  leftovers?(request: ReadRequest): Reading;
  /** The absolute paths of the reports that `leftovers` would read now. */
  reportFiles?(reportGlobs: string[]): Promise<string[]>;
  /** What another revision of this project needs, to be built in the scratch folder `copyRoot`. */
  copyNeeds?(copyRoot: string, given: Command, test?: TestRef): CopyNeeds;
}

/** Paths are relative to the project. */
export interface CopyNeeds {
  /** The absolute path of the Python environment that the test ran in, if its command may not name it. */
  virtualEnv?: string;
  /** What the tool needs and Git ignores, besides node_modules and virtual environments. It is kept between revisions. */
  copied?: string[];
  /** Build products to remove between revisions, since the tool would trust stale ones. */
  products?: string[];
  /** Makes the code under test the copy's. */
  env?: Record<string, string>;
}

export interface ReadRequest {
  projectRoot: string;
  reportGlobs: string[];
  /** Keep passing and skipped tests too, rather than only count them. */
  keepTests: boolean;
  /** Which report files are this build's, where its log need not tell. */
  isFresh?(path: string): boolean;
}

export interface ObserveRequest extends ReadRequest {
  /** What the command was made for, if the core made it with this runner. It may be selected more exactly than words can. */
  target?: Target;
  /** No cached result may stand in for a run. */
  fresh: boolean;
  /** How often to run a failed test again. */
  retries: number;
  /** Keep each test's log, where the tool does so only on request. */
  captureLogs: boolean;
  /** A private folder for this run, which the core removes. */
  scratch(): string;
  /** A tip or warning for the person at the terminal. */
  onNotice(text: string): void;
}

export interface AttachRequest extends ObserveRequest {
  /** The command before any probe was attached. */
  given: Command;
  /** The programs that it starts, as far as its scripts can be read. */
  calls: Call[];
  openStep: OpenStep;
}

/** Receives a line of a command's output, without colour codes. */
export type OnLine = (line: string, stream: "stdout" | "stderr") => void;

/** Runs a helper to its end. */
export type OutputOf = (command: Command, folder: string) => Promise<{ exitStatus: number; lines: string[] }>;

/** A probe on one run of a command. */
export interface Attachment {
  /** The command as it is started, with what attaches the runner. */
  command: Command;
  onLine?: OnLine;
  /** Takes the place of `onLine` where the output is not for people. Returns what they see of the line. */
  translate?(line: string, stream: "stdout" | "stderr"): string;
  /** stderr joins stdout, so that their lines keep their order. */
  oneStream?: boolean;
  /** A file that the tool appends lines to. The core creates and follows it, and drops a last line that is cut off. */
  events?: { path: string; onLine(line: string): void };
  /** Of a reader that emits only a `result`. */
  progress?(): Progress;
  /** Called at `--max-time`, while the processes still live. It gets a few seconds. */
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
  /** Lets most lines of a long log be passed over. */
  skimming?: Skimming;
  /** Whether those lines were this tool's. */
  knowsLog?(): boolean;
  /** `log.path` is empty unless the log is a file of the project. */
  finish(log?: { path: string }): Promise<Run>;
}

/** How a reader gets through a long log without seeing most of its lines. */
export interface Skimming {
  /** A line that holds one of these is read. A text is found fastest if its first character is rare. */
  cues: string[];
  /** So is a line that holds one of these. If it matches `turn`, a step may end there, and its last lines are read. */
  turnCues: string[];
  turn: RegExp;
  /** Whether the reader wants the next lines, whatever they hold. */
  isAttentive(): boolean;
  /** Some lines were passed over. */
  onGap(): void;
}
