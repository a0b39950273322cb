// Drops duplicate steps: if a probe and a console reader saw the same step, the probe wins.
import type { StepRecord } from "./record.js";

/** Leaves out the console's steps that a probe saw too, and those that a test started. */
export function withoutTwins(records: StepRecord[], mayBeNested: (tool: string) => boolean): StepRecord[] {
  const unpaired = new Set(records.filter(({ opening }) => opening.source === "probe"));
  let left = records.filter(({ opening }) => opening.source === "console");
  const pair = (isTwin: (read: StepRecord, probed: StepRecord) => boolean): void => {
    left = left.filter((read) => {
      const twin = [...unpaired].find((it) => it.opening.tool === read.opening.tool && isTwin(read, it));
      return !twin || !unpaired.delete(twin);
    });
  };
  pair(shareFailure);
  pair((read, probed) => hasFailed(read) === hasFailed(probed));
  pair((read, probed) => hasFailed(probed) || !read.close);
  const own = left.filter(
    ({ during = [], opening }) => !during.some((it) => it.opening.tool === opening.tool || mayBeNested(opening.tool)),
  );
  return records.filter((it) => it.opening.source === "probe" || own.includes(it));
}

/**
 * Whether a test started this step: no script calls it, the console never showed it, and a tool without a probe passed.
 */
export function isStartedByTest(record: StepRecord, all: StepRecord[], calls: Map<StepRecord, unknown>): boolean {
  const read = all.filter(({ opening }) => opening.source === "console");
  return (
    !calls.has(record) &&
    !read.some(({ opening }) => opening.tool === record.opening.tool) &&
    read.some((it) => calls.has(it) && it.close && !hasFailed(it))
  );
}

function hasFailed({ result, problems, entries, close }: StepRecord): boolean {
  if (result) return result.failures.some(({ advisory }) => !advisory) || result.loggedOutcome === "failed";
  const isBad = ({ state, problems }: { state: string; problems?: unknown }): boolean =>
    state === "failed" || state === "running" || (state !== "flaky" && problems !== undefined);
  return problems.length > 0 || Boolean(close?.status) || [...entries.values()].some(isBad);
}

function shareFailure(read: StepRecord, probed: StepRecord): boolean {
  const names = new Set(failedNames(probed));
  return failedNames(read).some((name) => names.has(name));
}

function failedNames({ entries }: StepRecord): (string | undefined)[] {
  return [...entries.values()].filter(({ state }) => state === "failed").map(({ node }) => node.path.at(-1));
}
