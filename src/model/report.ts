import type { CiSummary, Machine } from "./ci-run.js";
import type { Command } from "./command.js";
import type { Diagnosis } from "./diagnosis.js";
import type { Diagnostic } from "./diagnostics.js";
import type { PrContext, ProviderContext } from "./provider.js";
import type { Wrapper } from "./script.js";

/** `unknown` means no findings, but no proof of a pass either. */
export type Result = "passed" | "failed" | "unknown";

export type FailureKind =
  | "failure"
  | "error"
  | "violation"
  | "bug"
  | "rule"
  | "threshold"
  | "compile"
  | "crash"
  | "timeout"
  | "dependency"
  | "build";

export type ErrorType = "assertion" | "timeout" | "protocol_error" | "crash" | "build" | "rule";

export interface Location {
  file: string;
  line: number;
  column?: number;
}

/** The two sides, in the order that the framework prints them. */
export interface Assertion {
  left: string;
  right: string;
  expr?: string;
}

export interface Module {
  name: string;
  path: string;
  pom?: string;
  /** For annotations that have no better place. Not in the JSON. */
  buildFile?: string;
  state?: "passed" | "failed" | "skipped";
}

/** The fields that a `Failure` and a `Finding` share: where the failure was read, and what it belongs to. */
export interface Origin {
  module: string;
  modulePath: string;
  /** Empty if the evidence is not a file of the project. */
  reportPath: string;
  reportKind: string;
  sourceReportFormat: string;
  /** These two keys come from prmaven. Only the formats read them. */
  mavenPlugin?: string;
  mavenPhase?: string;
  confidence: "high" | "medium" | "low";
  confidenceReasons: string[];
}

export interface Finding extends Origin {
  id: string;
  fingerprint: string;
  /** The tool of the finding's step. */
  tool?: string;
  /** The fingerprints that this finding would have if read from a JUnit file, where those differ. */
  aliases?: string[];
  /** The suite in a `--reports` file, if that is not the class. Two suites may have tests of the same name. */
  suite?: string;
  /** If a report has several tests of this name, which of them this is, counting from 1. */
  occurrence?: number;
  testClass: string;
  testName: string;
  /** The arguments of a parameterized test whose name does not show them. */
  arguments?: string;
  failureKind: FailureKind;
  failureType?: string;
  message?: string;
  rootCause?: string;
  location?: Location;
  /** The location as the tool printed it, if that is not a file of the project. */
  printedLocation?: Location;
  /** Lines as they were printed: a diff, a diagram, or the most relevant blocks of output that no reader knows. */
  evidence?: string[];
  /** The first few of the tests that a failed set-up kept from running. */
  takesDown?: string[];
  assertion?: Assertion;
  errorType: ErrorType;
  errorCategory?: string;
  reproduceCommand: string;
  /** `reproduceCommand` quoted for sh, when that is quoted for another shell. */
  shCommand?: string;
  /** Matched `--filter-out`. */
  filtered?: true;
  baseline?: "new" | "existing";
  jobs?: string[];
  /** The traits that those jobs share, and that the other jobs of their matrix lack. */
  onlyOn?: string[];
  /** A runner, the network or a quota failed, and not the code. */
  infrastructure?: true;
  prContext?: PrContext;
  /** From `--diagnose`. */
  diagnosis?: Diagnosis;
  /** Not in the JSON, and not part of the stable interface. */
  detail: FindingDetail;
}

/** What failed: one test, the set-up or clean-up of a whole class or module of tests, or neither. */
export type Scope = "test" | "class" | "build";

export interface FindingDetail {
  scope: Scope;
  /** Equal for findings with one root cause. */
  cause: string;
  /** This finding is only a consequence of another one with the same cause. */
  followOn?: boolean;
  message: string;
  assertion?: Assertion;
  /** `reproduceCommand`, before it was quoted. */
  command?: Command;
  /** The whole diff, if `Finding.evidence` was cut down to the change. */
  evidence?: string[];
  trace?: string;
  output?: string;
  test?: TestResult;
  ref?: TestRef;
  check?: string;
  /** The index of the finding's step in `Report.steps`. */
  step?: number;
  /** The test file of a failure that belongs to no single test. */
  file?: string;
  exceptions?: Exception[];
  source?: SourceLine[];
  /** The machines that the finding's CI jobs ran on. */
  machines?: Machine[];
}

export interface SourceLine {
  line: number;
  text: string;
}

/** One failure of a test, from a runner that reports them as data rather than as a printed trace. */
export interface Exception {
  kind: string;
  /** The exception's class, for classification. */
  type?: string;
  message: string;
  assertion?: Partial<Assertion>;
  frames: Frame[];
}

export interface Frame {
  module?: string;
  function?: string;
  arity?: number;
  file?: string;
  line?: number;
  app?: string;
  /** Belongs to the test framework. */
  internal?: boolean;
}

/** `listed` is a test that `--list` found and that would run. */
export type TestState = "passed" | "failed" | "skipped" | "excluded" | "invalid" | "flaky" | "listed";

