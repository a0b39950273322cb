// What probe/python writes, one event a line. Paths are absolute.
import type { Position } from "../../languages/printed-error.js";
import type { Assertion } from "../../model/report.js";

/** Where there was no exception to describe, it has only `printed`: the tool's own text. */
export interface PythonError {
  printed?: string;
  type?: string;
  message?: string;
  isAssertion?: boolean;
  isSyntax?: boolean;
  rootCause?: string | null;
  assertion?: Assertion | null;
  positions?: Position[];
  trace?: string;
  output?: string;
  /** The fixture or hook of pytest that raised it. */
  culprit?: { name: string; path: string; scope: string } | null;
}

export interface Started {
  pid: number;
  /** For an xdist worker: the process that started it. `worker` is its own name. */
  controller: string | null;
  worker: string | null;
  folder: string;
  /** The tool's own arguments. */
  args: string[];
  /** The whole command, from Python 3.10 on. */
  argv: string[] | null;
  /** The variables that a script has set, if whyfail asked for them. */
  variables: Record<string, string> | null;
  /** The environment of tox or the session of nox. */
  wrapper: { tool: "tox" | "nox"; name: string } | null;
}

/** The options in effect, wherever they were set. unittest has few of them. */
export interface Options {
  /** The positional arguments. */
  paths?: string[];
  rootdir?: string;
  ini?: string | null;
  junitPrefix?: string | null;
  /** The virtual environment. */
  environment?: string | null;
  isDistributed?: boolean;
  measuresCoverage?: boolean;
  skipsCoverage?: boolean;
  stopsEarly?: boolean;
  onlyLists?: boolean;
  isUncaptured?: boolean;
  /** The values of `-W`. */
  warningFilters?: string[];
  /** pytest-randomly is loaded. */
  shuffles?: boolean;
  seed?: { flag: string; value: string } | null;
}

export interface Test {
  /** For pytest its file, classes and name; for unittest its dotted class and name. */
  path: string[];
  file?: string;
  line?: number;
  /** No command of unittest can name it, as with a doctest. */
  isUnnamed?: boolean;
  nodeId?: string;
  row?: { print?: string; of: number };
}

export interface Failed {
  phase: string;
  subtest?: string | null;
  /** A plugin ran the test again. */
  isRetried?: boolean;
  /** If its ID seems to differ in each run: the number of rows that its function has. */
  volatileRows?: number | null;
  problem: PythonError;
}

/** Without a path it is a conftest.py that is read before any test file. */
export interface LoadFailed {
  path?: string;
  nodeId?: string;
  problem: PythonError;
}

/** A failed hook of unittest. Its title looks like `setUpClass (shop.tests.Cart)`. */
export interface HookFailed {
  title: string;
  /** The paths of the tests in its class or module. */
  tests: string[][];
  problem: PythonError;
}

export interface UncoveredFile {
  path: string;
  count: number;
  /** As `3-5, 9`. */
  lines?: string;
}

export type ProbeEvent = { process: string } & (
  | ({ event: "started" } & Started)
  | ({ event: "configured" } & Options)
  | { event: "refused"; message: string }
  | { event: "loading" | "load_skipped"; path: string }
  | ({ event: "load_failed" } & LoadFailed)
  | { event: "collected"; count: number }
  | ({ event: "test" } & Test)
  | ({ event: "failed" } & Failed)
  | { event: "ended"; state: "passed" | "skipped"; us: number }
  | ({ event: "hook_failed" } & HookFailed)
  | { event: "hook_skipped"; tests: string[][] }
  | { event: "worker_died"; worker: string }
  | { event: "warning"; text: string }
  | { event: "uncovered"; files: UncoveredFile[] }
  | { event: "interrupted" | "broke"; problem: PythonError }
  /** `wasBuilt`: some of the code that ran was generated or installed since the command began. */
  | { event: "closed"; wasBuilt?: boolean; status: number | null; strayModule: string | null }
);
