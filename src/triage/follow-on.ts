import type { Finding } from "../model/report.js";
import { headline } from "../text/headline.js";
import { groupBy } from "../text/order.js";

/**
 * A failure that is remembered and thrown again: how to read its subject from the first failure, and from the repeats.
 */
interface Repetition {
  origin(text: string, testClass: string): string[];
  repeat(text: string): string | undefined;
}

/** The subject of a first failure whose trace was trimmed. */
const UNNAMED = "";

const REPETITIONS: Repetition[] = [
  { origin: failedInitializers, repeat: (text) => /Could not initialize class ([\w.$]*[\w$])/.exec(text)?.[1] },
  {
    origin: (text) => springContext(text, "Failed to load ApplicationContext for ") ?? [],
    repeat: (text) => springContext(text, "skipping repeated attempt to load context for ")?.[0],
  },
];

/** Includes the test's own class, which fails with its base class even though no frame names it. */
function failedInitializers(text: string, testClass: string): string[] {
  const named = [...text.matchAll(/^\s{1,8}at (?:\S{0,99}\/)?([\w.$]+)\.<clinit>\(/gm)].map(([, name = ""]) => name);
  if (named.length > 0 || text.includes("Could not initialize class ")) return [...named, testClass];
  return /^(?:java\.lang\.)?ExceptionInInitializer/.test(text) ? [UNNAMED, testClass] : [];
}

/** Spring describes a context by its configuration, after an identity hash and the test class. */
function springContext(text: string, lead: string): [string] | undefined {
  const start = text.indexOf(lead);
  if (start < 0) return undefined;
  const line = text.slice(start + lead.length).split("\n", 1)[0] ?? "";
  return [line.replace(/@[\da-f]+|testClass = [^,]{0,500},/g, "").trim()];
}

/** Gives each follow-on failure the cause of the failure that it follows from. */
export function joinFollowOns(findings: Finding[]): void {
  for (const { origin, repeat } of REPETITIONS) {
    const repeats = new Map<Finding, string>();
    for (const finding of findings) {
      const subject = repeat(textOf(finding));
      if (subject) repeats.set(finding, subject);
    }
    if (repeats.size === 0) continue;
    const subjectsOf = (it: Finding): string[] =>
      origin(textOf(it), it.testClass).filter((subject) => subject !== repeats.get(it));
    const amongFirsts = indexOrigins(
      findings.filter((it) => !repeats.has(it)),
      subjectsOf,
    );
    // A class may also fail to initialize because it uses another class that failed.
    const amongRepeats = indexOrigins([...repeats.keys()], subjectsOf);
    // If the first failure was swallowed, its repeats still belong together.
    const alike = groupBy(repeats.keys(), (it) => repeats.get(it));
    for (const finding of repeats.keys()) {
      const chain = new Set([finding]);
      for (const link of chain) {
        const subject = repeats.get(link);
        if (subject)
          chain.add(amongFirsts(link, subject) ?? amongRepeats(link, subject) ?? alike.get(subject)?.[0] ?? link);
      }
      if (chain.size > 1) joinRepeat(finding, [...chain].at(-1) as Finding, repeats);
    }
  }
}

/** A repeat that quotes no cause gets that of the first failure, so that it makes sense when shown alone. */
function joinRepeat(finding: Finding, first: Finding, repeats: Map<Finding, string>): void {
  follow(finding, first);
  const cause = first.rootCause ?? (repeats.has(first) ? undefined : first.message);
  if (finding.rootCause || !cause) return;
  finding.rootCause = headline(`failed earlier: ${cause}`, undefined);
  finding.errorCategory = first.errorCategory;
}

function textOf({ detail, failureType = "" }: Finding): string {
  return detail.trace ?? `${failureType} ${detail.message}`;
}

/** Finds the nearest first failure of a subject: in the same class, or else in the same module, which shares a JVM. */
function indexOrigins(candidates: Finding[], subjectsOf: (finding: Finding) => string[]) {
  const keysOf = ({ modulePath, testClass }: Finding, subject: string): string[] => [
    `${subject}\n${modulePath}\n${testClass}`,
    `${subject}\n${modulePath}`,
    subject,
  ];
  const claims = candidates.flatMap((finding) =>
    subjectsOf(finding).flatMap((subject) => keysOf(finding, subject).map((key) => ({ key, finding }))),
  );
  const byKey = groupBy(claims, ({ key }) => key);
  return (repeat: Finding, subject: string): Finding | undefined => {
    const named = keysOf(repeat, subject).find((key) => byKey.has(key));
    if (named) return byKey.get(named)?.[0].finding;
    // A first failure with no subject is used only if it is the only one, and the repeat quotes no other cause.
    const [lone, second] = byKey.get(`${UNNAMED}\n${repeat.modulePath}`) ?? [];
    const agrees = repeat.rootCause?.includes(lone?.finding.rootCause ?? "") ?? true;
    return !second && agrees ? lone?.finding : undefined;
  };
}

export function follow(finding: Finding, origin: Finding): void {
  finding.detail.cause = origin.detail.cause;
  finding.detail.followOn = true;
}
