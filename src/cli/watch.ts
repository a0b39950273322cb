import { currentCi } from "../app/ci/system.js";
import type { BuildOptions } from "../app/run.js";
import type { Progress } from "../model/runner.js";
import { maskedValues } from "../system/masks.js";
import { oneLine, plural, truncate } from "../text/clean.js";
import { githubMaskCommand } from "../text/mask-commands.js";
import { isCi, notice, writeStderr } from "./terminal.js";

const SIGNALS: NodeJS.Signals[] = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"];
const REDRAW_MS = 200;
const CLEAR_LINE = "\r\x1b[2K";

export interface WatchFlags {
  verbose?: boolean;
  quiet?: boolean;
}

/** Runs a build, shows its progress or output on stderr, and passes signals on to it. */
export async function watch<T>({ verbose, quiet }: WatchFlags, build: (hooks: BuildOptions) => Promise<T>): Promise<T> {
  const passesOutput = verbose || (isCi() && !quiet);
  const line =
    !passesOutput && !quiet && process.stderr.isTTY && process.env.TERM !== "dumb" ? startProgressLine() : undefined;
  const controller = new AbortController();
  const forward = (signal: NodeJS.Signals): void => controller.abort(signal);
  for (const signal of SIGNALS) process.on(signal, forward);
  let endsLine = true;
  const onOutput = (bytes: Uint8Array): void => {
    endsLine = bytes.at(-1) === 0x0a;
    writeStderr(bytes);
  };
  const onNotice = (text: string): void => {
    line?.clear();
    if (!quiet) notice(text);
  };
  try {
    return await build({
      signal: controller.signal,
      onOutput: passesOutput ? onOutput : undefined,
      onProgress: line?.update,
      onNotice,
    });
  } finally {
    for (const signal of SIGNALS) process.off(signal, forward);
    line?.stop();
    if (!endsLine) writeStderr("\n");
    // Ask GitHub to mask these values, since the job's later steps may print them too.
    if (!passesOutput && currentCi() === "github") writeStderr(maskedValues().map(githubMaskCommand).join(""));
  }
}

function startProgressLine() {
  const started = Date.now();
  let progress: Progress = { tests: 0 };
  const draw = (): void => {
    const parts = [
      progress.module ?? "running",
      plural(progress.tests, "test"),
      `${Math.floor((Date.now() - started) / 1000)}s`,
    ];
    writeStderr(CLEAR_LINE + truncate(oneLine(parts.join(" · ")), (process.stderr.columns || 80) - 1));
  };
  const timer = setInterval(draw, REDRAW_MS);
  const clear = (): void => writeStderr(CLEAR_LINE);
  return {
    clear,
    update(latest: Progress): void {
      progress = latest;
    },
    stop(): void {
      clearInterval(timer);
      clear();
    },
  };
}
