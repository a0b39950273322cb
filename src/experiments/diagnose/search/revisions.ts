// Runs the failing setup on old revisions.
import type { History, Piece, Revision, Setup, TestsFrom, Trial } from "../model.js";
import { type Boundary, bisect, type TryAt } from "./bisect.js";
import { inconclusive, nameOf, titleOf } from "./describe.js";
import { weightOf } from "./split.js";
import type { Trials } from "./trials.js";

/** From a revision that fails to an older one that passes. Those between them do neither. */
export type Span = Revision[];

export type Revisions = ReturnType<typeof openRevisions>;

export const endsOf = (span: Span) => ({ bad: span[0] as Revision, good: span.at(-1) as Revision });

/** Begins every summary of a test that fails steadily. */
export function failsSo(trials: Trials, failing: Setup): string {
  return `Fails ${failing.company.kind === "alone" ? "alone" : "after other tests"}${trials.often(failing, "failed")}.`;
}

/** With `ownTests` each revision runs its own tests, and otherwise today's. */
export function openRevisions(trials: Trials, history: History, failing: Setup, ownTests = false) {
  const chosen = new Map<string, TestsFrom>();
  /** Reasons that every way gave alike, and so have nothing to do with the tests. */
  const hopeless = new Set<string | undefined>();
  let lastUseful: TestsFrom | undefined;
  const testsAt = ({ sha }: Revision): TestsFrom => (ownTests ? "own" : (chosen.get(sha) ?? "file"));
  const at = (revision: Revision, tests = testsAt(revision), hunks?: Piece[]): Setup => ({
    ...failing,
    code: { revision, tests, hunks },
  });

  /** Tries each way to take the test along, until it runs. */
  async function attempt(revision: Revision, left: number): Promise<Trial> {
    const ways = ownTests || chosen.has(revision.sha) ? [testsAt(revision)] : await history.waysTo(revision);
    let trial: Trial = { outcome: "neither" };
    const reasons: Trial["reason"][] = [];
    for (const way of ways.toSorted((a, b) => Number(b === lastUseful) - Number(a === lastUseful))) {
      chosen.set(revision.sha, way);
      trial = await trials.once(at(revision), left);
      reasons.push(trial.reason);
      if (trial.outcome !== "neither") lastUseful = way;
      if (trial.outcome !== "neither" || trial.obstacle || hopeless.has(trial.reason)) break;
    }
    const isAlike = reasons.length === ways.length && reasons.every((it) => it === trial.reason);
    if (trial.reason && ways.length > 1 && isAlike) hopeless.add(trial.reason);
    return trial;
  }

  /** Shows the one commit of a span that changed what the test loads, even if that is behind a merge. */
  async function announce(revision: Revision, parent: Revision): Promise<void> {
    const sides = revision.uncommitted ? [] : await history.merged(revision, parent);
    const suspects = sides.flatMap((side) => side.slice(0, -1).filter((it) => weightOf(it) > 0));
    const [only, second] = sides.length > 0 ? suspects : [revision];
    if (only && !second) trials.suspect(titleOf(only));
  }

  /** `endPasses` is known of the line's oldest revision, or was said by the user. */
  function bisectLine(line: Revision[], probablyGood: number[] = [], endPasses = false): Promise<Boundary> {
    let [fails, passes] = [`Fails at ${nameOf(line[0] as Revision)}`, ""];
    let announced: number | undefined;
    const onLikely = async (place: number, hasPassed: boolean): Promise<void> => {
      if (ownTests || place === announced || !(hasPassed || endPasses)) return;
      announced = place;
      await announce(line[place] as Revision, line[place + 1] as Revision);
    };
    const tryAt: TryAt = async (place, left) => {
      const revision = line[place] as Revision;
      const { outcome } = await attempt(revision, left + 2 * trials.repeats);
      if (outcome === "failed") fails = `Fails at ${nameOf(revision)}`;
      if (outcome === "passed") passes = `, and passed once at ${nameOf(revision)}`;
      trials.known = inconclusive(`${failsSo(trials, failing)} ${fails}${passes}.`);
      return outcome;
    };
    return bisect(line, probablyGood, tryAt, onLikely);
  }

  /** The span of a boundary. A merge is to blame only if no branch that it brought in is. */
  async function spanOf(line: Revision[], boundary: Boundary): Promise<Span> {
    const span = line.slice(boundary.bad, (boundary.good ?? line.length) + 1);
    const [bad, parent] = span as [Revision, Revision];
    for (const side of bad.uncommitted ? [] : await history.merged(bad, parent)) {
      // The branch most likely fails, so its tip is only tried if the search ends there.
      const found = await bisectLine(side, [], span.length === 2);
      const fails = async (): Promise<boolean> =>
        (await attempt(side[found.bad] as Revision, 2 * trials.repeats)).outcome === "failed";
      if (found.good === undefined || !(await fails())) continue;
      const inner = await spanOf(side, found);
      if (inner.length <= span.length || span.length === 2) return inner;
    }
    return span;
  }

  return { trials, history, failing, at, testsAt, attempt, bisectLine, spanOf };
}
