// The queue of builds that MCP calls start, with handles for those that outlast a call.
import { setTimeout as sleep } from "node:timers/promises";
import type { ServerContext } from "@modelcontextprotocol/server";
import { redactPart } from "../app/redaction.js";
import type { Progress } from "../model/runner.js";
import { WhyfailError } from "../system/errors.js";
import { plural } from "../text/clean.js";

const HEARTBEAT_MS = 1000;
/** Results are kept, so that a caller whose reply was lost can ask again. */
const HANDLES_KEPT = 20;

export interface BuildProgress extends Partial<Progress> {
  /** The current experiment of a diagnosis. */
  experiment?: string;
}

export type Work = (hooks: { signal: AbortSignal; onProgress(progress: BuildProgress): void }) => Promise<object>;

interface Build {
  handle: string;
  result: Promise<object>;
  controller: AbortController;
  startedAt?: number;
  progress: BuildProgress;
  isOver: boolean;
}

export interface Builds {
  /** Gives the result, or a handle after `waitSeconds`. Without `waitSeconds` it waits to the end. */
  start(work: Work, context: ServerContext, waitSeconds: number | undefined): Promise<object>;
  wait(handle: string, context: ServerContext, waitSeconds: number): Promise<object>;
  cancel(handle: string): Promise<object>;
  /** The state of the running build, if there is one. */
  running(): object | undefined;
}

/** Runs builds one at a time, since two in one folder would interfere. `closing` stops them all. */
export function createBuilds(closing: AbortSignal): Builds {
  const builds = new Map<string, Build>();
  let last: Promise<unknown> = Promise.resolve();
  let serial = 0;
  const find = (handle: string): Build => {
    const build = builds.get(handle);
    if (build) return build;
    throw new WhyfailError(`there is no build ${handle}`, "Give the handle from an earlier reply of this server.");
  };
  return {
    async start(work, context, waitSeconds) {
      const controller = new AbortController();
      const signal = AbortSignal.any([closing, controller.signal]);
      const result = last.then(() => {
        signal.throwIfAborted();
        build.startedAt = Date.now();
        return work({ signal, onProgress: (progress) => Object.assign(build, { progress }) });
      });
      serial += 1;
      const build: Build = { handle: `build-${serial}`, result, controller, progress: { tests: 0 }, isOver: false };
      last = result.catch(() => {}).then(() => Object.assign(build, { isOver: true }));
      builds.set(build.handle, build);
      for (const old of [...builds.values()].filter((it) => it.isOver).slice(0, -HANDLES_KEPT))
        builds.delete(old.handle);
      // A caller that cancels now never gets the handle, so the build is stopped too.
      const stop = (): void => controller.abort();
      if (context.mcpReq.signal.aborted) stop();
      context.mcpReq.signal.addEventListener("abort", stop);
      return watch(build, context, waitSeconds).finally(() => context.mcpReq.signal.removeEventListener("abort", stop));
    },
    wait: async (handle, context, waitSeconds) => watch(find(handle), context, waitSeconds),
    async cancel(handle) {
      const build = find(handle);
      if (build.isOver && !build.controller.signal.aborted) return build.result;
      build.controller.abort();
      if (build.startedAt) await build.result.catch(() => {});
      return { status: "cancelled", handle };
    },
    running() {
      const build = [...builds.values()].find((it) => it.startedAt && !it.isOver);
      return build && stateOf(build);
    },
  };
}

async function watch(build: Build, context: ServerContext, waitSeconds: number | undefined): Promise<object> {
  if (build.controller.signal.aborted) return { status: "cancelled", handle: build.handle };
  const heartbeat = startHeartbeat(context, () => describe(redactPart(build.progress, "progress")));
  const done = new AbortController();
  const signal = AbortSignal.any([done.signal, context.mcpReq.signal]);
  const limit = waitSeconds === undefined ? [] : [sleep(waitSeconds * 1000, undefined, { signal })];
  try {
    return (await Promise.race([build.result, ...limit])) ?? stateOf(build);
  } catch (error) {
    if (build.controller.signal.aborted) return { status: "cancelled", handle: build.handle };
    throw error;
  } finally {
    clearInterval(heartbeat);
    done.abort();
  }
}

function stateOf({ handle, startedAt, progress }: Build): object {
  const seconds = startedAt ? Math.round((Date.now() - startedAt) / 1000) : 0;
  return {
    status: startedAt ? "running" : "queued",
    handle,
    progress: { ...redactPart(progress, "progress"), seconds },
    next: "wait_for_build",
  };
}

function describe({ module, tests, experiment }: BuildProgress): string {
  return experiment ?? [module, plural(tests ?? 0, "test")].filter(Boolean).join(": ");
}

/** Reports progress even while nothing changes, so that a client's timeout does not end a long build. */
function startHeartbeat({ mcpReq }: ServerContext, describe: () => string): NodeJS.Timeout | undefined {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return undefined;
  let progress = 0;
  const beat = (): void => {
    // A cancelled request gets no more messages, though its build takes a while to stop.
    if (mcpReq.signal.aborted) return;
    progress += 1;
    mcpReq
      .notify({ method: "notifications/progress", params: { progressToken, progress, message: describe() } })
      .catch(() => {});
  };
  beat();
  return setInterval(beat, HEARTBEAT_MS);
}
