// The JSON that the MCP tools return, cut to an agent's budget.
import type { Changes } from "../compare/changes.js";
import type { DiagnosisDocument } from "../model/diagnosis.js";
import type { Report } from "../model/report.js";
import { largestThat } from "../selection/budget.js";
import { fitsTokens } from "../selection/tokens.js";
import { truncate } from "../text/clean.js";
import { renderReport } from "./render.js";

/** Each list of changes may name one ID for every 400 tokens of the budget. */
const TOKENS_FOR_AN_ID = 400;

/** The JSON report, with `sinceLastRun` if there was a run before. */
export function runJson({ report, changes }: { report: Report; changes?: Changes }, budget: number): object {
  const most = Math.floor(budget / TOKENS_FOR_AN_ID);
  const lists = Object.entries(changes ?? {}) as [string, string[]][];
  const cut = lists.filter(([, ids]) => ids.length > most).map(([state, ids]) => [state, ids.length - most]);
  const sinceLastRun = {
    ...Object.fromEntries(lists.map(([state, ids]) => [state, ids.slice(0, most)])),
    omitted: cut.length > 0 ? Object.fromEntries(cut) : undefined,
  };
  const wrap = (json: string): string =>
    `${json.trimEnd().slice(0, -1)},"sinceLastRun":${JSON.stringify(sinceLastRun)}}`;
  return JSON.parse(renderReport(report, "json", { budget, wrap: changes && wrap }));
}

/** Leaves out the list of experiments, which `runs` sums up, and cuts the diffs to the budget. */
export function diagnosisJson({ experiments: _, ...diagnosis }: DiagnosisDocument, budget: number): object {
  const withDiffs = (limit: number): string =>
    JSON.stringify({
      ...diagnosis,
      hunks: diagnosis.hunks?.map((it) => ({ ...it, diff: truncate(it.diff, limit + 1) })),
    });
  const limit = largestThat((it) => fitsTokens(withDiffs(it), budget), JSON.stringify(diagnosis).length);
  return JSON.parse(withDiffs(Math.max(0, limit)));
}
