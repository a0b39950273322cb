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

/** What a source and a finding say alike: where a failure was read, and what it belongs to. */
export interface Origin {
  module: string;
  modulePath: string;
  /** Empty when the evidence is no file of the project. */
  reportPath: string;
  reportKind: string;
  sourceReportFormat: string;
  /** These two keys are prmaven's. Only formats read them. */
  mavenPlugin?: string;
  mavenPhase?: string;
  confidence: "high" | "medium" | "low";
  confidenceReasons: string[];
}

export interface Finding extends Origin {
  id: string;
  fingerprint: string;
  /** The tool of its step. */
  tool?: string;
  /** The fingerprints that it has when read from a JUnit file, where those differ. */
  aliases?: string[];
  /** The suite in a `--reports` file, where that is not the class. Two suites may have tests of one name. */
  suite?: string;
  /** Which of a report's tests of this name it is, from 1, where there are several. */
  occurrence?: number;
  testClass: string;
  testName: string;
  /** Of a parameterized test whose name does not show them. */
  arguments?: string;
  failureKind: FailureKind;
  failureType?: string;
  message?: string;
  rootCause?: string;
  location?: Location;
  /** The place as the tool printed it, where that is no file of the project. */
  printedLocation?: Location;
  /** Lines as they were printed: a diff, a diagram, or the telling blocks of output that no reader knows. */
  evidence?: string[];
  /** The first of the tests that a failed set-up kept from running. */
  takesDown?: string[];
  assertion?: Assertion;
  errorType: ErrorType;
  errorCategory?: string;
  reproduceCommand: string;
  /** `reproduceCommand` for sh, where that is quoted for another shell. */
  shCommand?: string;
  /** Matched `--filter-out`. */
  filtered?: true;
  baseline?: "new" | "existing";
  jobs?: string[];
  /** What those jobs share, and the others of their matrix lack. */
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
  /** This finding only follows from another one with the same cause. */
  followOn?: boolean;
  message: string;
  assertion?: Assertion;
  /** `reproduceCommand`, before it was quoted. */
  command?: Command;
  /** All of a diff, where `evidence` was cut around the change. */
  evidence?: string[];
  trace?: string;
  output?: string;
  test?: TestResult;
  ref?: TestRef;
  check?: string;
  /** Its place in `Report.steps`. */
  step?: number;
  /** The test file of a failure that belongs to no single test. */
  file?: string;
  exceptions?: Exception[];
  source?: SourceLine[];
  /** What its jobs in a CI run ran on. */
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
  /** For a group of tests that is no class or file: how the keys of its tests begin. */
  keyPrefix?: string;
  /** The runner's own words for it. Not in the JSON. */
  selector?: string[];
}

/** Where in a set of report files a test was listed. */
export interface Place {
  reportPath: string;
  suite?: string;
}

export interface TestResult extends TestRef {
  /** Finds the same test in another run, whether it passes or fails there. Not in the JSON, nor are the next three. */
  key: string;
  /** A test that ran later in the same batch has a higher one. */
  order?: number;
  /** For a test from report files: each that lists it. */
  places?: Place[];
  occurrence?: number;
  /** For a row of a table whose name only numbers it: a digest of its values, and how many rows there are. */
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
  /** How many of `skipped` a filter left out. Only when there are any. */
  excluded?: number;
  /** How many of `failed` never ran because their set-up failed. Only when there are any. */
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
  /** What it ran under that can decide a test, such as `-race`, `coverage` or `CI`. A fix must pass under the same. */
  conditions?: string[];
  /** Not in the JSON, and not part of the stable interface. */
  detail?: StepDetail;
}

export interface StepDetail {
  /** Starts this step and little else. Commands for single tests are made from it. */
  command?: Command;
  /** The start of a shell line that builds what the script does before it, such as `npm run build && `. */
  preparation?: string;
  /** Outermost first. They build that too. */
  wrappers?: Wrapper[];
  /** No command starts it by itself, as in a container, so its tests have the whole command. */
  isEnclosed?: boolean;
  isCutShort?: boolean;
  seed?: number;
  /** Why its failed tests cannot be run again. */
  noRetry?: string;
}

/** What we conclude about a build. */
export interface Report {
  schemaVersion: 1;
  /** The list is open. */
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
  /** Telling output that no step claims and no finding holds, line by line as printed. */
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
  /** How this build falls short of its baseline's, where nothing else tells whether it came to its end. */
  shortOfBaseline?: string;
  retry?: Retry;
  hint?: string;
  /** The findings before any were left out, so that totals stay true. */
  all?: Finding[];
  /** Those that the selection flags chose, before `--summary-only` or a budget cut them. */
  selected?: Finding[];
  overBudget?: boolean;
  /** Fingerprints of the quality violations that did not fail the build. */
  ignored?: string[];
  /** The project's folder inside its repository, with a trailing slash; empty at the top. */
  repositoryPrefix?: string;
  /** The `--reports` patterns, which a reproduction must read again. */
  reportGlobs?: string[];
  logPath?: string;
  /** When the build ended, as `Date.now()` counts. */
  endedAt?: number;
  /** The run's `--max-time`, in seconds. */
  maxTime?: number;
}
