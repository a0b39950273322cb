import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { missingTests } from "../../compare/merge.js";
import type { Report } from "../../model/report.js";
import { describeError } from "../../system/errors.js";
import { writeWhole } from "../../system/write-file.js";
import { type RenderOptions, renderReport } from "../render.js";

export function currentCi(): "github" | "gitlab" | undefined {
  if (process.env.GITHUB_ACTIONS === "true") return "github";
  return process.env.GITLAB_CI ? "gitlab" : undefined;
}

/** Writes the files that this CI system picks up. A file that cannot be written only causes a notice. */
export function writeCiFiles(
  report: Report,
  projectRoot: string,
  options: RenderOptions,
  onNotice: (text: string) => void,
): void {
  const { GITHUB_STEP_SUMMARY: summary, GITHUB_OUTPUT: outputs, CI_PROJECT_DIR: checkout = projectRoot } = process.env;
  const forJunit = { ...report, diagnostics: [...report.diagnostics, ...missingTests(report)] };
  const steps = {
    github: [
      () => summary && appendFileSync(summary, renderReport(report, "markdown", options)),
      () => outputs && appendFileSync(outputs, stepOutputs(report)),
    ],
    gitlab: [
      () => writeWhole(join(checkout, "gl-code-quality-report.json"), renderReport(report, "codequality", options)),
      () => writeWhole(join(checkout, "whyfail-junit.xml"), renderReport(forJunit, "junit", options)),
    ],
  };
  const system = currentCi();
  for (const step of system ? steps[system] : []) {
    try {
      step();
    } catch (error) {
      onNotice(`A file for ${system} could not be written: ${describeError(error)}.`);
    }
  }
}

/** The outputs hold only numbers and fixed words, so that a workflow can safely use them in a script. */
function stepOutputs({ result, summary, baseline }: Report): string {
  const values = {
    result,
    findings: summary.findingCount,
    "new-findings": baseline?.new ?? summary.findingCount,
    flaky: summary.tests.flaky,
  };
  return Object.entries(values)
    .map(([name, value]) => `${name}=${value}\n`)
    .join("");
}
