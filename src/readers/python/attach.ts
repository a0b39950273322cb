// Attaches probe/python to a command, and turns what it writes into steps.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Command } from "../../model/command.js";
import type { ConsoleReader, LineReader } from "../../model/events.js";
import type { Attachment, AttachRequest } from "../../model/runner.js";
import { statOf } from "../../system/files.js";
import { signalIfAlive } from "../../system/process-tree.js";
import { reportEnding, reportUnfinished } from "./ending.js";
import { followProbe, type ProbedSession } from "./follow.js";
import { withProbe } from "./inject.js";
import { watchOutput } from "./output.js";
import { originsOfStarts } from "./own-command.js";
import type { PythonTool } from "./session.js";

const STACK_POLL_MS = 20;
const STACK_POLLS = 100;

export function attachProbe(
  tool: PythonTool,
  reader: ConsoleReader,
  command: Command,
  request: AttachRequest,
): Attachment | undefined {
  const attached = withProbe(tool, command, request);
  if (!attached) return undefined;
  const folder = request.scratch();
  const follower = followProbe(tool, request, originsOfStarts(tool, request));
  const output = watchOutput();
  const isLost = ({ processes }: ProbedSession): boolean =>
    processes.some(({ id }) => existsSync(join(folder, `python-lost-${id}`)));
  const fallback = fallbackReader(tool, reader, request, () => follower.probed.some(isLost));
  let stacks = new Map<string, string>();
  return {
    command: attached,
    events: { path: join(folder, `${tool.name}-events`), onLine: follower.add },
    onLine(line) {
      output.add(line);
      fallback?.add(line);
    },
    async beforeStop(pids) {
      stacks = await askForStacks(follower.probed, pids, folder);
    },
    finish() {
      fallback?.end();
      for (const probed of follower.probed) {
        const { session, strayModule, status } = probed;
        if (strayModule) reportStrayModule(tool, strayModule, request);
        if (strayModule || isLost(probed)) {
          session.emit({ type: "withdraw" });
          continue;
        }

        if (status && session.options?.measuresCoverage) session.missedCoverage = output.missedCoverage;
        const printed = status && output.uncaptured.shift();
        if (printed && session.options?.isUncaptured) session.uncaptured = printed;
        // Under pytest these become warnings, which the probe already reports.
        if (tool.name !== "pytest") probed.warnings.push(...output.warnings.splice(0));
        if (probed.broke && output.unsentFailures.length > 0) {
          const advice = "Django needs the package tblib to report this under --parallel";
          probed.broke = { message: [...output.unsentFailures, advice].join("\n"), trace: probed.broke.trace };
        }
        reportUnfinished(tool, probed, { dumps: output.dumps(), stacks });
        reportEnding(tool, probed);
        tool.report(session);
        if (follower.isDamaged())
          session.emit({ type: "close", status, cutShort: `some events of ${tool.name} were lost` });
      }
    },
  };
}

/**
 * The core reads no console when a direct command has a probe. If the probe gave up, this reads pytest's report
 * instead.
 */
function fallbackReader(
  { claims }: PythonTool,
  { landmark, open }: ConsoleReader,
  request: AttachRequest,
  isLost: () => boolean,
) {
  const { calls, projectRoot, openStep } = request;
  if (calls.length > 1 || !calls.every((it) => claims(it, projectRoot))) return undefined;
  let reader: LineReader | undefined;
  let isOver = false;
  return {
    add(line: string): void {
      if (!reader && line.startsWith("=") && landmark.test(line) && isLost())
        reader = open({ projectRoot, openStep, linesBefore: () => [] });
      if (reader && !isOver) isOver = ["last", "done"].includes(reader.read(line));
    },
    end: () => reader?.end(),
  };
}

/** The tests loaded the user's own code, so their results say nothing about the scratch copy. */
function reportStrayModule({ name }: PythonTool, path: string, { openStep }: AttachRequest): void {
  const emit = openStep({ tool: name, source: "probe" });
  const message = `the tests loaded ${path} from the project itself, not from its scratch copy`;
  emit({ type: "problem", phase: "load", problem: { kind: "build", message } });
}

/** Signals each busy process to write its stack, and gives those stacks by process. */
async function askForStacks(all: ProbedSession[], pids: number[], folder: string): Promise<Map<string, string>> {
  const pathOf = (id: string): string => join(folder, `python-stack-${id}`);
  const busy = all
    .flatMap(({ processes }) => processes)
    .filter(({ id, state, started }) => state === "open" && pids.includes(started.pid) && statOf(pathOf(id)));
  if (busy.length === 0) return new Map();
  for (const { started } of busy) signalIfAlive(started.pid, "SIGURG");
  for (let polls = 0; polls < STACK_POLLS && !busy.every(({ id }) => statOf(pathOf(id))?.size); polls += 1)
    await sleep(STACK_POLL_MS);
  // A stack is written a frame at a time.
  await sleep(STACK_POLL_MS);
  return new Map(busy.map(({ id }) => [id, readFileSync(pathOf(id), "utf8")]));
}
