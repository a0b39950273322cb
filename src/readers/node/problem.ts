// What an error of JavaScript says: its kind, its words, what it compared and where it was thrown.

import { diffIn, readStack, sidesOf } from "../../languages/javascript.js";
import { tracePositions } from "../../languages/positions.js";
import type { Position } from "../../languages/printed-error.js";
import type { Problem } from "../../model/events.js";
import type { Assertion } from "../../model/report.js";
import { readOrEmpty } from "../../system/files.js";
import { stripColors } from "../../text/clean.js";
import { baseName } from "../../text/paths.js";
import type { RawError } from "./probe-events.js";

const TIMED_OUT = new RegExp(
  [
    /^(?:Test|Hook) timed out in \d/, // Vitest
    /^thrown: "Exceeded timeout of \d/, // Jest
    /^Timeout of \d+ms exceeded/, // Mocha
    /^'?test timed out after \d/, // node:test
  ]
    .map(({ source }) => source)
    .join("|"),
);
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
  // An error that Jest made of another has the words of one and the stack of the other.
  const isStated = error.name && error.message;
  const type = isStated ? error.name : read.type;
  const whole = (isStated ? error.message : read.message || error.message) || type || "failed without a message";
  const said = ADVICE.reduce((text, advice) => text.replace(advice, ""), whole).trim();
  const assertion = comparedIn(error) ?? sidesOf(said);
  const isAssertion = assertion !== undefined || /Assertion/.test(type ?? "") || EXPECTATION.test(said);
  const isSyntax = DOES_NOT_PARSE.test(said) || (type === "SyntaxError" && /^\S+: .*\(\d+:\d+\)/.test(said));
  const named = isSyntax || read.positions.length === 0 ? [...readStack(said).positions, ...tracePositions(said)] : [];
  return {
    kind: TIMED_OUT.test(said) ? "timeout" : isAssertion ? "failure" : isSyntax ? "compile" : "error",
    type: isAssertion && type === "Error" ? undefined : type,
    message: said,
    assertion,
    evidence: diffIn(said) ?? diffIn(error.diff ?? ""),
    rootCause: error.cause && withType(error.cause, error.stack),
    trace: error.printed ?? (traceOf(error) || undefined),
    positions: [...named, ...read.positions, ...importPosition(said)],
  };
}

/** Jest's workers pass a cause on without its type, which the stack still has. */
function withType(cause: string, stack = ""): string {
  const typed = [...stack.matchAll(/\[cause\]: (\w+: )(.*)/g)].findLast(
    ([, , said]) => said === cause.split("\n", 1)[0],
  );
  return (typed?.[1] ?? "") + cause;
}

/** Node names the module whose import it cannot find, and no line. */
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
