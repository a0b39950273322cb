import { renderExplanation } from "../formats/explanation.js";
import type { FormatOptions } from "../model/options.js";
import { largestThat } from "../selection/budget.js";
import { estimateTokens, fitsTokens } from "../selection/tokens.js";
import { WhyfailError } from "../system/errors.js";
import { recallFinding } from "./last-run.js";
import { commandRequoter, shellAtHand } from "./shell.js";
import { sourceReader } from "./source-lines.js";

const SOURCE_CONTEXT = 4;

export interface ExplainOptions extends FormatOptions {
  project?: string;
  format: "text" | "json";
  budget?: number;
  redact?: boolean;
}

export function explain(id: string | undefined, options: ExplainOptions): string {
  const { format, budget, redact } = options;
  const { report, finding } = recallFinding(id, options);
  const quoted = commandRequoter(report.projectRoot, options.shell ?? shellAtHand())(finding);
  const withSource = sourceReader(report.projectRoot, SOURCE_CONTEXT, redact)(quoted);
  const render = (limit?: number): string => renderExplanation(withSource, format, options, limit);
  const whole = render();
  if (budget === undefined || fitsTokens(whole, budget)) return whole;
  const limit = largestThat((it) => fitsTokens(render(it), budget), whole.length);
  if (limit >= 0) return render(limit);
  throw new WhyfailError(
    `a budget of ${budget} tokens is too small for this finding`,
    `Give at least ${estimateTokens(render(0))}.`,
  );
}
