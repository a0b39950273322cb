import { fstatSync, writeSync } from "node:fs";
import { currentCi } from "../app/ci/system.js";
import { withoutKnownSecrets } from "../app/redaction.js";
import { describeError, errorCode, WhyfailError } from "../system/errors.js";
import type { Content } from "../system/write-file.js";
import { createLogGuard, defuseDocument, defuseJson } from "../text/ci-commands.js";
import { cleanText } from "../text/clean.js";

const STDOUT = 1;
// Buildkite's headings look like the lines of a diff, so they are escaped only on Buildkite.
const isBuildkite = Boolean(process.env.BUILDKITE);
const guardStderr = createLogGuard(isBuildkite);

/** Writes the document in a form that no CI system takes for a command. A document in pieces is always JSON. */
export async function print(document: Content): Promise<void> {
  if (typeof document === "string") return printAsIs(defuseDocument(document, isBuildkite));
  for (const piece of document) await printAsIs(defuseJson(piece));
}

/** For a document whose CI commands are intended. It is no error if the reader has closed the pipe, as `head` does. */
export async function printAsIs(text: string): Promise<void> {
  try {
    const rest = isTerminal() ? text : writeDirectly(Buffer.from(text));
    if (rest.length > 0) await writeStream(rest);
  } catch (error) {
    if (errorCode(error) === "EPIPE" || errorCode(error) === "ERR_STREAM_DESTROYED") return;
    throw new WhyfailError(`cannot write the output: ${describeError(error)}`, "Check that its disk has room.");
  }
}

/**
 * Bypasses `process.stdout`, which is slow to set up and misses a partial write, as on a disk that fills up. Returns
 * what a non-blocking pipe had no room for.
 */
function writeDirectly(bytes: Buffer): Buffer {
  let rest = bytes;
  try {
    while (rest.length > 0) rest = rest.subarray(writeSync(STDOUT, rest));
  } catch (error) {
    if (errorCode(error) !== "EAGAIN") throw error;
  }
  return rest;
}

export function isTerminal(): boolean {
  return fstatSync(STDOUT).isCharacterDevice() && process.stdout.isTTY === true;
}

function writeStream(data: string | Buffer): Promise<void> {
  if (process.stdout.listenerCount("error") === 0) process.stdout.on("error", () => {});
  return new Promise((done, fail) => process.stdout.write(data, (error) => (error ? fail(error) : done())));
}

export function writeStderr(data: string | Uint8Array): void {
  writeStderrAsIs(guardStderr(Buffer.from(data)));
}

export function writeStderrAsIs(data: string | Uint8Array): void {
  // There is nowhere left to report that stderr is closed.
  if (process.stderr.listenerCount("error") === 0) process.stderr.on("error", () => {});
  process.stderr.write(data);
}

export function notice(text: string): void {
  writeStderr(`${withoutKnownSecrets(cleanText(text))}\n`);
}

export function usesColor(): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  return FORCE_COLOR ? FORCE_COLOR !== "0" : isTerminal() && TERM !== "dumb";
}

export function isCi(): boolean {
  return !["", "0", "false"].includes(process.env.CI ?? "") || currentCi() !== undefined;
}
