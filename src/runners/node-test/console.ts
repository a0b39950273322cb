// Reads what node:test prints, in either of its default formats.
import { javascriptErrors } from "../../languages/javascript.js";
import { isCoverageLine } from "../../readers/node/coverage.js";
import type { PrintedReader, PrintedRun } from "../../readers/node/dialect.js";
import { addLine, fileOf } from "../../readers/node/printed-run.js";
import { isIn } from "../../readers/node/set-up.js";
import type { Printed } from "./printed.js";
import { readSpec, SPEC_LANDMARK } from "./spec.js";
import { readTap, TAP_LANDMARK } from "./tap.js";

const SUMMARY = /^[ℹ#] (tests|suites|pass|fail|cancelled|skipped|todo|duration_ms) ([\d.]+)$/;
const STATES: Record<string, "passed" | "failed" | "skipped"> = {
  pass: "passed",
  fail: "failed",
  cancelled: "failed",
  skipped: "skipped",
  todo: "skipped",
};
const CANCELLED = /test did not finish before its parent/;

export const nodeTestConsole: PrintedReader = {
  landmark: new RegExp(`${TAP_LANDMARK.source}|${SPEC_LANDMARK.source}`),
  open(run, context) {
    const failures: Printed[] = [];
    const counts = { passed: 0, failed: 0, skipped: 0 };
    let format: ReturnType<typeof readTap> | undefined;
    return {
      read(line) {
        format ??= (TAP_LANDMARK.test(line) ? readTap : readSpec)(failures, context);
        const [, word = "", count] = SUMMARY.exec(line) ?? [];
        if (
          run.counts &&
          (/^[ℹ#] (?:\w+ of coverage|-{5})/.test(line) || (/^[ℹ#] /.test(line) && isCoverageLine(line)))
        )
          addLine(run.after, line);
        else if (!word || run.counts) return format.read(line, run.counts !== undefined);
        const state = STATES[word];
        if (state && !run.counts) counts[state] += Number(count);
        if (word === "duration_ms") run.counts = counts;
        // Other tools that print TAP have the first of these lines too.
        return /^# (?:tests|pass|fail) /.test(line) && !format.isOwn() ? "other" : "claimed";
      },
      end() {
        format?.end();
        for (const failure of failures) addFailure(run, failure, failures);
      },
    };
  },
};

function addFailure(run: PrintedRun, failure: Printed, all: Printed[]): void {
  const { names, line, error, isParent, output = "" } = failure;
  const said = error?.stack ?? "";
  const isFile =
    names.length === 1 && /^'?test (?:failed|timed out)/.test(said) && /\.[cm]?[jt]sx?$/.test(names[0] ?? "");
  const { tests, broken } = run.file(failure.file ?? (isFile ? (names[0] ?? "") : fileOf(error ?? {})));
  // Only the frames tell a test of a suite from a subtest, which runs only if a pattern names the test around it.
  const depth = /\bSuite\.\w/.test(said) && !/TestContext\.test\b/.test(said) ? undefined : 1;
  if (isFile) {
    const thrown = javascriptErrors(output).at(-1);
    const late = /Error: .* generated asynchronous activity.*/.exec(output)?.[0];
    const errors = [thrown ? { stack: thrown.text, cause: thrown.rootCause } : late ? { stack: late } : (error ?? {})];
    broken.push({ names: [], errors, lost: [], output: output || undefined });
  } else if (isParent && error) {
    const lost = all.filter((it) => CANCELLED.test(it.error?.stack ?? "") && isIn(names, it)).map((it) => it.names);
    broken.push({ names, line, depth, errors: [error], lost });
  } else if (!isParent && !(CANCELLED.test(said) && all.some((it) => it.error && isIn(it.names, failure))))
    tests.push({ names, line, depth, state: "failed", errors: error && [error] });
}
