import { closeSync, openSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { makeCacheFolder, projectCache } from "./cache.js";
import { describeError, errorCode } from "./errors.js";

const LOGS_KEPT = 5;

export interface LogFile {
  path: string;
  write(bytes: Buffer): void;
  close(): void;
  /** Why the log could not be kept, if so. */
  problem(): string | undefined;
}

/** A new file for a build's whole output. A log that cannot be written never stops the build. */
export function openLogFile(projectRoot: string): LogFile {
  const folder = projectCache(projectRoot, "logs");
  let path = folder;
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
    const older = readdirSync(folder).sort((a, b) => numberOf(a) - numberOf(b));
    for (const name of older.slice(0, 1 - LOGS_KEPT)) rmSync(join(folder, name), { force: true });
    // Logs are numbered, to keep the printed path short. Another run may take a number first.
    for (let number = numberOf(older.at(-1) ?? "") + 1; file === undefined; number += 1) {
      path = join(folder, `${number}.log`);
      file = createNew(path);
    }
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

function numberOf(name: string): number {
  return Number(/^\d{1,9}(?=\.log$)/.exec(name)?.[0] ?? 0);
}

function createNew(path: string): number | undefined {
  try {
    return openSync(path, "wx", 0o600);
  } catch (error) {
    if (errorCode(error) === "EEXIST") return undefined;
    throw error;
  }
}
