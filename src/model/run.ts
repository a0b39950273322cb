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

/** Something that went wrong, as it was read: whole and unredacted. Triage turns it into a `Finding`. */
export interface Failure extends Origin {
  scope: Scope;
  testClass: string;
  testName: string;
  /** The arguments of a parameterized test whose name does not show them, as its source code writes them. */
  arguments?: string;
  failureKind: FailureKind;
  failureType?: string;
  message: string;
  /** The message without the details that differ between failures of one cause, such as a call's arguments. */
  gist?: string;
  /** Set if the runner knows the compared values. Otherwise they are read from the message. */
  assertion?: Assertion;
  /** The innermost wrapped error. By default, the trace's last `Caused by`. */
  rootCause?: string;
  trace?: string;
  output?: string;
  location?: Location;
  /** The location as the tool printed it, if that is not a file of the project. */
  printedLocation?: Location;
  /** Lines as they were printed: a diff, a diagram, or the most relevant blocks of output that no reader knows. */
  evidence?: string[];
  /** The tests that a failed set-up kept from running, by class and name. */
  takesDown?: string[];
  /** Seeing this once proves a bug, as with a data race, so a passing retry does not make it flaky. */
  isNeverFlaky?: boolean;
  /** The command that makes it fail again, if one is known. */
  reproduce?: Command;
  /** The ID's words after the module. By default, the class, the name and the kind. */
  idWords?: string[];
  /** What sets it apart from other failures, without line numbers. By default, class and name, or a build's message. */
  identity?: string[];
  /**
   * The names that the tool's usual JUnit writers give the test, so that a baseline made with `--reports` matches it.
   */
  junitNames?: { className: string; name: string }[];
  /** For a failure of no single test, such as a set-up or a crash: the tests that must pass to prove it fixed. */
  ref?: TestRef;
  /** For a failure of a compiler or a check: the key in `Run.checks` that shows that the check ran. */
  check?: string;
  /** The step that it happened in. The same object as in `Run.steps`. */
  step?: Step;
  /** The same object as in `Run.tests`. A failure whose test is `flaky` is listed apart. */
  test?: TestResult;
  /** For a failure that belongs to no single test: it was seen passing on a retry. */
  flaky?: boolean;
  /** The test file of a failure that belongs to no single test. */
  file?: string;
  exceptions?: Exception[];
  causedBy?: Failure;
  /** A quality violation that is not known to have failed the build. */
  advisory?: boolean;
}

/** How a command ended. */
export interface Execution {
  /** 128 + the signal's number when a signal ended it; 124 after `--max-time`. */
  exitStatus: number;
  stoppedBy?: "max-time" | "interrupt";
}

/** A test that began and never ended. It counts as a hang if the run was stopped, and otherwise as a crash. */
export interface UnfinishedTest
  extends Pick<Failure, "trace" | "location" | "output" | "reproduce" | "idWords" | "junitNames"> {
  ref: TestRef;
  /** Why the process ended, such as "stack overflow". */
  reason?: string;
  /** Replaces fields of the failure, if this turns out to be a crash. */
  overrides?: Partial<Failure>;
}

/**
 * Whether the build did all that it was asked to. It is `unknown` if the evidence cannot tell, as with reports alone.
 * If a failure stopped the build, `reason` names the flag that lets it go on.
 */
export type End = { state: "finished" | "unknown" } | { state: "cut_short"; reason: string };

/** A failure as guessed from output that no reader knows. */
export interface Unread extends Pick<Failure, "rootCause" | "location" | "printedLocation"> {
  /** The part of the script that printed it. */
  part?: Part;
  /** The line that most likely gives the cause. Empty if there was no output. */
  cause: string;
  evidence: string[];
  /** More of the relevant blocks than `evidence` has. */
  output: string;
  /** The names of the CI's job and step, and the CI's own message about the failure. */
  job?: string;
  step?: string;
  message?: string;
  /** The CI marks this step as failed. Otherwise it is the best guess for the whole output. */
  isFailedStep?: true;
}

/** What happened in a build. It holds only evidence, and triage draws the verdict. */
export interface Run {
  runner: string;
  projectRoot: string;
  end: End;
  modules: Module[];
  /** The number of report files, or for a runner with events, of test sessions that ended. */
  reportCount: number;
  counts: TestCounts;
  durationUs: number;
  /** Always the failed and flaky tests, and with `keepTests` the others too. */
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
  /** The command to print instead, if that one would publish something. Without `command`, none is printed. */
  rerun?: { command?: Command };
  /** What the build's own log says. */
  loggedOutcome?: "passed" | "failed";
  /** Guesses for failures that nothing else explains, and for an unknown result. */
  unread?: Unread[];
  /** Relevant output that belongs to no step or finding, line by line as printed. */
  evidence?: string[];
  /** Why this command cannot be retried. */
  noRetry?: string;
  /** Every step ran, and the failed steps are the only reason that the command failed. */
  isAccountedFor?: boolean;
  /** The parts of the script that failed with no finding to say why. */
  unexplained?: Part[];
  /** Every failed test passed on a retry. */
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

/**
 * A shell reports a child that a signal killed with 128 and up. `timeout` and the shell's own errors use 124 to 127.
 */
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
