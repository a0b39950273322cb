// Turns a JavaScript error into a problem: its kind, its message, what it compared and where it was thrown.

import { diffIn, readStack, sidesOf } from "../../languages/javascript.js";
import { tracePositions } from "../../languages/positions.js";
import type { Position } from "../../languages/printed-error.js";
import type { Problem } from "../../model/events.js";
import type { Assertion } from "../../model/report.js";
import { readOrEmpty } from "../../system/files.js";
import { stripColors } from "../../text/clean.js";
import { baseName } from "../../text/paths.js";
import { anyOf } from "../../text/patterns.js";
import type { RawError } from "./probe-events.js";

const TIMED_OUT = anyOf([
  /^(?:Test|Hook) timed out in \d/, // Vitest
  /^thrown: "Exceeded timeout of \d/, // Jest
  /^Timeout of \d+ms exceeded/, // Mocha
  /^'?test timed out after \d/, // node:test
]);
const EXPECTATION = /^(?:expect|assert)[.(]|^Snapshot .* mismatched|^expected number of assertions/;
const DOES_NOT_PARSE = /^(?:Transform failed|Parse failure|Failed to parse source)|\berror\b.{0,9} TS\d+: /;
/** Advice that is the same for every error of its kind. */
const ADVICE = [
  /^Jest encountered an unexpected token[\s\S]*?\nDetails:\s*/,
  /\nIf this is a long-running (?:test|hook), .*|\nAdd a timeout value to this test .*/,
  / For async tests and hooks, ensure "done\(\)" is called.*/,
];

export function problemOf(given: RawError): Problem {
  const error: RawError = Object.fromEntries(
    Object.entries(given).flatMap(([key, text]) => (text === undefined ? [] : [[key, stripColors(String(text))]])),
  );
  const read = readStack(error.stack || error.message || "");
  // An error that Jest derived from another has the message of one and the stack of the other.
  const isStated = error.name && error.message;
  const type = isStated ? error.name : read.type;
  const whole = (isStated ? error.message : read.message || error.message) || type || "failed without a message";
  const wording = ADVICE.reduce((text, advice) => text.replace(advice, ""), whole).trim();
  const assertion = comparedIn(error) ?? sidesOf(wording);
  const isAssertion = assertion !== undefined || /Assertion/.test(type ?? "") || EXPECTATION.test(wording);
  const isSyntax = DOES_NOT_PARSE.test(wording) || (type === "SyntaxError" && /^\S+: .*\(\d+:\d+\)/.test(wording));
  const named =
    isSyntax || read.positions.length === 0 ? [...readStack(wording).positions, ...tracePositions(wording)] : [];
  return {
    kind: TIMED_OUT.test(wording) ? "timeout" : isAssertion ? "failure" : isSyntax ? "compile" : "error",
    type: isAssertion && type === "Error" ? undefined : type,
    message: wording,
    assertion,
    evidence: diffIn(wording) ?? diffIn(error.diff ?? ""),
    rootCause: error.cause && withType(error.cause, error.stack),
    trace: error.printed ?? (traceOf(error) || undefined),
    positions: [...named, ...read.positions, ...importPosition(wording)],
  };
}

/** Jest's workers pass a cause on without its type, which the stack still has. */
function withType(cause: string, stack = ""): string {
  const typed = [...stack.matchAll(/\[cause\]: (\w+: )(.*)/g)].findLast(
    ([, , wording]) => wording === cause.split("\n", 1)[0],
  );
  return (typed?.[1] ?? "") + cause;
}

/** The line of an import that Node cannot resolve. Its error names only the importing file. */
function importPosition(message: string): Position[] {
  const [, wanted = "", path] = /^Cannot find (?:module|package) '(.*)' imported from (.*)/.exec(message) ?? [];
  const line = path
    ? readOrEmpty(path)
        .split("\n")
        .findIndex((it) => it.includes(baseName(wanted))) + 1
    : 0;
  return path && line > 0 ? [{ path, line }] : [];
}

function comparedIn({ expected, actual, diff }: RawError): Assertion | undefined {
  if (expected === undefined || actual === undefined) return diff ? sidesOf(diff) : undefined;
  return expected === actual ? undefined : { left: expected, right: actual };
}

function traceOf({ stack, message, diff, causes }: RawError): string {
  return [stack || message, diff, causes].filter(Boolean).join("\n");
}
