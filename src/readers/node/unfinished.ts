// The tests that were running when their process died or was stopped, and why it died.
import type { Emit, Problem } from "../../model/events.js";
import { firstLine } from "../../text/clean.js";
import { isLibraryFile } from "../locate/locator.js";
import { groupNode, testNode } from "./names.js";
import { type OpenFile, WORKER_DIED } from "./open-files.js";
import type { RawError } from "./probe-events.js";
import { problemOf } from "./problem.js";
import { idOf } from "./results.js";
import { isIn } from "./set-up.js";

/** Reports the innermost running tests, or the file if none was running. `printed` is the process's crash message. */
export function emitUnfinished(emit: Emit, file: OpenFile, crash: RawError | undefined, printed?: string): void {
  const problem = crashProblem(file.crash ?? crash, printed);
  const innermost = file.running.filter(({ names }) => !file.running.some((it) => isIn(names, it)));
  const nodes = innermost.map((begun) => {
    const namesakes = file.tests.filter((it) => idOf(it) === idOf(begun)).length;
    return begun.isGroup ? groupNode(file, begun) : testNode(file, begun, namesakes > 0 ? namesakes + 1 : undefined);
  });
  for (const node of nodes.length > 0 ? nodes : [groupNode(file, { names: [] })]) {
    emit({ type: "begin", node });
    if (problem) emit({ type: "unfinished", node, problem });
  }
}

function crashProblem(error: RawError | undefined, printed?: string): Problem | undefined {
  const { message = "", rootCause, positions, trace } = error?.message ? problemOf({ name: "Error", ...error }) : {};
  const isPlaced = positions?.some(({ path }) => !isLibraryFile(path));
  // An exit from the tool's own code explains nothing.
  const isReason = isPlaced || !message.startsWith("process.exit(");
  const reason = printed ?? (isReason && ((WORKER_DIED.test(message) && rootCause) || firstLine(message)));
  return reason ? { message: reason, ...(isPlaced && { positions, trace }) } : undefined;
}
