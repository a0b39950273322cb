import type { Diagnostic } from "../../model/report.js";
import { describeError, WhyfailError } from "../../system/errors.js";
import { readFileLines, readStreamLines } from "../../system/lines.js";
import { createLogScanner, type MavenLog } from "./log/scan.js";

/** Reads a console log from a file, or for `-` from standard input. */
export async function readConsoleLog(path: string): Promise<MavenLog> {
  const scanner = createLogScanner();
  try {
    if (path === "-") await readStreamLines(process.stdin, scanner.add);
    else readFileLines(path, scanner.add);
  } catch (error) {
    throw new WhyfailError(
      `cannot read the log ${path}: ${describeError(error)}`,
      "Give --log a file, or - for standard input.",
    );
  }
  return scanner.finish();
}

/** A log without a result proves nothing, unless it is empty, as that of a green `mvn -q` is. */
export function doubtsAboutLog({ outcome, hasStart, excerpt }: MavenLog): Diagnostic[] {
  if (outcome || (!hasStart && excerpt.length === 0)) return [];
  const ending = excerpt.length > 0 ? `; it has: ${excerpt.join(" | ")}` : "";
  return [{ code: "incomplete_log", message: `the log shows neither BUILD SUCCESS nor a failure of Maven${ending}` }];
}
