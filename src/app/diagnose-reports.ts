// Keeps experiments from changing the build's report files.
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Report } from "../model/report.js";
import { describeError, WhyfailError } from "../system/errors.js";
import { statOf } from "../system/files.js";
import { makeScratchFolder } from "../system/scratch.js";
import { succeeds } from "./last-run.js";
import { reportFilesOf } from "./read-build.js";

const AS_IT_WAS = { preserveTimestamps: true, dereference: true };

/** Puts the build's report files back afterwards. An experiment's would tell `why`, or a CI system, that all is well. */
export async function keepingReports<T>({ projectRoot, detail }: Report, experiments: () => Promise<T>): Promise<T> {
  const list = (): Promise<string[]> => reportFilesOf(projectRoot, detail.reportGlobs ?? []);
  const before = await list();
  const folder = makeScratchFolder();
  const kept = new Map(before.map((path, at) => [path, { copy: join(folder, `${at}`), time: statOf(path)?.mtimeMs }]));
  try {
    for (const [path, { copy }] of kept) keep(path, copy);
    return await experiments().finally(async () => {
      for (const path of await list()) if (!kept.has(path)) succeeds(() => rmSync(path));
      for (const [path, { copy, time }] of kept)
        if (statOf(path)?.mtimeMs !== time) succeeds(() => cpSync(copy, path, AS_IT_WAS));
    });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function keep(path: string, copy: string): void {
  try {
    cpSync(path, copy, AS_IT_WAS);
  } catch (error) {
    throw new WhyfailError(`cannot set ${path} aside: ${describeError(error)}`, "Check that TMPDIR has room.");
  }
}
