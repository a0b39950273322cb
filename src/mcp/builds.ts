import type { ServerContext } from "@modelcontextprotocol/server";
import type { BuildOptions } from "../app/run.js";
import type { Progress } from "../model/runner.js";
import { plural } from "../text/clean.js";

const HEARTBEAT_MS = 1000;

export type StartBuild = <T>(context: ServerContext, build: (hooks: BuildOptions) => Promise<T>) => Promise<T>;

/** Runs builds one at a time, since two in one folder spoil each other. `closing` stops them all. */
export function createBuildQueue(closing: AbortSignal): StartBuild {
  let last: Promise<unknown> = Promise.resolve();
  return async (context, build) => {
    const signal = AbortSignal.any([closing, context.mcpReq.signal]);
    let progress: Progress = { tests: 0 };
    const heartbeat = startHeartbeat(context, () =>
      [progress.module, plural(progress.tests, "test")].filter(Boolean).join(": "),
    );
    const onProgress = (latest: Progress): void => {
      progress = latest;
    };
    const result = last.then(async () => {
      signal.throwIfAborted();
      const built = await build({ signal, onProgress });
      // A cancelled build must not become the last run.
      signal.throwIfAborted();
      return built;
    });
    last = result.catch(() => {});
    return result.finally(() => clearInterval(heartbeat));
  };
}

/** Also while nothing changes, so that a client's timeout does not end a long build. */
function startHeartbeat({ mcpReq }: ServerContext, describe: () => string): NodeJS.Timeout | undefined {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return undefined;
  let progress = 0;
  const beat = (): void => {
    progress += 1;
    mcpReq
      .notify({ method: "notifications/progress", params: { progressToken, progress, message: describe() } })
      .catch(() => {});
  };
  beat();
  return setInterval(beat, HEARTBEAT_MS);
}
