// Reads go test's text, its events and gotestsum's summary among the lines of a script or a log.

import { GO_CRASH } from "../../languages/go.js";
import type { ConsoleContext, ConsoleReader, LineReader } from "../../model/events.js";
import { startsWithAny } from "../../text/patterns.js";
import { RESULT, readBinaryOutput } from "./binary-output.js";
import { BUILD_HEADING, ERROR_LINE } from "./build-errors.js";
import { DONE, readSummary, SECTION, type Summary } from "./gotestsum.js";
import { dropRepeated, ECHO, emitInvocations, goCalls, type Invocation, layoutOfGotestsum } from "./invocations.js";
import { JSON_LINE, readJson } from "./json.js";
import { newPackageRun, PACKAGE_LINE, type PackageRun, readVerdict } from "./package-run.js";

/** After one of these, all lines belong to a test binary, until it prints `PASS` or `FAIL`. */
const TEST_LINE =
  /^(?:(?:=== RUN {3}|--- FAIL: )(?:Test|Example|Fuzz|Benchmark)\S*(?: \([\d.]+s\))?$|panic: test timed out )/;
/** Any Go program prints these, so they count only once go says that a package failed. */
const CRASH_LINE = new RegExp(`^(?:${GO_CRASH.source.slice(1)}|WARNING: DATA RACE$|Running Suite: )`);
/** `✖  calc (17ms)`, `FAIL calc.TestAdd (0.00s)`, `::group::FAIL …`, `[calc]✖·↷` */
const GOTESTSUM_LINE = /^(?:::(?:end)?group::| *(?:[✓✖∅✅❌➖]|PASS|FAIL|SKIP|EMPTY) |\[\S+\][·✖↷])/u;
/** `# example.com/shop [example.com/shop.test]` */
const TEST_BUILD_HEADING = /^# [\w.~+/-]+ \[[\w.~+/-]+\]$/;
const LANDMARKS = [TEST_LINE, CRASH_LINE, TEST_BUILD_HEADING, PACKAGE_LINE, JSON_LINE, SECTION, DONE];
const MOST_HELD = 400;

export const goConsole: ConsoleReader = {
  landmark: startsWithAny(LANDMARKS),
  open: readConsole,
};

