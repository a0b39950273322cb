import type { Omitted, Report } from "../model/report.js";

type Lists = Pick<Report, "findings" | "flaky" | "modules" | "diagnostics" | "tests">;

/** Replaces a report's lists with shorter ones. Totals stay true, and `omitted` counts what was left out. */
export function keepOnly(report: Report, lists: Partial<Lists>): Report {
  const kept = { ...report, ...lists };
  const ids = new Set(kept.findings.map(({ id }) => id));
  const groups = report.groups
    .map((group) => ({ ...group, findingIds: group.findingIds.filter((id) => ids.has(id)) }))
    .filter(({ findingIds }) => findingIds.length > 0);
  const lost = (key: keyof Omitted, left: unknown[] = []): number =>
    (report.omitted?.[key] ?? 0) + (report[key]?.length ?? 0) - left.length;
  const omitted: Omitted = {
    findings: lost("findings", kept.findings),
    modules: lost("modules", kept.modules),
    flaky: lost("flaky", kept.flaky),
    groups: lost("groups", groups),
    diagnostics: lost("diagnostics", kept.diagnostics),
    tests: lost("tests", kept.tests) || undefined,
  };
  return { ...kept, groups, omitted: Object.values(omitted).some(Boolean) ? omitted : undefined };
}
