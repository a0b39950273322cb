import type { Command } from "commander";
import { renderReport } from "../../app/render.js";
import type { Attempt } from "../../app/reproduce.js";
import { withFailingLines } from "../../app/source-lines.js";
import { sayWhereLogIs } from "../build.js";
import { documentFlags, examples, processFlags, projectFlag } from "../flags.js";
import { emit, type ReportFlags, styleFor } from "../present.js";
import { type WatchFlags, watch } from "../watch.js";

const EXIT_STATUSES = { fixed: 0, reproduced: 1, not_reached: 2 };

export function defineRepro(command: Command): void {
  command.argument("[finding]", "its number in the last report, or the start of its ID (default: the only one)");
  processFlags(projectFlag(command)).option("--alone", "run only the finding's own command, and never a wider one");
  examples(documentFlags(command, ["text", "json"], "text"), [
    "whyfail repro api-carttest-addsup-failure",
    "whyfail repro 2 && git commit -am 'Fix the total'",
  ]).action(async (id: string | undefined, flags: ReportFlags & WatchFlags) => {
    const { attemptJson, reproduce } = await import("../../app/reproduce.js");
    const attempt = await watch(flags, (hooks) => reproduce(id, { ...flags, ...hooks }));
    sayWhereLogIs(attempt.report);
    await emit(
      flags.format === "json" ? `${JSON.stringify(attemptJson(attempt, flags))}\n` : await attemptText(attempt, flags),
      flags.output,
    );
    process.exitCode = exitStatusOf(attempt);
  });
}

function exitStatusOf({ outcome, report }: Attempt): number {
  const ranOutOfTime = report.findings.some((it) => it.reportKind === "command" && it.failureKind === "timeout");
  return (ranOutOfTime && report.run?.exitStatus) || EXIT_STATUSES[outcome];
}

async function attemptText(attempt: Attempt, flags: ReportFlags): Promise<string> {
  const { describeAttempt, evidenceOf } = await import("../../app/reproduce.js");
  const verdict = `${describeAttempt(attempt)}\n`;
  // The verdict already counts the findings that are not shown.
  const evidence = { ...evidenceOf(attempt), omitted: undefined };
  if (evidence.findings.length === 0) return verdict;
  const { budget, shell } = flags;
  const options = { ...styleFor(flags), budget, shell, wrap: (text: string) => `${verdict}\n${text}` };
  return renderReport(withFailingLines(evidence, flags.redact !== false), "text", options);
}
