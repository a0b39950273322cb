// Streams one job's log through the readers, and notes whether any of it is missing.
import { setFlagsFromString } from "node:v8";
import type { Machine } from "../../model/ci-run.js";
import type { Run } from "../../model/run.js";
import { diagnosticOf } from "../../providers/host.js";
import { Refusal } from "../../providers/http.js";
import type { Annotation, CiJob } from "../../providers/runs/model.js";
import { WhyfailError } from "../../system/errors.js";
import { stripColors } from "../../text/clean.js";
import { readJobLog } from "../read-log.js";
import { watchMachine } from "./machine.js";

const DOWNLOADS = 2;
const LONG_LOG_BYTES = 1024 * 1024;
const TAIL_BYTES = 16 * 1024;
const OVER_LIMIT = "Job's log exceeded limit of";
/** The runner's own errors: `##[error]The runner has received a shutdown signal.`, `ERROR: Job failed: …` */
const RUNNER_ERROR = /(?<=##\[error\]|ERROR: (?=Job failed)).{1,500}/g;

export interface JobContext {
  projectRoot: string;
  redact?: boolean;
  /** The token, for redaction. If it came from `gh` or `glab`, it is not in the environment. */
  token?: string;
  /** Advice for when the service refuses a log. */
  loginHint: string;
  signal?: AbortSignal;
}

export interface JobLog {
  run: Run;
  machine: Machine;
  runnerErrors: Annotation[];
  /** Why there is no log, or not all of it. */
  missing?: string;
}

export async function streamLog(job: CiJob, context: JobContext, keepTests: boolean): Promise<JobLog> {
  const request = { projectRoot: context.projectRoot, keepTests };
  const outcome = job.state === "passed" || job.state === "failed" ? job.state : undefined;
  for (let download = 1; ; download += 1) {
    const { add, machine } = watchMachine();
    let tail: Buffer = Buffer.alloc(0);
    let fault: string | undefined;
    let size = 0;
    let endTurn: (() => void) | undefined;
    async function* chunks(): AsyncGenerator<Buffer> {
      try {
        for await (const chunk of (await job.log?.()) ?? []) {
          size += chunk.length;
          if (size > LONG_LOG_BYTES) endTurn ??= await takeTurn();
          add(chunk);
          tail = (chunk.length < TAIL_BYTES ? Buffer.concat([tail, chunk]) : chunk).subarray(-TAIL_BYTES);
          yield chunk;
        }
      } catch (error) {
        context.signal?.throwIfAborted();
        fault = tail.length > 0 ? "the download of its log broke off" : whyNoLog(error, job, context);
      }
    }
    const run = await readJobLog(request, chunks(), outcome)
      .catch((error) => {
        if (!(error instanceof WhyfailError)) throw error;
        fault ??= `its log could not be read: ${error.message}`;
        return readJobLog(request, [], outcome);
      })
      .finally(() => endTurn?.());
    if (fault && tail.length > 0 && download < DOWNLOADS) continue;
    const end = stripColors(tail.toString());
    if (end === "") fault ??= "its log is empty";
    if (end.includes(OVER_LIMIT)) fault ??= "its log was cut off at the service's size limit";
    return {
      run,
      machine,
      runnerErrors: (end.match(RUNNER_ERROR) ?? []).map((message) => ({ message })),
      missing: fault,
    };
  }
}

let lastTurn = Promise.resolve();

/**
 * Long logs are read one at a time, since a reader holds much memory until its log ends and there is only one thread.
 */
function takeTurn(): Promise<() => void> {
  // By default V8 lets the heap grow fourfold between collections, and so keeps the garbage of several readers.
  setFlagsFromString("--heap-growing-percent=15");
  const before = lastTurn;
  return new Promise((begin) => {
    lastTurn = new Promise((end) => before.then(() => begin(end)));
  });
}

function whyNoLog(error: unknown, job: CiJob, { token, loginHint }: JobContext): string {
  const { code, message } = diagnosticOf(error, "log");
  const status = error instanceof Refusal ? error.status : undefined;
  if (status === 410) return "its log has expired";
  if (status === 404) return job.state === "running" ? "it has no log yet" : "it has no log, or its log was deleted";
  if (code !== "insufficient_permissions") return `its log could not be read: ${message}`;
  return `${token ? "the token may not read its log" : "its log cannot be read without a login"}. ${loginHint}`;
}
