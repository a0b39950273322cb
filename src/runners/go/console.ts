// Reads go test's text, its events and gotestsum's summary among the lines of a script or a log.
import { GO_DEATH } from "../../languages/go.js";
import type { ConsoleContext, ConsoleReader, LineReader } from "../../model/events.js";
import { BUILD_HEADING, PLACED } from "./build-errors.js";
import { DONE, readSummary, SECTION, type Summary } from "./gotestsum.js";
import { ECHO, emitInvocations, type Invocation, layoutOfGotestsum } from "./invocations.js";
import { JSON_LINE, readJson } from "./json.js";
import { newPackageRun, PACKAGE_LINE, readVerdict } from "./package-run.js";
import { readText } from "./text.js";

/** From one of these on, all lines are a test binary's, until it says `PASS` or `FAIL`. */
const OF_TEST =
  /^(?:(?:=== RUN {3}|--- FAIL: )(?:Test|Example|Fuzz|Benchmark)\S*(?: \([\d.]+s\))?$|panic: test timed out )/;
/** Any Go program prints these, so they count only once go says that a package failed. */
const OF_PROGRAM = new RegExp(`^(?:${GO_DEATH.source.slice(1)}|WARNING: DATA RACE$|Running Suite: )`);
/** `✖  calc (17ms)`, `FAIL calc.TestAdd (0.00s)`, `::group::FAIL …`, `[calc]✖·↷` */
const OF_GOTESTSUM = /^(?:::(?:end)?group::| *(?:[✓✖∅✅❌➖]|PASS|FAIL|SKIP|EMPTY) |\[\S+\][·✖↷])/u;
/** `# example.com/shop [example.com/shop.test]` */
const OF_TEST_BUILD = /^# [\w.~+/-]+ \[[\w.~+/-]+\]$/;
const LANDMARKS = [OF_TEST, OF_PROGRAM, OF_TEST_BUILD, PACKAGE_LINE, JSON_LINE, SECTION, DONE];
const MOST_HELD = 400;

export const goConsole: ConsoleReader = {
  landmark: new RegExp(`^(?:${LANDMARKS.map(({ source }) => source.slice(1)).join("|")})`),
  open: readConsole,
};

function readConsole(context: ConsoleContext): LineReader {
  const invocations: Invocation[] = [];
  const begin = (echo?: string): Invocation =>
    invocations[invocations.push({ echo, runs: [], builds: [] }) - 1] as Invocation;
  let current = begin();
  let run = newPackageRun();
  let onText = readText(run);
  let place: "outside" | "build" | "binary" | "after package" = "outside";
  let summary: Summary | undefined;
  /** Lines that are go's only if it goes on to say that something failed. */
  let doubtful = new Set<string>();
  const json = readJson({
    addPackage: (it) => current.runs.push(it),
    addBuildLine: (text, importPath) => current.builds.push({ text, importPath }),
  });

  const hold = (line: string): void => void (doubtful.size < MOST_HELD && doubtful.add(line));
  const claimDoubtful = (): void => void (doubtful.size > 0 && context.linesBefore((line) => doubtful.has(line)));
  function nextPackage(): void {
    if (run.verdict || run.endedCount + run.open.size > 0 || (run.lastWords && place === "binary"))
      current.runs.push(run);
    run = newPackageRun();
    onText = readText(run);
  }

  function readDone([, runCount = "1", total = "0", skipped, failures]: string[]): void {
    // Between its reruns gotestsum prints the counts alone.
    if (!summary && failures) return;
    nextPackage();
    const runs = summary?.packages(Number(runCount)) ?? [];
    // Some formats have printed the same before.
    for (const it of invocations
      .slice(
        Math.max(
          0,
          invocations.findLastIndex(({ echo }) => echo),
        ),
      )
      .filter(({ passed }) => passed === undefined))
      it.runs = it.runs.filter(
        ({ importPath, verdict }) =>
          verdict === "FAIL" && !runs.some((own) => importPath.endsWith(own.importPath) || own.importPath === "."),
      );
    const listed = summary?.listed() ?? 0;
    const [echo, builds] = [invocations.findLast((it) => it.echo)?.echo, current.builds.splice(0)];
    Object.assign(begin(echo), {
      runs,
      builds,
      passed: Math.max(0, Number(total) - (summary ? listed : Number(skipped ?? 0))),
    });
    context.linesBefore((line) => doubtful.has(line) || OF_GOTESTSUM.test(line));
    [current, summary, place, doubtful] = [begin(), undefined, "outside", new Set()];
  }

  function readOutside(line: string): "claimed" | "other" {
    if (place === "after package" && line === "FAIL") {
      current = begin();
      place = "outside";
      return "claimed";
    }
    const isBuild =
      BUILD_HEADING.test(line) || (place === "build" && (PLACED.test(line) || /^(?:\t|package |FAIL\b)/.test(line)));
    place = isBuild ? "build" : "outside";
    if (isBuild) current.builds.push({ text: line });
    else if (ECHO.test(line)) {
      nextPackage();
      [current, doubtful] = [begin(line), new Set()];
    } else onText(line);
    if (isBuild || current.echo || current.runs.length > 0 || run.lastWords || /\.go:\d+: /.test(line)) hold(line);
    return "other";
  }

  function read(line: string): "claimed" | "other" {
    const done = line.startsWith("DONE ") && DONE.exec(line);
    if (done) readDone(done);
    else if (summary || SECTION.test(line)) {
      summary ??= readSummary(layoutOfGotestsum(context), (text) => current.builds.push({ text }));
      summary.read(line);
    } else if (place !== "binary" && line.startsWith("{") && JSON_LINE.test(line)) json.read(line);
    else if (readVerdict(run, line)) {
      if (run.verdict === "FAIL" || run.verdict === "unbuilt") claimDoubtful();
      nextPackage();
      place = "after package";
    } else if (place === "binary" || OF_TEST.test(line) || isGlued(line)) {
      onText(line);
      place = run.closing ? "outside" : "binary";
    } else return readOutside(line);
    return "claimed";
  }

  for (const line of context.linesBefore()) readOutside(line);
  return {
    read,
    onGap() {
      // Their results may have been passed over.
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

/** A test that leaves its last line open puts that before its result. */
function isGlued(line: string): boolean {
  const at = line.indexOf("--- FAIL: ");
  return at > 0 && /^\S/.test(line) && OF_TEST.test(line.slice(at));
}
