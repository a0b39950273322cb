// For what fails steadily: finds the change that made it fail.
import { plural } from "../../../text/clean.js";
import type { Conclusion, History, Revision, Setup } from "../model.js";
import type { Boundary } from "./bisect.js";
import { blame } from "./blame.js";
import { otherDependencies } from "./dependencies.js";
import { commitOf, inconclusive, listed, nameOf, titleOf } from "./describe.js";
import { endsOf, failsSo, openRevisions, type Revisions } from "./revisions.js";
import type { Trials } from "./trials.js";

const NO_REGRESSION = "Today's test passes in no revision that was tried, so no regression can be shown.";

/**
 * Someone who names a good commit, or has just written the test, is asking about the history. So the likely commit is
 * shown first. `searchChange` later gets these runs for nothing, and confirms it if nothing else is to blame.
 */
export async function previewChange(trials: Trials, failing: Setup): Promise<undefined> {
  const history = await trials.lab.history();
  if (typeof history === "string" || failing.place === "project" || !(history.hasGood || history.hasEditedTest)) return;
  const { at, bisectLine, spanOf } = openRevisions(trials, history, failing);
  const line = await history.line();
  const boundary = await bisectLine(line, await history.probablyGood(), history.hasGood);
  const span = boundary.good === undefined ? [] : await spanOf(line, boundary);
  const first = span.at(-2);
  if (first && (span.length === 2 || trials.wasReworded(at(first)))) trials.suspect(titleOf(first));
}

export async function searchChange(trials: Trials, failing: Setup): Promise<Conclusion> {
  const history = await trials.lab.history();
  const fails = failsSo(trials, failing);
  if (typeof history === "string")
    return { verdict: "always", summary: `${fails} No earlier revision was tried.`, notes: [history] };
  if (failing.place === "project") return copyDiffers(trials, failing, history);

  const revisions = openRevisions(trials, history, failing);
  const line = await history.line();
  const boundary = await revisions.bisectLine(line, await history.probablyGood(), history.hasGood);
  if (boundary.good !== undefined) return blameWithin(line, boundary, revisions);
  const never = await neverPassed(line, boundary, revisions);
  if (never.verdict !== "always") return never;
  const own = openRevisions(trials, history, failing, true);
  const edit = await findTestEdit(line, own);
  if (!edit) return never;
  const older = line.slice(boundary.bad + 1).map((it) => revisions.at(it));
  const failedOtherwise = older.some(trials.wasReworded) || older.flatMap(trials.of).some((it) => it.failedOtherwise);
  const first = failedOtherwise ? line[boundary.bad] : undefined;
  // That commit is no suspect: a long message changes with many commits that have no part in the failure.
  const subject = first?.subject ? ` (${first.subject})` : "";
  const since = first
    ? `It has failed with this message since ${nameOf(first)}${subject}, and with another before.`
    : "";
  // The user knows of their own edit, and has likely made it to show a bug.
  if (first && !first.uncommitted && edit.line[edit.boundary.bad]?.uncommitted) {
    return {
      ...inconclusive(
        `${fails} ${NO_REGRESSION} ${since}`,
        trials.lab.cannotSelect
          ? "The whole command ran, and its other tests may be what fails in older revisions. Diagnose a command that runs only this test."
          : "It passes without your uncommitted edit, which asks for something that no revision did. To find a regression, assert only what used to work.",
      ),
      lookedBack: never.lookedBack,
    };
  }
  const found = await blameWithin(edit.line, edit.boundary, own);
  const summary = found.summary.replace(
    " Passed before",
    ` ${NO_REGRESSION} An earlier form of the test passed before`,
  );
  const advice = "Either that edit of the test is wrong, or it asks for something that the code never did.";
  const notes = [...(found.notes ?? []), found.verdict === "change" ? advice : NO_REGRESSION, since];
  return { ...found, summary, lookedBack: never.lookedBack, notes: notes.filter(Boolean) };
}

