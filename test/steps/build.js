import { readOutput } from "../../src/readers/console/output.js";
import { readScript } from "../../src/scripts/calls.js";
import { parseCommand } from "../../src/shell/posix.js";
import { withEnding } from "../../src/steps/ending.js";
import { createFold } from "../../src/steps/fold.js";
import { triage } from "../../src/triage/triage.js";
import { folderWith } from "../support/folders.js";

const runner = (name) => ({
  name,
  claims: ({ argv }) => argv[0] === name,
  open: () => ({
    command: ({ tests = [] }, own = { argv: [name] }) => ({
      ...own,
      argv: [...own.argv, ...tests.map((it) => it.name)],
    }),
  }),
});
export const runners = ["alpha", "beta", "gamma"].map(runner);
const projectRoot = folderWith({ "cart.x": "", "api/stock.x": "" });

const silence = await readOutput({ projectRoot, readers: [], buildTools: [] }).finish("failed");

export const node = (...path) => ({ kind: "test", path: ["Cart", ...path] });
export const passes = (name) => [{ type: "end", node: node(name), state: "passed" }];
export const complains = (name, problem) => ({ type: "problem", node: node(name), phase: "call", problem });
export const fails = (name, problem = { message: "wrong" }) => [
  complains(name, problem),
  { type: "end", node: node(name), state: "failed" },
];
export const close = { type: "close" };

/** The report of a command whose tools said these things. A step is its opening, or a tool's name, and then its events. */
export function reportOf(line, steps, { exitStatus = 1, stoppedBy, failureLines = [] } = {}) {
  const command = parseCommand(line);
  const fold = createFold({ projectRoot, keepTests: true, runners });
  for (const [opening, ...events] of steps) {
    const emit = fold.openStep({ source: "probe", ...(opening.tool ? opening : { tool: opening }) });
    for (const event of events.flat()) emit(event);
  }
  const invocation = {
    command,
    script: readScript(command, projectRoot, runners),
    execution: { exitStatus, stoppedBy },
  };
  const { run, calls } = fold.finish(invocation);
  const unclaimed = silence;
  return triage(withEnding(run, { ...invocation, calls, unclaimed, failureLines }), { secrets: [] });
}