function readConsole(context: ConsoleContext): LineReader {
  const invocations: Invocation[] = [];
  const begin = (echo?: string): Invocation =>
    invocations[invocations.push({ echo, runs: [], builds: [] }) - 1] as Invocation;
  let current = begin();
  let run = newPackageRun();
  let onText = readBinaryOutput(run);
  let place: "outside" | "build" | "binary" | "after package" = "outside";
  let summary: Summary | undefined;
  /** Lines to claim for go only if it later reports a failure. */
  let tentative = new Set<string>();
  /** With a single `go test`, every line between two packages is go's. */
  const startsOnce = goCalls(context).length <= 1;
  /** A package that seemed to end in the middle of a test, with the state to restore if that test goes on. */
  let suspended: { run: PackageRun; onText: typeof onText; invocations: number; runs: number } | undefined;
  const json = readJson({
    addPackage: (it) => current.runs.push(it),
    addBuildLine: (text, importPath) => current.builds.push({ text, importPath }),
  });

  const hold = (line: string): void => void (tentative.size < MOST_HELD && tentative.add(line));
  const claimTentative = (): void => void (tentative.size > 0 && context.linesBefore((line) => tentative.has(line)));
  function nextPackage(): void {
    // A test binary that is run directly has no `ok` or `FAIL` line from go after it.
    if (run.closing && run.endedCount > 0) run.verdict ??= run.closing === "PASS" ? "ok" : "FAIL";
    if (run.verdict || run.endedCount + run.open.size > 0 || (run.crashOutput && place === "binary"))
      current.runs.push(run);
    run = newPackageRun();
    onText = readBinaryOutput(run);
  }

  function readDone([, runCount = "1", total = "0", skipped, failures]: string[]): void {
    // Between its reruns gotestsum prints the counts alone.
    if (!summary && failures) return;
    nextPackage();
    const runs = summary?.packages(Number(runCount)) ?? [];
    dropRepeated(invocations, runs);
    const listed = summary?.listed() ?? 0;
    const [echo, builds] = [invocations.findLast((it) => it.echo)?.echo, current.builds.splice(0)];
    Object.assign(begin(echo), {
      runs,
      builds,
      passed: Math.max(0, Number(total) - (summary ? listed : Number(skipped ?? 0))),
    });
    context.linesBefore((line) => tentative.has(line) || GOTESTSUM_LINE.test(line));
    [current, summary, place, tentative] = [begin(), undefined, "outside", new Set()];
    suspended = undefined;
  }

  function readOutside(line: string): "claimed" | "other" {
    if (place === "after package" && line === "FAIL") {
      current = begin();
      place = "outside";
      return "claimed";
    }
    const isBuild =
      BUILD_HEADING.test(line) ||
      (place === "build" && (ERROR_LINE.test(line) || /^(?:\t|package |FAIL\b)/.test(line)));
    place = isBuild ? "build" : "outside";
    if (isBuild) current.builds.push({ text: line });
    else if (ECHO.test(line)) {
      nextPackage();
      [current, tentative] = [begin(line), new Set()];
    } else onText(line);
    if (isBuild || (current.runs.length > 0 ? startsOnce : current.echo) || run.crashOutput || /\.go:\d+: /.test(line))
      hold(line);
    return "other";
  }

  /** If the test ends after all, the package line before it came from a `go test` that the test had started. */
  function resumeAt(line: string): void {
    const name = RESULT.exec(line)?.[3] ?? "";
    if (!suspended?.run.open.has(name) || run.open.has(name)) return;
    invocations.length = suspended.invocations;
    current = invocations.at(-1) as Invocation;
    current.runs.length = suspended.runs;
    ({ run, onText } = suspended);
    Object.assign(run, { importPath: "", verdict: undefined });
    [suspended, place] = [undefined, "binary"];
  }

  function read(line: string): "claimed" | "other" {
    if (suspended && !summary && line.startsWith("--- ")) resumeAt(line);
    const done = line.startsWith("DONE ") && DONE.exec(line);
    if (done) readDone(done);
    else if (summary || SECTION.test(line)) {
      summary ??= readSummary(layoutOfGotestsum(context), (text) => current.builds.push({ text }));
      summary.read(line);
    } else if (place !== "binary" && line.startsWith("{") && JSON_LINE.test(line)) json.read(line);
    else if (readVerdict(run, line)) {
      if (run.verdict === "FAIL" || run.verdict === "unbuilt") claimTentative();
      if (run.open.size > 0) suspended = { run, onText, invocations: invocations.length, runs: current.runs.length };
      nextPackage();
      place = "after package";
    } else if (place === "binary" || TEST_LINE.test(line) || isGlued(line)) {
      if (run.closing && run.endedCount > 0) nextPackage();
      onText(line);
      place = run.closing ? "outside" : "binary";
    } else return readOutside(line);
    return "claimed";
  }

  for (const line of context.linesBefore()) readOutside(line);
  return {
    read,
    onGap() {
      // The results of the running tests may be among the skipped lines.
      run.open.clear();
      run.isVerbose = false;
      json.onGap();
    },
    end() {
      if (summary) readDone([]);
      nextPackage();
      json.end();
      emitInvocations(invocations, context);
    },
  };
}

/** Whether `--- FAIL` follows a test's output that lacked a line feed: https://github.com/golang/go/issues/47032 */
function isGlued(line: string): boolean {
  const at = line.indexOf("--- FAIL: ");
  return at > 0 && /^\S/.test(line) && TEST_LINE.test(line.slice(at));
}
