import { appendFileSync } from "node:fs";
import { join } from "node:path";
import type { Report } from "../../model/report.js";
import { describeError } from "../../system/errors.js";
import { writeWhole } from "../../system/write-file.js";
import { type RenderOptions, renderReport } from "../render.js";

export function currentCi(): "github" | "gitlab" | undefined {
  if (process.env.GITHUB_ACTIONS === "true") return "github";
  return process.env.GITLAB_CI ? "gitlab" : undefined;
}

/** Writes the files that this CI system picks up. One that cannot be written is a notice, and changes nothing else. */
export async function writeCiFiles(
  report: Report,
  projectRoot: string,
  options: RenderOptions,
  onNotice: (text: string) => void,
): Promise<void> {
  const { GITHUB_STEP_SUMMARY: summary, GITHUB_OUTPUT: outputs, CI_PROJECT_DIR: checkout = projectRoot } = process.env;
  const whole = { title: options.title, redact: options.redact };
  const steps = {
    github: [
      () => summary && appendFileSync(summary, renderReport(report, "markdown", whole)),
      () => outputs && appendFileSync(outputs, stepOutputs(report)),
    ],
    gitlab: [
      () => writeWhole(join(checkout, "gl-code-quality-report.json"), renderReport(report, "codequality", whole)),
      () => writeWhole(join(checkout, "whyfail-junit.xml"), renderReport(report, "junit", whole)),
    ],
  };
  const system = currentCi();
  for (const step of system ? steps[system] : []) {
    try {
      await step();
    } catch (error) {
      onNotice(`A file for ${system} could not be written: ${describeError(error)}.`);
    }
  }
}

/** Only numbers and fixed words, so that a workflow can use them in a script. */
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
