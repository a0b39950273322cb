// Reads the summary that gotestsum prints in every format. It repeats the output of each failed test.
// https://github.com/gotestyourself/gotestsum#summary
import type { Layout } from "./layout.js";
import {
  addOutput,
  beginTest,
  endTest,
  type GoTest,
  newPackageRun,
  PACKAGE_LINE,
  type PackageRun,
  TEST_MARK,
} from "./package-run.js";

export const SECTION = /^=== (Skipped|Failed|Errors)$/;
/** `DONE 2 runs, 13 tests, 1 skipped, 10 failures, 1 error in 0.560s` */
export const DONE =
  /^DONE (?:(\d+) runs, )?(\d+) tests?(?:, (\d+) skipped)?(?:, (\d+) failures?)?(?:, (\d+) errors?)? in \d/;
/**
 * `=== FAIL: calc TestAdd/small (re-run 1) (0.00s)`. A package's entry has no test name, and a crashed test no time.
 */
const ENTRY = /^=== (FAIL|SKIP): ([\w.][\w.~+/-]*) (\S*)(?: \(re-run (\d+)\))? \((?:([\d.]+)s|unknown|panic)\)$/;

export interface Summary {
  read(line: string): void;
  /** `runCount` is more than 1 after `--rerun-fails`. */
  packages(runCount: number): PackageRun[];
  /** How many results of tests it lists. */
  listed(): number;
}

export function readSummary(layout: Layout, onBuildLine: (line: string) => void): Summary {
  const runs = new Map<string, PackageRun>();
  const lastRerun = new Map<GoTest, number>();
  let section: string | undefined;
  let onLine: ((line: string) => void) | undefined;
  let listed = 0;

  function readEntry([, word, shortName = "", name = "", rerun, seconds]: string[]): typeof onLine {
    const run = runs.get(shortName) ?? newPackageRun(layout.importPathOf(shortName));
    runs.set(shortName, run);
    if (word === "FAIL") run.verdict ??= "FAIL";
    if (name) listed += 1;
    const known = run.failed.get(name);
    if (known) {
      lastRerun.set(known, Number(rerun ?? 0));
      return undefined;
    }
    const { output, crashOutput } = run;
    const test = name ? beginTest(run, name) : undefined;
    Object.assign(run, { output, crashOutput });
    if (test && seconds) endTest(run, test, word === "FAIL" ? "failed" : "skipped", Number(seconds));
    return (line) => {
      if (!test && PACKAGE_LINE.test(line)) run.verdict = line.endsWith(" failed]") ? "unbuilt" : "FAIL";
      else if (word === "FAIL" && !TEST_MARK.test(line)) addOutput(run, test, line);
    };
  }

  return {
    read(line) {
      const entry = line.startsWith("=== ") ? ENTRY.exec(line) : null;
      if (SECTION.test(line)) [section, onLine] = [line, undefined];
      else if (entry && !entry[2]?.includes("..")) onLine = readEntry(entry);
      else (section === "=== Errors" ? onBuildLine : onLine)?.(line);
    },
    packages(runCount) {
      for (const run of runs.values()) {
        run.verdict ??= "ok";
        if (run.open.size === 0 && run.endedCount > 0 && !run.crashOutput) run.closing ??= "FAIL";
        // The summary lists only failures, so a test that is missing from the last rerun has passed.
        for (const test of run.failed.values()) if ((lastRerun.get(test) ?? 0) < runCount - 1) test.outcome = "flaky";
      }
      return [...runs.values()];
    },
    listed: () => listed,
  };
}
