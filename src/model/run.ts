import type { Command } from "./command.js";
import type { KnownDiagnostic } from "./diagnostics.js";
import type {
  Assertion,
  Coverage,
  Exception,
  FailureKind,
  Location,
  Module,
  Origin,
  Retry,
  Scope,
  Step,
  TestCounts,
  TestRef,
  TestResult,
} from "./report.js";
import type { Part } from "./script.js";

/** Something that went wrong, as a source saw it: whole and unredacted. */
export interface Failure extends Origin {
  scope: Scope;
  testClass: string;
  testName: string;
  /** Of a parameterized test whose name does not show them, as its source writes them. */
  arguments?: string;
  failureKind: FailureKind;
  failureType?: string;
  message: string;
  /** The message without the evidence that differs between failures of one cause, such as a call's arguments. */
  gist?: string;
  /** Where the source knows it; otherwise it is read from the message. */
  assertion?: Assertion;
  /** The innermost error that it wraps. By default the trace's last `Caused by`. */
  rootCause?: string;
  trace?: string;
  output?: string;
  location?: Location;
  /** The place as the tool printed it, where that is no file of the project. */
  printedLocation?: Location;
  /** Lines as they were printed: a diff, a diagram, or the telling blocks of output that no reader knows. */
  evidence?: string[];
  /** The tests that a failed set-up kept from running, by class and name. */
  takesDown?: string[];
  /** One sighting proves a bug, as of a data race, so no retry heals it. */
  isNeverFlaky?: boolean;
  /** The command that makes it fail again; none when that cannot be known. */
  reproduce?: Command;
  /** The ID's words after the module, where class, name and kind do not say it best. */
  idWords?: string[];
  /** What tells it from other failures, free of line numbers. By default: class and name, and for a build the message. */
  identity?: string[];
  /** What the tool's usual JUnit writers call it, so that a baseline made with `--reports` knows it. */
  junitNames?: { className: string; name: string }[];
  /** For a failure of no single test, as of a set-up or a crash: the tests that must pass to show it gone. */
  ref?: TestRef;
  /** For a failure of a compiler or a check: the key in `Run.checks` that shows that it ran. */
  check?: string;
  /** The step that it happened in. The same object as in `Run.steps`. */
  step?: Step;
  /** The same object as in `Run.tests`. A failure whose test is `flaky` is listed apart. */
  test?: TestResult;
  /** For a failure that belongs to no single test: it was seen passing on a retry. */
  flaky?: boolean;
  /** The test file of such a failure. */
  file?: string;
  exceptions?: Exception[];
  causedBy?: Failure;
  /** A quality violation that nothing shows to have failed the build. */
  advisory?: boolean;
}

/** How a command ended. */
export interface Execution {
  /** 128 + the signal's number when a signal ended it; 124 after `--max-time`. */
  exitStatus: number;
  stoppedBy?: "max-time" | "interrupt";
}

/** A test that began and never ended. Triage words it as a hang if the run was stopped, and otherwise as a crash. */
export interface UnfinishedTest
  extends Pick<Failure, "trace" | "location" | "output" | "reproduce" | "idWords" | "junitNames"> {
  ref: TestRef;
  /** The process's last words, such as "stack overflow". */
  reason?: string;
  /** For its crash. */
  overrides?: Partial<Failure>;
}

/**
 * Whether the build did all that it was asked to. `unknown` is for evidence that cannot tell, as reports alone.
 * Where a failure stopped it, `reason` names the flag that lets it go on.
 */
export type End = { state: "finished" | "unknown" } | { state: "cut_short"; reason: string };

/** What output that no reader knows says of a failure. */
export interface Unread extends Pick<Failure, "rootCause" | "location" | "printedLocation"> {
  /** The part of the script that printed it. */
  part?: Part;
  /** Its most telling line. Empty if there was no output. */
  cause: string;
  evidence: string[];
  /** More of the telling blocks than `evidence` has. */
  output: string;
  /** The names of the CI's job and step, and what the CI said of the failure. */
  job?: string;
  step?: string;
  words?: string;
  /** The CI marks this step as failed. Otherwise it is the best guess for the whole output. */
  isFailedStep?: true;
}

/** What happened in a build. It holds evidence; the verdict is drawn in triage. */
export interface Run {
  runner: string;
  projectRoot: string;
  end: End;
  modules: Module[];
  /** Report files, or for a runner with events, the test sessions that ended. */
  reportCount: number;
  counts: TestCounts;
  durationUs: number;
  /** Failed and flaky tests always; the others when `keepTests` asks. */
  tests: TestResult[];
  failures: Failure[];
  unfinished?: UnfinishedTest[];
  /** The compilers and checks that were seen to run, by `checkKey`. */
  checks?: string[];
  /** Each tool that was started, in order. */
  steps?: Step[];
  diagnostics: KnownDiagnostic[];
  /** Present when whyfail ran the build. */
  invocation?: Execution & { command: Command };
  /** What to print in place of that command, where it would publish something. Without `command`, print none. */
  rerun?: { command?: Command };
  /** What the build's own log says. */
  loggedOutcome?: "passed" | "failed";
  /** For failures that nothing else explains, and for a result that is unknown. */
  unread?: Unread[];
  /** Telling output that no step claims and no finding holds, line by line as printed. */
  evidence?: string[];
  /** Why a retry of this command makes no sense. */
  noRetry?: string;
  /** Every step ran, and those that failed are all that made the command fail. */
  isAccountedFor?: boolean;
  /** The parts of the script that failed with no finding to say why. */
  unexplained?: Part[];
  /** A retry saw each of those tests pass. */
  healed?: boolean;
  /** Secret values that the source came across, to be removed from all output. */
  secrets?: string[];
  seed?: number;
  retry?: Retry;
  hint?: string;
  coverage?: Coverage;
}

/** The command for a failure that has none of its own. */
export function wholeCommand({ rerun, invocation }: Run): Command | undefined {
  return (rerun ?? invocation)?.command;
}

/** A shell reports a child's death by signal from 128 up, and `timeout` and its own faults from 124. */
const FIRST_ABNORMAL_STATUS = 124;

export function abnormalEnd(exitStatus: number): string | undefined {
  return exitStatus < FIRST_ABNORMAL_STATUS
    ? undefined
    : `the command ended with status ${exitStatus}, as after a kill or a crash`;
}

export function isFlaky({ flaky, test }: Failure): boolean {
  return flaky === true || test?.state === "flaky";
}

/** Whether a failure fails the build. */
export function isReal(failure: Failure): boolean {
  return !failure.advisory && !isFlaky(failure);
}
