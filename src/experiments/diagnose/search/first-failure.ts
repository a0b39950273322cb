// Makes the test fail again as it did: in a clean copy if that can be done, and otherwise in the project.
import type { Conclusion, Setup, Trial } from "../model.js";
import { searchConditions } from "./conditions.js";
import { inconclusive, listed } from "./describe.js";
import type { Trials } from "./trials.js";

const RUN_AGAIN = "Run the build again, and diagnose a finding of that run.";

export interface FirstFailure {
  setup: Setup;
  trial: Trial;
}

const aloneIn = (place: Setup["place"]): Setup => ({ place, company: { kind: "alone" } });
const suiteIn = (place: Setup["place"]): Setup => ({ place, company: { kind: "suite" } });

export async function firstFailure(trials: Trials): Promise<FirstFailure | Conclusion> {
  const history = await trials.lab.history();
  if (typeof history !== "string") {
    const clean = await failureIn(trials, "copy");
    if (clean) return clean;
    const isSound = [aloneIn("copy"), suiteIn("copy")].every((it) => trials.count(it, "neither") === 0);
    const fuller = !isSound && history.ignoredFiles.length > 0 && (await failureIn(trials, "copy with ignored files"));
    if (fuller) trials.notes.push(`The copy was given ignored files as they are now: ${listed(history.ignoredFiles)}.`);
    if (fuller) return fuller;
  }
  const { words } = trials;
  const atHome = await failureIn(trials, "project");
  // The message has turned out to vary, so the copy may have been sound after all.
  if (atHome && trials.words !== words && typeof history !== "string")
    return (await failureIn(trials, "copy")) ?? atHome;
  return atHome ?? searchRareFailure(trials);
}

async function failureIn(trials: Trials, place: Setup["place"]): Promise<FirstFailure | undefined> {
  const [alone, suite] = [aloneIn(place), suiteIn(place)];
  const first = await trials.run(alone, trials.streak - 1);
  // A second run shows whether the message is ever the same twice.
  if (trials.wasReworded(alone)) await trials.run(alone, trials.streak - 2);
  const trial = trials.of(alone).find(({ outcome }) => outcome === "failed");
  if (trial) return { setup: alone, trial };
  if (trials.lab.cannotSelect && first.outcome === "neither") return undefined;
  await trials.run(suite, trials.streak - 2);
  if (first.outcome === "passed" && trials.wasReworded(suite)) await trials.run(suite, trials.streak - 3);
  const inSuite = trials.of(suite).find(({ outcome }) => outcome === "failed");
  return inSuite && { setup: suite, trial: inSuite };
}

/** It has not failed yet. It may under other conditions, or by chance. */
async function searchRareFailure(trials: Trials): Promise<FirstFailure | Conclusion> {
  const { lab, experiments, streak } = trials;
  const [alone, suite] = [aloneIn("project"), suiteIn("project")];
  const unclear = [alone, suite].map((it) => trials.of(it).find(({ outcome }) => outcome === "neither")?.reason);
  if (unclear[0] && (unclear[1] || trials.count(suite) === 0))
    return inconclusive(`It neither passes nor fails as it did: ${unclear[0]}.`, RUN_AGAIN);
  if (unclear[1])
    return inconclusive(`Passes alone. The command that it failed in says nothing now: ${unclear[1]}.`, RUN_AGAIN);

  const place = trials.count(suiteIn("copy"), "passed") > 0 ? "copy" : "project";
  const base = unclear[0] ? suiteIn(place) : aloneIn(place);
  for (const round of await lab.variations()) {
    const varied = { ...suiteIn(place), variations: round };
    const trial = await trials.run(varied, streak - experiments.length);
    if (trials.wasReworded(varied)) trials.words = undefined;
    if (trials.count(varied, "failed") === 0) continue;
    for (let left = trials.repeats; left > 0; left -= 1) {
      const again = await trials.run(suiteIn(place), left + streak);
      if (again.outcome === "failed") return { setup: suiteIn(place), trial: again };
    }
    const found = await searchConditions(trials, suiteIn(place), round, "failed");
    if (found) return found;
    return { setup: suiteIn(place), trial };
  }
  const end = Math.max(streak, experiments.length + trials.repeats);
  for (let left = end - experiments.length; left > 0; left -= 1) {
    const setup = left % 8 === 0 ? base : suiteIn(place);
    const trial = await trials.run(setup, left - 1);
    if (trial.outcome === "failed") return { setup, trial };
  }
  const passes = experiments.filter(({ outcome }) => outcome === "passed").length;
  const summary = `No longer fails: it passed ${passes} times, in the command that it failed in and under other conditions.`;
  if (!lab.lostVariables?.length)
    return {
      verdict: "gone",
      summary,
      notes: ["If nothing has changed since, it fails only rarely. Try a higher --runs."],
    };
  return inconclusive(
    `${summary} But the failing run also had ${listed(lab.lostVariables)}, whose value was not kept.`,
    "Set it, and diagnose again.",
  );
}
