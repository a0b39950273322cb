// Reads Mix's record of failed tests, to advise on `--failed`.
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Flag, flagValues, hasFlag } from "../../shell/flags.js";
import { NotStarted } from "../../system/errors.js";
import { isFile, statOf } from "../../system/files.js";
import { plural } from "../../text/clean.js";
import { buildFolder } from "./build-folder.js";
import type { ExUnitOptions } from "./options.js";
import type { MixProject } from "./project.js";

const HOUR_MS = 3_600_000;
const STALE_AFTER_HOURS = 2;
// Erlang's external term format of `{1, %{…}}`, up to the map's size:
// https://github.com/elixir-lang/elixir/blob/v1.19.0/lib/ex_unit/lib/ex_unit/failures_manifest.ex#L32
const HEADER = Buffer.from([131, 104, 2, 97, 1, 116]);

/** The failures that Mix has recorded for `--failed`, in every app. */
function recordedFailures({ root, modules }: MixProject): { count: number; ageHours: number } {
  const folder = join(root, modules[0].path);
  const build = resolve(folder, buildFolder(folder));
  let count = 0;
  let newest = 0;
  for (const path of modules.map(({ name }) => join(build, "lib", name, ".mix", ".mix_test_failures")).filter(isFile)) {
    const bytes = readFileSync(path);
    const size =
      bytes.length >= HEADER.length + 4 && bytes.subarray(0, HEADER.length).equals(HEADER)
        ? bytes.readUInt32BE(HEADER.length)
        : 0;
    count += size;
    if (size > 0) newest = Math.max(newest, statOf(path)?.mtimeMs ?? 0);
  }
  return { count, ageHours: (Date.now() - newest) / HOUR_MS };
}

export function hasRecordedFailures(project: MixProject): boolean {
  return recordedFailures(project).count > 0;
}

export interface Advice {
  hint?: string;
  /** The error to throw if the project's configuration turns out to require `--failed`. */
  refusal?: NotStarted;
}

/** Before a run: suggests `--failed` when it would save time, or requires it. */
export function adviseOnFailed(
  project: MixProject,
  flags: Flag[],
  { list, warn, enforceFailed }: ExUnitOptions,
  onNotice: (text: string) => void,
): Advice {
  const { count, ageHours } = recordedFailures(project);
  if (count === 0 || list) return {};
  const earlier = `${plural(count, "test")} failed in an earlier run`;
  const isRerun = hasFlag(flags, "failed");
  const isFullRun = !isRerun && !hasFlag(flags, "", "only", "exclude");
  const wayOut = "Use --failed to run just those, or --no-warn to run all.";
  const refusal = warn && isFullRun ? new NotStarted(`${earlier}, so a full run is refused`, wayOut) : undefined;
  if (refusal && enforceFailed) throw refusal;
  const hint = `${earlier}. Use --failed to run just those.`;
  if (warn && isFullRun) onNotice(`Tip: ${hint}`);
  if (warn && (isFullRun || isRerun) && ageHours > STALE_AFTER_HOURS) {
    onNotice(
      `Warning: the record of failures is ${Math.floor(ageHours)} hours old, and may be stale. Consider a full run.`,
    );
  }
  return { hint: isRerun || flagValues(flags, "").some((path) => path.includes(".exs")) ? undefined : hint, refusal };
}
