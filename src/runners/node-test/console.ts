// Reads what node:test prints, in either of its default formats.

import { javascriptErrors } from "../../languages/javascript.js";
import { isCoverageLine } from "../../readers/node/coverage.js";
import { addLine, fileOf } from "../../readers/node/printed-run.js";
import type { RawError } from "../../readers/node/probe-events.js";
import { isIn } from "../../readers/node/set-up.js";
import type { PrintedReader, PrintedRun } from "../../readers/node/tool.js";
import { anyOf } from "../../text/patterns.js";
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
const FOR_SUBTESTS = /^\d+ subtests? failed$/;
const SCRIPT = /\.[cm]?[jt]sx?$/;

export const nodeTestConsole: PrintedReader = {
  landmark: anyOf([TAP_LANDMARK, SPEC_LANDMARK]),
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
        // Other tools that print TAP have these three lines too.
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
  const { names, line, isParent, output = "" } = failure;
  const [name = ""] = names;
  // The spec format quotes a thrown value that is not an Error.
  const text = failure.error?.stack?.replace(/^'(.*)'$/, "$1");
  if (text === undefined ? isParent : FOR_SUBTESTS.test(text)) return;
  const error = { ...failure.error, stack: text };
  const isFile =
    names.length === 1 && SCRIPT.test(name) && (name.endsWith(failure.file ?? "") || failure.file?.endsWith(name));
  const { tests, broken } = run.file(failure.file ?? (isFile ? name : fileOf(error)));
  // Only the frames tell a suite's test from a subtest, which runs only if the pattern matches the test around it.
  const depth = /\bSuite\.\w/.test(text ?? "") && !/TestContext\.test\b/.test(text ?? "") ? undefined : 1;
  if (isFile) {
    const cause = text === "test failed" ? errorIn(output) : undefined;
    broken.push({ names: [], errors: [cause ?? error], lost: [], output: output || undefined });
  } else if (isParent) {
    const lost = all.filter((it) => isCancelled(it) && isIn(names, it)).map((it) => it.names);
    broken.push({ names, line, depth, errors: [error], lost });
  } else if (!isCancelled(failure) || all.every((it) => !it.error || isCancelled(it)))
    tests.push({ names, line, depth, state: "failed", errors: text ? [error] : undefined });
}

function isCancelled({ error }: Printed): boolean {
  return /^'?test did not finish before its parent/.test(error?.stack ?? "");
}

/** Why the process of a file failed. */
function errorIn(output: string): RawError | undefined {
  const thrown = javascriptErrors(output).at(-1);
  const late = /Error: .* generated asynchronous activity.*/.exec(output)?.[0];
  return thrown ? { stack: thrown.text, cause: thrown.rootCause } : late ? { stack: late } : undefined;
}
