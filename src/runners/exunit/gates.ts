// The checks that can fail a run after all of its tests have run.
import { uncoveredLines } from "../../model/coverage.js";
import type { Coverage } from "../../model/report.js";
import type { Failure } from "../../model/run.js";
import { hasFlag } from "../../shell/flags.js";
import type { EndedRun } from "./aborted-run.js";
import { statusOfFailedTests } from "./arguments.js";
import { diagnosticsIn } from "./mix-errors.js";
import { COVERAGE_COMMAND } from "./options.js";
import { printedFailure, runFailure } from "./run-failure.js";

/** `--cover-threshold`, which only whyfail checks. */
export function belowThreshold(
  run: EndedRun,
  coverage: Coverage | undefined,
  threshold: number | undefined,
): Failure[] {
  if (threshold === undefined || coverage?.thresholdMet) return [];
  return [
    {
      ...thresholdFailure(run, coverage?.percentage, threshold, coverage),
      confidence: "high",
      confidenceReasons: ["coverage was measured with Erlang's cover tool"],
      reproduce: { argv: [...COVERAGE_COMMAND, String(threshold), ...(run.command?.argv.slice(2) ?? [])] },
    },
  ];
}

/** `mix test --warnings-as-errors` and `mix test --cover`. */
export function refusedByMix(run: EndedRun, coverage: Coverage | undefined): Failure[] {
  const { status, output, flags, suites } = run;
  if (status === 0) return [];
  const [, measured, threshold] =
    /^Coverage test failed.*\s+Coverage: +([\d.]+)%\s+Threshold: +([\d.]+)%/m.exec(output.stdout.join("\n")) ?? [];
  // Mix prints no message about warnings if a test failed too. Behind an alias, only the status shows the flag.
  const refusedWarnings =
    output.stderr.some((line) => line.startsWith("ERROR! Test suite aborted")) ||
    (suites.states.has("failed") && hasFlag(flags, "warnings-as-errors")) ||
    (!threshold && status === statusOfFailedTests(flags) + 1);
  const warnings = (refusedWarnings ? diagnosticsIn(output.stderr, "warning") : [])
    // A warning that a running test caused is not the compiler's.
    .filter(({ text }) => !text.includes("ExUnit.Runner."))
    .map((warning) => printedFailure(run, warning))
    .filter(({ location }) => location?.file.endsWith(".exs"));
  return threshold ? [...warnings, thresholdFailure(run, Number(measured), Number(threshold), coverage)] : warnings;
}

function thresholdFailure(
  run: EndedRun,
  percentage: number | undefined,
  threshold: number,
  coverage?: Coverage,
): Failure {
  const measured = percentage === undefined ? "was not measured, as no test ran, and so" : `is ${percentage}%, which`;
  return runFailure(run, "threshold", `line coverage ${measured} does not reach the threshold of ${threshold}%`, {
    failureType: "line coverage",
    identity: ["line coverage"],
    evidence: coverage && uncoveredLines(coverage.modules),
  });
}
