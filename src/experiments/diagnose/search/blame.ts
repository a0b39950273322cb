// Confirms that a failure began within a span of commits, and finds the fewest hunks that bring it about.
import { plural } from "../../../text/clean.js";
import type { Conclusion, History, Piece, Revision, Setup, TestsFrom } from "../model.js";
import { confirm, confirmationRuns, MOSTLY_FAILING } from "./confirm.js";
import { otherDependencies } from "./dependencies.js";
import { commitOf, inconclusive, MOST_SUSPECTS, nameOf, suspectsOf, titleOf } from "./describe.js";
import { fewest } from "./fewest.js";
import { endsOf, failsSo, type Revisions, type Span } from "./revisions.js";
import { triesFor, weightOf } from "./split.js";
import type { Trials } from "./trials.js";

/** Where several commits are left, their hunks may tell which. With more than this, that takes too many runs. */
const MOST_HUNKS_OF_A_SPAN = 64;

/** `among` is the number of commits that were searched. */
export async function blame(span: Span, revisions: Revisions, among: number): Promise<Conclusion> {
  const { trials, history, failing, at } = revisions;
  const { bad, good } = endsOf(span);
  const suspects = span.slice(0, -1);
  // Give both sides the same test files, or those could make the difference.
  const tests = revisions.testsAt(good);
  const between = (): string =>
    `${failsSo(trials, failing)} Passes at ${nameOf(good)} and fails ${bad.uncommitted ? "with" : "at"} ${nameOf(bad)}`;
  const unrepeatable = (): Conclusion => inconclusive(`${between()}, but that could not be repeated.`);
  const undecided: Conclusion = {
    ...inconclusive(`${between()}. Nothing can be said of ${plural(span.length - 2, "commit")} between them.`),
    suspects: suspectsOf(suspects),
  };

  if (suspects.length === 1) trials.suspect(titleOf(bad));
  const all = await history.hunks(good, bad, tests);
  const isTooWide = suspects.length > 1 && all.length > MOST_HUNKS_OF_A_SPAN;
  // Where a whole commit altered the message, the caller searches again, and confirms that.
  const isReworded = span.some((it) => trials.wasReworded(at(it)));
  if (isTooWide && isReworded) return undecided;
  const runs = confirmationRuns(trials, among, 0, all.length > 1 ? triesFor(all.length) + 2 : 0);
  if (!(await confirm(trials, at(bad, tests), at(good), runs, MOSTLY_FAILING))) return unrepeatable();
  if (all.length === 0)
    return inconclusive(`${between()}, though their files are the same.`, "Does it read Git's data?");

  const changed = async (culprit: Revision, hunks: Piece[], more = ""): Promise<Conclusion> => {
    const upgraded = await otherDependencies(history, culprit, `${between()}.`, hunks);
    if (upgraded) return { ...upgraded, suspects: [...suspectsOf([culprit]), ...(upgraded.suspects ?? [])] };
    const failedLater = trials.of(at(good)).some((it) => it.failedLater);
    return {
      verdict: "change",
      summary: `${failsSo(trials, failing)} ${failedLater ? "The failing line passed" : "Passed"} before ${culprit.uncommitted ? "" : "commit "}${nameOf(culprit)}${more}.`,
      commit: culprit.uncommitted ? undefined : commitOf(culprit),
      notes: failedLater ? [`At ${nameOf(good)} the test gets past that line, and fails further down.`] : [],
    };
  };
  trials.known = suspects.length === 1 ? await changed(bad, all) : undecided;
  if (isTooWide) return undecided;

  const patched = (hunks: Piece[]): Setup => (hunks.length === all.length ? at(bad, tests) : at(good, tests, hunks));
  const hunksOf = (parts: { hunks: Piece[] }[]): Piece[] =>
    all.filter((it) => parts.some(({ hunks }) => hunks.includes(it)));
  const found = await fewest(
    partsOf(all),
    async (some, left) => (await trials.once(patched(hunksOf(some)), left)).outcome,
  );
  if (found.isEntangled) {
    const known = suspects.length === 1 ? await changed(bad, all) : undecided;
    const note = `Most of the ${all.length} hunks only work together, so they were not narrowed down.`;
    return { ...known, notes: [...(known.notes ?? []), note] };
  }
  const exact = hunksOf(found.items);
  // A flaky test makes the search keep hunks that are not needed, so an answer of several is checked more often.
  const checks = all.length > 1 ? Math.min(found.items.length, 2) * 2 : 0;
  if (!(await confirm(trials, patched(exact), at(good), checks, "F"))) return unrepeatable();
  const items = isReworded ? exact : await withoutRewording(exact, patched, trials);
  const source =
    suspects.length === 1 ? { culprit: bad, own: all, hunks: items } : await sourceOf(items, span, history, tests);
  if (!source) return undecided;
  const { culprit, own, hunks } = source;
  const share =
    own.length > 1 ? `; ${hunks.length} of its ${own.length} hunks ${hunks.length > 1 ? "break" : "breaks"} it` : "";
  const { notes = [], ...conclusion } = await changed(culprit, hunks, share);
  if (conclusion.verdict !== "change") return { ...conclusion, notes };
  if (!found.isFewest) notes.push("Fewer hunks may be enough.");
  if (suspects.length > 1) notes.push(`Commits around it cannot be tried, so its hunks were tried on ${nameOf(good)}.`);
  const shown = [];
  for (const it of hunks)
    shown.push({ file: it.file, line: it.line, diff: it.diff, above: await history.linesAbove(it) });
  return { ...conclusion, hunks: shown, notes };
}

/** Each hunk by itself, but those of manifests and lockfiles together. */
function partsOf(hunks: Piece[]): { hunks: Piece[]; weight: number }[] {
  const declaring = hunks.filter((it) => it.declaresDependencies);
  const parts = [...hunks.filter((it) => !it.declaresDependencies).map((it) => [it]), declaring];
  return parts.flatMap((part) => (part[0] ? [{ hunks: part, weight: weightOf(part[0]) }] : []));
}

/** A message may show values that have no part in the failure. A hunk that only changes those is not to blame. */
async function withoutRewording(hunks: Piece[], patched: (hunks: Piece[]) => Setup, trials: Trials): Promise<Piece[]> {
  const rest = hunks.filter((hunk) => !trials.wasReworded(patched(hunks.filter((it) => it !== hunk))));
  if (rest.length === 0 || rest.length === hunks.length) return hunks;
  return (await trials.inAnyWords(() => trials.once(patched(rest), 0))).outcome === "failed" ? rest : hunks;
}

/** The one revision that made all of these edits. It can be known even if it does not build. */
async function sourceOf(edits: Piece[], span: Span, history: History, tests: TestsFrom) {
  if (span.length > MOST_SUSPECTS) return undefined;
  const sources = [];
  for (const [place, culprit] of span.slice(0, -1).entries()) {
    const own = await history.hunks(span[place + 1] as Revision, culprit, tests);
    const hunks = own.filter(({ edit }) => edits.some((it) => it.edit === edit));
    if (hunks.length > 0) sources.push({ culprit, own, hunks });
  }
  return sources.length === 1 && sources[0]?.hunks.length === edits.length ? sources[0] : undefined;
}
