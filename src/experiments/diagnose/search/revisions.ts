// Runs the failing setup on old revisions.
import type { History, Piece, Revision, Setup, TestsFrom, Trial } from "../model.js";
import { type Boundary, bisect } from "./bisect.js";
import { inconclusive, nameOf } from "./describe.js";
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
  /** Reasons that two ways gave alike, and so have nothing to do with the tests. */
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
    for (const way of ways.toSorted((a, b) => Number(b === lastUseful) - Number(a === lastUseful))) {
      chosen.set(revision.sha, way);
      const { reason } = trial;
      trial = await trials.once(at(revision), left);
      if (reason && reason === trial.reason) hopeless.add(reason);
      if (trial.outcome !== "neither") lastUseful = way;
      if (trial.outcome !== "neither" || trial.obstacle || hopeless.has(trial.reason)) break;
    }
    return trial;
  }

  function bisectLine(line: Revision[], probablyGood: number[] = []): Promise<Boundary> {
    let [fails, passes] = [`Fails at ${nameOf(line[0] as Revision)}`, ""];
    return bisect(line, probablyGood, async (place, left) => {
      const revision = line[place] as Revision;
      const { outcome } = await attempt(revision, left + 2 * trials.repeats);
      if (outcome === "failed") fails = `Fails at ${nameOf(revision)}`;
      if (outcome === "passed") passes = `, and passed once at ${nameOf(revision)}`;
      trials.known = inconclusive(`${failsSo(trials, failing)} ${fails}${passes}.`);
      return outcome;
    });
  }

  /** The span of a boundary. A merge is to blame only if no branch that it brought in is. */
  async function spanOf(line: Revision[], boundary: Boundary): Promise<Span> {
    const span = line.slice(boundary.bad, (boundary.good ?? line.length) + 1);
    const { bad, good } = endsOf(span);
    for (const side of span.length === 2 && !bad.uncommitted ? await history.merged(bad, good) : []) {
      const { outcome } = await attempt(side[0] as Revision, Math.log2(side.length) + 2 * trials.repeats);
      const found = outcome === "failed" ? await bisectLine(side) : undefined;
      if (found?.good !== undefined) return spanOf(side, found);
    }
    return span;
  }

  return { trials, history, failing, at, testsAt, attempt, bisectLine, spanOf };
}
