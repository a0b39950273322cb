// How a report names the nodes of a step.
import type { Command } from "../model/command.js";
import type { Names, Node, Opening } from "../model/events.js";
import type { Module, Origin, Step, TestRef } from "../model/report.js";
import type { Locator } from "../readers/locate/locator.js";

/** What is needed to turn a step's record into tests and failures. */
export interface StepContext {
  opening: Opening;
  step: Step;
  module: Module;
  locator: Locator;
  /** The tool's own command for these tests, or for the whole step. `runOfStep` adds the script around it. */
  commandFor(tests?: TestRef[]): Command | undefined;
}

export interface Named extends Names {
  module: Module;
  ref: TestRef;
}

const SEPARATOR = " > ";

export function nameNode(node: Node, { opening, step, module: usual, locator }: StepContext): Named {
  const names = opening.nameOf?.(node, step.cwd) ?? usualNames(node);
  const { testClass, name, selector, module = usual } = names;
  const file = names.file ?? (node.file && locator.file(node.file, step.cwd));
  const isTest = node.kind === "test";
  const path = node.path.join("\n");
  const key = names.key ?? (isTest ? path : undefined);
  const keyPrefix = names.keyPrefix ?? (isTest || opening.nameOf ? undefined : `${path}\n`);
  const ref = {
    modulePath: module.path,
    testClass,
    name,
    file,
    line: names.line ?? node.line,
    key,
    keyPrefix,
    selector,
  };
  return { ref, ...names, module };
}

function usualNames({ kind, path }: Node): Names {
  if (kind !== "test") return { testClass: path.join(SEPARATOR), name: "", selector: path };
  return { testClass: path.slice(0, -1).join(SEPARATOR), name: path.at(-1) ?? "", selector: path };
}

export function originOf({ opening: { tool, source, format } }: StepContext, module: Module, reportPath = ""): Origin {
  const isProbed = source === "probe";
  return {
    module: module.name,
    modulePath: module.path,
    reportPath,
    reportKind: tool,
    sourceReportFormat: format ?? (isProbed ? `${tool}-events` : "console-log"),
    confidence: isProbed ? "high" : "medium",
    confidenceReasons: [isProbed ? `${tool} reported the failure` : `it was read from what ${tool} printed`],
  };
}
