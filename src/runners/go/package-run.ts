import { GO_CRASH } from "../../languages/go.js";
import { type KeptOutput, keepOutput } from "../../readers/console/kept-output.js";

export type Outcome = "passed" | "failed" | "skipped";

export interface GoTest {
  name: string;
  isPaused?: boolean;
  output?: KeptOutput;
  /** What the package printed just before this test, when plain text does not say which test printed it. */
  before?: KeptOutput;
  /** A Ginkgo suite whose filter matched no spec. */
  isEmpty?: boolean;
  /** These three are set at its end. A test that ended later has a higher `order`. */
  outcome?: Outcome | "flaky";
  ms?: number;
  order?: number;
}

export interface PackageRun {
  /** Empty until go names it, which in text is at its end. */
  importPath: string;
  open: Map<string, GoTest>;
  failed: Map<string, GoTest>;
  /** Those that passed or were skipped, until they are reported. */
  others: GoTest[];
  endedCount: number;
  /** Its tests are announced as they begin, as with `-v`. */
  isVerbose?: boolean;
  /** What it printed outside any test, since the last one began. */
  output?: KeptOutput;
  /** The output from a line such as `panic:` on. It is dropped if the process turns out to have survived. */
  crashOutput?: KeptOutput;
  /** `PASS` or `FAIL`, which `testing` prints once all tests have ended. */
  closing?: string;
  /** From go's summary line for the package. */
  verdict?: "ok" | "FAIL" | "?" | "unbuilt";
  hasNoTests?: boolean;
  /** The seed of `-shuffle`. */
  shuffle?: string;
  /** The `ImportPath` of the build that failed. */
  failedBuild?: string;
}

/** The line with which go sums up a package: `ok  \texample.com/shop\t0.1s`. Some CI systems turn tabs into blanks. */
export const PACKAGE_LINE =
  /^(ok(?= {2})|FAIL|\?(?= {3}))[ \t]{1,8}(\w[\w.~+/-]{0,400})[ \t]+(?:\d[\d.]*s|\(cached\)|\[(?:no test files|(?:build|setup) failed)\])/;
/** The lines with which `testing` announces a test and its result: `=== RUN`, `--- FAIL`. */
export const TEST_MARK = /^(?:=== (?:RUN|PAUSE|CONT|NAME|ATTR|ARTIFACTS) | *--- (PASS|FAIL|SKIP|BENCH): )/;
export const OUTCOMES: Record<string, Outcome> = { PASS: "passed", BENCH: "passed", FAIL: "failed", SKIP: "skipped" };
const OUTPUT_LIMIT = 256 * 1024;

export function newPackageRun(importPath = ""): PackageRun {
  return { importPath, open: new Map(), failed: new Map(), others: [], endedCount: 0 };
}

export function beginTest(run: PackageRun, name: string): GoTest {
  if (isBenchmark(name)) endBenchmarks(run, name);
  const test = { name };
  run.open.set(name, test);
  run.closing = run.output = run.crashOutput = undefined;
  return test;
}

export function endTest(run: PackageRun, test: GoTest, outcome: Outcome, seconds = 0): void {
  run.open.delete(test.name);
  run.endedCount += 1;
  test.outcome = outcome === "passed" && test.isEmpty ? "skipped" : outcome;
  test.ms = seconds * 1000;
  test.order = run.endedCount;
  if (outcome !== "failed") run.others.push(Object.assign(test, { output: undefined }));
  else if (!run.failed.has(test.name)) run.failed.set(test.name, test);
}

/** go prints no result for a benchmark that passes, so it has ended once an unrelated one begins. */
function endBenchmarks(run: PackageRun, next: string): void {
  for (const test of [...run.open.values()].reverse()) {
    if (isBenchmark(test.name) && !next.startsWith(`${test.name}/`)) endTest(run, test, "passed");
  }
}

export function addOutput(run: PackageRun, test: GoTest | undefined, text: string): void {
  if (!test && (text === "PASS" || text === "FAIL")) {
    endBenchmarks(run, "");
    run.closing ??= text;
    run.crashOutput = undefined;
    return;
  }
  if (text.startsWith("-test.shuffle ")) run.shuffle = /\d+$/.exec(text)?.[0];
  if (GO_CRASH.test(text)) run.crashOutput = keepOutput();
  run.crashOutput?.add({ text });
  if (test && text.startsWith("Ran 0 of ")) test.isEmpty = true;
  const owner = test ?? run;
  owner.output ??= keepOutput(OUTPUT_LIMIT);
  owner.output.add({ text });
}

/** Reads go's summary line for this package, and returns whether the line was that. */
export function readVerdict(run: PackageRun, line: string): boolean {
  const [, word, importPath = ""] = PACKAGE_LINE.exec(line) ?? [];
  if (!word || importPath.includes("..") || (run.importPath && importPath !== run.importPath)) return false;
  run.importPath = importPath;
  run.verdict = /\[(?:build|setup) failed\]/.test(line) ? "unbuilt" : (word as PackageRun["verdict"]);
  run.hasNoTests = word === "?" || line.includes("[no tests to run]");
  return true;
}

export function isBenchmark(name: string): boolean {
  return name.startsWith("Benchmark");
}

export function topLevelOf(testName: string): string {
  return testName.split("/", 1)[0] as string;
}

/** The possible parents of a subtest, nearest first. Some may not exist, since a subtest's name can hold a slash. */
export function namesAbove(name: string): string[] {
  return [...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index)).reverse();
}

/** Leaves out the tests that only wait for a subtest. */
export function innermost(tests: GoTest[]): GoTest[] {
  const parents = new Set(tests.flatMap(({ name }) => namesAbove(name)));
  return tests.filter(({ name }) => !parents.has(name));
}
