// Reads the rules that failed in Enforcer and JaCoCo.

import { join } from "node:path";
import { simpleName } from "../../../languages/jvm.js";
import type { Location } from "../../../model/report.js";
import type { Failure } from "../../../model/run.js";
import { coverageRule } from "../../../readers/reports/coverage-rule.js";
import { readSource } from "../../../system/read-text.js";
import { unique } from "../../../text/order.js";
import { type FailedStep, type LogContext, logFailure, passagesOf } from "../log/context.js";
import { RULE_FAILED } from "../log/passage-bounds.js";
import { PLUGINS } from "../plugins.js";
import { stepCommand } from "../step-command.js";

/** From Enforcer 3.2.1 the rules' messages are in the closing error. Earlier versions print them as the rules run. */
export function enforcerFailures(context: LogContext, step: FailedStep): Failure[] {
  const printed = passagesOf(context, step, "rule");
  // Old versions log every rule as a warning, whatever its level.
  const failing = printed.some(({ level }) => level === "ERROR")
    ? printed.filter(({ level }) => level === "ERROR")
    : printed;
  const closing = splitRules(step.lines);
  return (closing.length > 0 ? closing : failing.flatMap(({ lines }) => splitRules(lines))).map(({ rule, lines }) => {
    const stated = lines.filter((line) => line.trim() && !line.startsWith("Use 'mvn dependency:tree'")).join("\n");
    const above = /See above detailed error/.test(stated) ? printedAbove(step, rule).join("\n").trim() : "";
    const message = above || stated;
    return logFailure(context, step, "rule", {
      ...stepCommand(context, step),
      failureType: rule,
      message: message || `${simpleName(rule)} failed`,
      idWords: [PLUGINS.enforcer.artifactId, rule, "enforcer"],
      output: undefined,
    });
  });
}

function splitRules(lines: string[]): { rule: string; lines: string[] }[] {
  const rules: { rule: string; lines: string[] }[] = [];
  for (const line of lines) {
    const [heading, rule = ""] = RULE_FAILED.exec(line) ?? [];
    if (heading) rules.push({ rule: rule.replace(/\(.*/, ""), lines: [line.slice(heading.length)] });
    else rules.at(-1)?.lines.push(line);
  }
  return rules;
}

export function coverageFailures(context: LogContext, step: FailedStep): Failure[] {
  return unique(passagesOf(context, step, "coverage").flatMap(({ lines }) => lines)).map((message) => {
    const { element, metric, fields } = coverageRule(message);
    return logFailure(context, step, "threshold", {
      ...stepCommand(context, step),
      location: coveredPlace(context, step, element),
      ...fields,
      idWords: [PLUGINS.jacoco.artifactId, metric, "threshold"],
      output: undefined,
    });
  });
}

/** Finds the class, method or file that a coverage rule is about. A bundle or a package has no source. */
function coveredPlace({ sources, reactor }: LogContext, { module }: FailedStep, scope: string): Location | undefined {
  const [, element, name = ""] = /^(class|method|source ?file) ([^(]+)/.exec(scope) ?? [];
  if (!element) return undefined;
  // A nested class and a method follow their class after a dot.
  const parts = name.split(".");
  const file = element.startsWith("source")
    ? sources.find(module, name)
    : parts.map((_, at) => sources.classFile(module, parts.slice(0, at + 1).join("."))).find(Boolean);
  if (!file) return undefined;
  const own = (parts.at(-1) ?? "").replace(/\W/g, "");
  const declaration = new RegExp(
    element === "method"
      ? `^[^=(*/]*[\\w>\\]] (?<!(?:return|new|else|throw) )${own} ?\\(`
      : `^[^*/]*\\b(?:class|interface|enum|record|object) ${element === "class" ? `${own}\\b` : ""}`,
  );
  const lines = readSource(join(reactor.projectRoot, file)).split("\n");
  return { file, line: lines.findIndex((line) => declaration.test(line)) + 1 || 1 };
}

/** Old versions print a rule's details as warnings, and its message only says "See above". */
function printedAbove({ output = [] }: FailedStep, rule: string): string[] {
  const end = output.findIndex(({ text }) => RULE_FAILED.exec(text)?.[1] === rule);
  const before = output.slice(0, Math.max(0, end)).map(({ text }) => text);
  const own = before.slice(before.findLastIndex((text) => /^Rule \d+: /.test(text)) + 1);
  return own.slice(
    Math.max(
      0,
      own.findIndex((text) => /\berror for\b/.test(text)),
    ),
  );
}
