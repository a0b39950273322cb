import { closeSync, openSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { makeCacheFolder, projectCache } from "./cache.js";
import { describeError } from "./errors.js";

const LOGS_KEPT = 5;

export interface LogFile {
  path: string;
  write(bytes: Buffer): void;
  close(): void;
  /** Why the log could not be kept, if so. */
  problem(): string | undefined;
}

let serial = 0;

/** A new file for a build's whole output. A log that cannot be written never stops the build. */
export function openLogFile(projectRoot: string): LogFile {
  const folder = projectCache(projectRoot, "logs");
  serial += 1;
  const path = join(folder, `${Date.now()}-${process.pid}-${serial}.log`);
  let file: number | undefined;
  let problem: string | undefined;
  const attempt = (step: () => void): void => {
    try {
      if (!problem) step();
    } catch (error) {
      problem = describeError(error);
    }
  };
  attempt(() => {
    makeCacheFolder(folder);
    const older = readdirSync(folder).sort();
    for (const name of older.slice(0, 1 - LOGS_KEPT)) rmSync(join(folder, name), { force: true });
    file = openSync(path, "w", 0o600);
  });
  return {
    path,
    problem: () => problem,
    write: (bytes) => attempt(() => writeFileSync(file as number, bytes)),
    close() {
      if (file !== undefined) closeSync(file);
    },
  };
}