function copyDiffers(trials: Trials, failing: Setup, { ignoredFiles }: History): Conclusion {
  const inCopies = (["copy", "copy with ignored files"] as const).flatMap((place) => trials.of({ ...failing, place }));
  const reason = inCopies.at(-1)?.reason;
  const ignored = ignoredFiles.length > 0 ? ` Among them: ${listed(ignoredFiles)}.` : "";
  return inconclusive(
    `${failsSo(trials, failing)} A clean copy of the project ${reason ? `says nothing: ${reason}` : "passes"}.`,
    `So no earlier revision was tried. Look at what Git ignores (\`git status --ignored\`): stale build products, local settings, files that a test left behind.${ignored}`,
  );
}

async function blameWithin(line: Revision[], boundary: Boundary, revisions: Revisions): Promise<Conclusion> {
  const { trials, at } = revisions;
  const span = await revisions.spanOf(line, boundary);
  const found = await blame(span, revisions, line.length);
  if (found.verdict === "change" || !span.some((it) => trials.wasReworded(at(it)))) return found;

  // One change broke it, and a later one only altered the message.
  trials.notes.push(`It has failed with its present message only since ${nameOf(endsOf(span).bad)}.`);
  return trials.inAnyWords(async () =>
    blame(await revisions.spanOf(span, await revisions.bisectLine(span)), revisions, line.length),
  );
}

/** `always`, if the experiments that lead there are valid. */
async function neverPassed(line: Revision[], { bad, oldest }: Boundary, revisions: Revisions): Promise<Conclusion> {
  const { trials, history, failing, at } = revisions;
  const [present, first, last] = [line[0], line[bad], line[oldest]] as [Revision, Revision, Revision];
  const commits = line.slice(0, oldest).filter(({ uncommitted }) => !uncommitted).length;
  const reach = commits > 0 ? `${nameOf(last)}, ${plural(commits, "commit")} back` : nameOf(last);
  const older = line.slice(bad + 1, oldest + 1).flatMap((it) => trials.of(at(it)).slice(-1));
  const blocked = older.find(({ obstacle }) => obstacle === "invalid") ?? older[0];
  const past = blocked
    ? `Fails wherever it could be run, back to ${nameOf(first)}. Older revisions, as far as ${reach}, say nothing: ${blocked.reason}.`
    : `Fails in every revision that could be tried, as far as ${reach}.`;
  const seen = `${failsSo(trials, failing)} ${past}`;
  const lookedBack = { ...commitOf(last), commits };

  // It may have passed in a revision where it could not be run, unless it was only written afterwards.
  const lacksTest = async (revision: Revision): Promise<boolean> =>
    (await trials.once(at(revision, "own"), 0)).obstacle === "absent";
  const wasWrittenThen = async (): Promise<boolean> =>
    !first.uncommitted && (await lacksTest(line[bad + 1] as Revision)) && !(await lacksTest(first));
  const hasRun = !blocked || blocked.obstacle === "absent" || blocked.obstacle === "other message";
  if (!hasRun && (blocked.obstacle === "invalid" || !(await wasWrittenThen()))) {
    const { notes = [] } = (blocked.obstacle !== "invalid" && (await otherDependencies(history, last, seen))) || {};
    if (notes.length === 0 && first.changesPackages)
      notes.push(`${nameOf(first)} changed the declared packages. With --install, older revisions get their own.`);
    return { ...inconclusive(seen, ...notes), lookedBack };
  }
  const upgraded = await otherDependencies(history, first, seen);
  if (upgraded) return upgraded;
  const broken: Setup = { ...failing, code: { revision: present, tests: "own", broken: true } };
  if (bad > 0 && (await history.loadsSources()) && (await trials.run(broken, 0)).outcome === "failed") {
    return inconclusive(
      `${failsSo(trials, failing)} It fails in the same way when the copy's sources are broken on purpose, so old revisions say nothing.`,
      "The test runs an installed or built copy of the project, or fails before it gets to the project's code.",
    );
  }
  return { verdict: "always", summary: seen, lookedBack, notes: history.cut ? [history.cut] : [] };
}

/** Today's test never passed. An earlier form of it may have, so each revision runs its own. */
async function findTestEdit(all: Revision[], own: Revisions) {
  const edits = new Set(await own.history.testEdits());
  if (![...edits].some((place) => place < all.length - 1)) return undefined;
  const line = all.map((it, place) => ({ ...it, weight: edits.has(place) ? 1 / (place + 1) ** 2 : 0 }));
  const boundary = await own.bisectLine(line);
  return boundary.good === undefined ? undefined : { line, boundary };
}
