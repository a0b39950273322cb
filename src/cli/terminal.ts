import { fstatSync, writeFileSync } from "node:fs";
import { describeError, errorCode, WhyfailError } from "../system/errors.js";
import { cleanText } from "../text/clean.js";

const STDOUT = 1;

/** Writes the document. A reader that has left, as `head` does, is no error. */
export async function print(text: string): Promise<void> {
  try {
    // `process.stdout` does not notice when a file takes only a part, as on a disk that fills up.
    if (fstatSync(STDOUT).isFile()) writeFileSync(STDOUT, text);
    else await writeStream(text);
  } catch (error) {
    if (errorCode(error) === "EPIPE" || errorCode(error) === "ERR_STREAM_DESTROYED") return;
    throw new WhyfailError(`cannot write the output: ${describeError(error)}`, "Check that its disk has room.");
  }
}

function writeStream(text: string): Promise<void> {
  if (process.stdout.listenerCount("error") === 0) process.stdout.on("error", () => {});
  return new Promise((done, fail) => process.stdout.write(text, (error) => (error ? fail(error) : done())));
}

export function writeStderr(data: string | Uint8Array): void {
  // There is nowhere left to report that stderr is closed.
  if (process.stderr.listenerCount("error") === 0) process.stderr.on("error", () => {});
  process.stderr.write(data);
}

export function notice(text: string): void {
  writeStderr(`${cleanText(text)}\n`);
}

export function usesColor(): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  return FORCE_COLOR ? FORCE_COLOR !== "0" : process.stdout.isTTY === true && TERM !== "dumb";
}

export function isCi(): boolean {
  return (
    !["", "0", "false"].includes(process.env.CI ?? "") ||
    process.env.GITHUB_ACTIONS === "true" ||
    Boolean(process.env.GITLAB_CI)
  );
}