/** What selects a test again. Without a `name` it is a whole class, and without a class a whole file. */
export interface TestRef {
  modulePath: string;
  testClass: string;
  name: string;
  file?: string;
  line?: number;
  key?: string;
  /** For a group of tests that is not a class or a file: the start of its tests' keys. */
  keyPrefix?: string;
  /** How the runner selects the test, in its own format. Not in the JSON. */
  selector?: string[];
}

/** Where in a set of report files a test was listed. */
export interface Place {
  reportPath: string;
  suite?: string;
}

export interface TestResult extends TestRef {
  /** Identifies the test across runs, whether it passes or fails. Not in the JSON, and nor are the next three. */
  key: string;
  /** A test that ran later in the same batch has a higher number. */
  order?: number;
  /** For a test from report files: each file that lists it. */
  places?: Place[];
  occurrence?: number;
  /** For a table's row whose name is only a number: a hash of its values, and the number of rows. */
  row?: { print?: string; of: number };
  state: TestState;
  durationUs: number;
  tags?: Record<string, unknown>;
  /** The `describe` block that holds it. */
  describe?: string;
  logs?: string;
  findingId?: string;
}

export interface TestCounts {
  total: number;
  passed: number;
  failed: number;
  skipped: number;
  flaky: number;
  /** How many of `skipped` a filter left out. Absent if none. */
  excluded?: number;
  /** How many of `failed` never ran because their set-up failed. Absent if none. */
  invalid?: number;
}

export interface Group {
  cause: string;
  count: number;
  findingIds: string[];
}

export interface Coverage {
  percentage: number;
  totalLines: number;
  coveredLines: number;
  threshold?: number;
  thresholdMet?: boolean;
  modules: { module: string; file: string; percentage: number; coveredLines: number; uncoveredLines: number[] }[];
}

export type Retry = { ran: true; passes: number; retried: number; confirmed: number; flaky: number } | SkippedRetry;

export interface SkippedRetry {
  ran: false;
  reason: string;
}

export interface Omitted {
  findings: number;
  modules: number;
  flaky: number;
  groups: number;
  diagnostics: number;
  tests?: number;
}

/** One tool, started once. */
export interface Step {
  tool: string;
  /** Relative to the project. */
  cwd: string;
  result: Result;
  /**
   * The options that can change a test's outcome, such as `-race`, `coverage` or `CI`. A fix must pass with the same.
   */
  conditions?: string[];
  /** Not in the JSON, and not part of the stable interface. */
  detail?: StepDetail;
}

export interface StepDetail {
  /** A command that starts this step and little else. Commands for single tests are made from it. */
  command?: Command;
  /** The start of a shell line that builds what the script builds before this step, such as `npm run build && `. */
  preparation?: string;
  /** The scripts that pass arguments on to this step, outermost first. They do the preparation themselves. */
  wrappers?: Wrapper[];
  /** The step cannot be started by itself, as in a container, so its tests get the whole command. */
  isEnclosed?: boolean;
  isCutShort?: boolean;
  seed?: number;
  /** Why the step's failed tests cannot be run again. */
  noRetry?: string;
}

/** What we conclude about a build. */
export interface Report {
  schemaVersion: 1;
  /** More runners may be added in later releases. */
  runner: string;
  projectRoot: string;
  result: Result;
  run?: { command: string; exitStatus: number; seed?: number };
  /** Why the build did not get through all that it was asked to do. */
  cutShort?: string;
  summary: { moduleCount: number; reportCount: number; findingCount: number; tests: TestCounts };
  steps?: Step[];
  modules: Module[];
  findings: Finding[];
  flaky: Finding[];
  groups: Group[];
  diagnostics: Diagnostic[];
  /** Relevant output that belongs to no step or finding, line by line as printed. */
  evidence?: string[];
  tests?: TestResult[];
  coverage?: Coverage;
  baseline?: { new: number; existing: number; fixed: number };
  omitted?: Omitted;
  providerContext?: ProviderContext;
  ci?: CiSummary;
  /** Not in the JSON, and not part of the stable interface. */
  detail: ReportDetail;
}

export interface ReportDetail {
  /** Every test that the run kept, in order of file, line and name. */
  tests: TestResult[];
  durationUs: number;
  /** `run.command`, before it was quoted. */
  command?: Command;
  checks?: string[];
  /** How this build falls short of the baseline's, when nothing else shows whether it ran to its end. */
  shortOfBaseline?: string;
  retry?: Retry;
  hint?: string;
  /** The findings before any were left out, so that totals stay true. */
  all?: Finding[];
  /** The findings that the selection flags chose, before `--summary-only` or a budget cut them. */
  selected?: Finding[];
  overBudget?: boolean;
  /** Fingerprints of the quality violations that did not fail the build. */
  ignored?: string[];
  /** The project's folder inside its repository, with a trailing slash; empty at the top. */
  repositoryPrefix?: string;
  /** The `--reports` patterns, which a reproduction must read again. */
  reportGlobs?: string[];
  logPath?: string;
  /** When the build ended, as a `Date.now()` time. */
  endedAt?: number;
  /** The run's `--max-time`, in seconds. */
  maxTime?: number;
}
