import { createWriteStream, rmSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import type { Run } from "../../model/run.js";
import { makeScratchFolder } from "../../system/scratch.js";
import { readBuild } from "../read-build.js";

/** Reads a job's log in an empty folder, so that no report file of the checkout joins it. */
export async function readJobLog(
  { projectRoot, keepTests }: { projectRoot: string; keepTests: boolean },
  chunks: AsyncIterable<Buffer>,
  outcome: Run["loggedOutcome"],
): Promise<Run> {
  const folder = makeScratchFolder();
  try {
    await pipeline(chunks, createWriteStream(join(folder, "log")));
    const run = await readBuild({ projectRoot: folder, keepTests, reportGlobs: ["none"] }, join(folder, "log"));
    return { ...run, projectRoot, loggedOutcome: outcome, diagnostics: [] };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
