// Which call of the user's script started which step.

import { resolve } from "node:path";
import type { Runner } from "../model/runner.js";
import type { Call } from "../model/script.js";
import type { Script } from "../scripts/calls.js";
import { isFile, projectPath } from "../system/files.js";
import { baseName } from "../text/paths.js";
import type { StepRecord } from "./record.js";

/** The programs that print a tool's errors, where the names differ. */
const STARTED_BY: Record<string, RegExp> = {
  gcc: /^(?:g?cc|[gc]\+\+|clang(?:\+\+)?)(?:-\d+)?$/,
  rustc: /^(?:cargo|rustc)$/,
  clippy: /^cargo$/,
  tsc: /^(?:vue-)?tsc$/,
};

export function matchCalls(
  records: StepRecord[],
  { calls, claimedBy }: Script,
  runners: Runner[],
  projectRoot: string,
): Map<StepRecord, Call> {
  const matches = new Map(records.flatMap((it) => (it.opening.call ? [[it, it.opening.call] as const] : [])));
  const taken = new Set(matches.values());
  for (const record of records.filter((it) => !matches.has(it))) {
    const { tool, cwd } = record.opening;
    const runner = runners.find(({ name }) => name === tool);
    const isProgram = (word: string): boolean => STARTED_BY[tool]?.test(baseName(word)) ?? baseName(word) === tool;
    const own = runner ? claimedBy(tool) : calls.filter((it) => it.argv.slice(0, 4).some(isProgram));
    const free = own.filter((it) => !taken.has(it));
    const folder = cwd && projectPath(projectRoot, resolve(projectRoot, cwd));
    const path = firstPath(record);
    const call =
      free.find((it) =>
        folder ? (it.cwd ?? ".") === folder : path && isFile(resolve(projectRoot, it.cwd ?? ".", path)),
      ) ??
      // A tool may change its folder, and one call may print several steps.
      (runner && !folder ? free[0] : undefined) ??
      (own.length === 1 && (!folder || !taken.has(own[0] as Call) || !runner) ? own[0] : undefined) ??
      // If the command is a single program, it printed whatever a checker said.
      (!runner && calls.length === 1 && calls[0]?.argv.length ? calls[0] : undefined);
    if (call) matches.set(record, call);
    if (call) taken.add(call);
  }
  return matches;
}

function firstPath({ problems, entries }: StepRecord): string | undefined {
  const [entry] = entries.values();
  return (problems[0] ?? entry?.problems?.[0])?.problem.positions?.[0]?.path ?? entry?.node.file;
}
