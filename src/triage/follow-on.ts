import type { Finding } from "../model/report.js";
import { groupBy } from "../text/order.js";

/** A failure that is remembered and thrown again: how to read its subject from the first, and from the later ones. */
interface Echo {
  origin(text: string): string[];
  repeat(text: string): string | undefined;
}

const ECHOES: Echo[] = [
  {
    origin: (text) =>
      text.includes(".<clinit>(")
        ? [...text.matchAll(/^\s{1,8}at (?:\S{0,99}\/)?([\w.$]+)\.<clinit>\(/gm)].map(([, name = ""]) => name)
        : [],
    repeat: (text) => /Could not initialize class ([\w.$]*[\w$])/.exec(text)?.[1],
  },
  {
    origin: (text) => springContext(text, "Failed to load ApplicationContext for ") ?? [],
    repeat: (text) => springContext(text, "skipping repeated attempt to load context for ")?.[0],
  },
];

/** Spring describes a context by its configuration, after an identity hash and the test class. */
function springContext(text: string, lead: string): [string] | undefined {
  const start = text.indexOf(lead);
  if (start < 0) return undefined;
  const line = text.slice(start + lead.length).split("\n", 1)[0] ?? "";
  return [line.replace(/@[\da-f]+|testClass = [^,]{0,500},/g, "").trim()];
}

/** Gives each follow-on failure the cause of the failure that it follows from. */
export function joinFollowOns(findings: Finding[]): void {
  const textOf = ({ detail }: Finding): string => detail.trace ?? detail.message;
  for (const { origin, repeat } of ECHOES) {
    const repeats = new Map(
      findings.flatMap((finding) => (repeat(textOf(finding)) ? [[finding, repeat(textOf(finding))] as const] : [])),
    );
    if (repeats.size === 0) continue;
    const claims = findings.flatMap((finding) =>
      repeats.has(finding) ? [] : origin(textOf(finding)).map((subject) => ({ subject, finding })),
    );
    const origins = groupBy(claims, ({ subject }) => subject);
    const firstRepeats = groupBy(repeats, ([, subject]) => subject);
    for (const [finding, subject = ""] of repeats) {
      const candidates = origins.get(subject) ?? [];
      const found = candidates.find((it) => it.finding.modulePath === finding.modulePath) ?? candidates[0];
      // Where the first failure was swallowed, its echoes still belong together.
      const first = found?.finding ?? firstRepeats.get(subject)?.[0][0];
      if (first && first !== finding) follow(finding, first);
    }
  }
}

export function follow(finding: Finding, origin: Finding): void {
  finding.detail.cause = origin.detail.cause;
  finding.detail.followOn = true;
}
