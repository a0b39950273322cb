// What probe/node writes, one JSON object a line. Paths are absolute. Console readers give the same results.

export interface RawError {
  name?: string;
  message?: string;
  stack?: string;
  expected?: string;
  actual?: string;
  diff?: string;
  /** The innermost error that it wraps. */
  cause?: string;
  /** The stacks of all that it wraps. */
  causes?: string;
  /** The tool's own text for the error, if it has more than these fields. */
  printed?: string;
}

export interface RawTest {
  /** Its groups, then its own title. */
  names: string[];
  /** `invalid`: it did not run, since a set-up failed. */
  state: "passed" | "failed" | "skipped" | "invalid";
  ms?: number;
  order?: number;
  line?: number;
  /** It passed only when the tool tried it again. */
  wasRetried?: boolean;
  errors?: RawError[];
  /** The hook that it failed in. */
  hook?: string;
  output?: string;
  hasSubtests?: boolean;
  /** For a subtest: how many of its names a pattern can match. */
  depth?: number;
}

/** A failure of a group, or without names of a file: it did not load, or one of its hooks threw. */
export interface BrokenGroup extends Pick<RawTest, "names" | "output" | "line" | "depth"> {
  errors: RawError[];
  /** The tests that did not run because of it. */
  lost: string[][];
}

export interface TestFile {
  file: string;
  project?: string;
  /** Tells apart projects that have no names. */
  projectIndex?: number;
  /** Its tests are type checks, which no pattern selects. */
  isTypes?: boolean;
}

export interface FileResult extends TestFile {
  tests: RawTest[];
  broken: BrokenGroup[];
  output?: string;
}

export interface Launch {
  cwd: string;
  /** The script, then its arguments. */
  argv: string[];
  execArgv: string[];
  /** A few variables that often decide a test. */
  env: Record<string, string>;
  /** The names of other variables that were set on the way to the tool. */
  added: string[];
  /** The script hands a command line to the tool. */
  takesArgs?: boolean;
}

export interface Config {
  root?: string;
  version?: string;
  /** Only where it decides the order. */
  seed?: number;
  pattern?: { source: string; flags: string };
  isFiltered?: boolean;
  covers?: boolean;
  hasProjects?: boolean;
  allowsNoTests?: boolean;
  bail?: number;
}

/** How the process of a node:test file failed. `late` has the errors that were thrown after their tests had ended. */
export interface FileFailure {
  exitCode?: number | null;
  signal?: string | null;
  error: RawError;
  printed?: string;
  late: string[];
}

/** A file's `result` takes the place of its `done` events. Mocha and node:test have none. */
export type FileEvent = TestFile &
  (
    | { type: "file" }
    | ({ type: "begin"; isGroup?: boolean } & Pick<RawTest, "names" | "line" | "depth">)
    | ({ type: "done"; isGroup?: boolean; isRetry?: boolean } & RawTest)
    | ({ type: "broken" } & BrokenGroup)
    | ({ type: "result" } & FileResult)
    | { type: "workerExit"; status: number; stack: string; isOver?: boolean }
    | { type: "fileExit"; failure?: FileFailure }
  );

export type ProbeEvent = { session: number } & (
  | FileEvent
  /** The test that began last has passed, and another of its group begins. */
  | { type: "next"; ms?: number; title: string }
  | ({ type: "launch" } & Launch)
  | ({ type: "config" } & Config)
  | { type: "plan"; files: string[] }
  | { type: "unhandled"; file?: string; error: RawError; isIgnored?: boolean }
  | { type: "end"; wasInterrupted?: boolean }
  | { type: "fatal"; error: RawError }
  /** `printed` is what came after the last test. */
  | { type: "exit"; status: number; stack: string; printed: string }
);
