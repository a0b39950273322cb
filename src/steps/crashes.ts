// Tests that began and never ended. If the command was stopped they hang, and otherwise their process crashed.

import type { Execution, Failure, Run, UnfinishedTest } from "../model/run.js";
import { labelOf } from "../model/tests.js";
import { keptText } from "../readers/console/kept-output.js";
import { placeOf } from "./failures.js";
import { nameNode, originOf, type StepContext } from "./names.js";
import { type StepRecord, unfinishedEntries } from "./record.js";

export function unfinishedTests(record: StepRecord, context: StepContext): UnfinishedTest[] {
  return unfinishedEntries(record).map((entry) => {
    const { ref, idWords, junitNames } = nameNode(entry.node, context);
    const last = entry.whyUnfinished ?? record.whyUnfinished;
    return {
      ref,
      reason: last?.message || undefined,
      trace: last?.trace && context.locator.shorten(last.trace),
      location: last && placeOf(last, context).location,
      output: [keptText(entry.output), last?.output].filter(Boolean).join("\n") || undefined,
      reproduce: context.commandFor([ref]),
      idWords: idWords && [...idWords, "crash"],
      junitNames,
      overrides: last?.overrides,
    };
  });
}

/** A failure for each test whose process ended while it ran, whatever the exit status. */
export function crashesOf({ unfinished = [], modules }: Run, context: StepContext, execution?: Execution): Failure[] {
  const status = execution ? `; the command exited with status ${execution.exitStatus}` : "";
  const isAlone = unfinished.length === 1;
  return unfinished.map(({ ref, reason, location, overrides, ...facts }) => {
    const { modulePath, testClass, name, file, line } = ref;
    const origin = originOf(
      context,
      modules.find(({ path }) => path === modulePath) ?? { name: modulePath, path: modulePath },
      file,
    );
    return {
      ...origin,
      ...facts,
      confidence: isAlone ? origin.confidence : "medium",
      confidenceReasons: [`the test began and never ended${isAlone ? "" : ", but others were running too"}`],
      scope: "build",
      testClass,
      testName: name,
      failureKind: "crash",
      message: `the process ended while ${labelOf(ref)} was running${reason ? `: ${reason}` : status}`,
      location: location ?? (file && line ? { file, line } : undefined),
      reproduce: facts.reproduce ?? context.commandFor(),
      identity: [testClass, name],
      ref,
      ...overrides,
    };
  });
}
