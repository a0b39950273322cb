import type { Finding } from "../model/report.js";
import { compareText, groupBy } from "../text/order.js";

const LONGEST_ID = 300;

/** prmaven's rule, so that the IDs of tests stay what they were. */
export function findingId(words: string[]): string {
  const dashed = words
    .join(":")
    .slice(0, LONGEST_ID)
    .replace(/[./]/g, "-")
    .replace(/[^\w-]+/g, "-");
  return dashed.replace(/^-+|-+$/g, "").toLowerCase() || "maven-finding";
}

/**
 * Adds a suffix to IDs that collide. It comes from the fingerprint, so it stays the same when other findings are fixed.
 */
export function makeIdsUnique(findings: Finding[]): void {
  const byId = groupBy(findings, ({ id }) => id);
  const taken = new Set(byId.keys());
  for (const same of byId.values()) {
    if (same.length === 1) continue;
    for (const [stem, twins] of groupBy(same, ({ id, fingerprint }) => `${id}-${fingerprint.slice(0, 6)}`)) {
      let serial = 1;
      for (const finding of twins) {
        do finding.id = serial++ === 1 ? stem : `${stem}-${serial - 1}`;
        while (taken.has(finding.id));
        taken.add(finding.id);
      }
    }
  }
}

export function sortById(findings: Finding[]): Finding[] {
  return findings.toSorted((a, b) => compareText(a.id, b.id));
}
