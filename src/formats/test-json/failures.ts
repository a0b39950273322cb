import { errorCategoryOf, errorTypeOf } from "../../languages/classify.js";
import { framePath, javaFrames } from "../../languages/jvm.js";
import type { Assertion, Exception, Finding, Frame } from "../../model/report.js";
import { firstLine, sliceWhole } from "../../text/clean.js";
import { aroundDifference } from "../../text/difference.js";
import { baseName } from "../../text/paths.js";

export const TRUNCATION = {
  value_char_limit: 500,
  expr_char_limit: 200,
  collection_item_limit: 50,
  printable_limit: 500,
};
const MESSAGE_LIMIT = 10_000;
const REASON_LIMIT = 200;
const JAVA_RUNNER =
  /^(?:org\.(?:junit|testng|apache\.maven|opentest4j)|junit|jdk\.internal|java\.lang\.reflect|sun\.reflect)\.|^java\.util\.ArrayList$/;

export type Version = 1 | 2;

/** A test's failures, whichever runner they came from. */
function exceptionsOf(finding: Finding): Exception[] {
  const { detail, location } = finding;
  if (detail.exceptions) return detail.exceptions;
  const frames: Frame[] = [...javaFrames(detail.trace ?? "")].map((frame) => ({
    module: frame.className,
    function: frame.method,
    file: location && baseName(location.file) === frame.fileName ? location.file : framePath(frame),
    line: frame.line,
    internal: JAVA_RUNNER.test(frame.className),
  }));
  const kind = finding.errorType === "assertion" ? "assertion" : "error";
  const place = location ? [{ file: location.file, line: location.line }] : [];
  return [
    {
      kind,
      type: finding.failureType,
      message: detail.message,
      assertion: finding.assertion,
      frames: frames.length > 0 ? frames : place,
    },
  ];
}

interface FailureJson {
  kind: string;
  exception?: string;
  message: string;
  assertion?: Partial<Assertion>;
  stacktrace: Frame[];
}

export function failuresJson(finding: Finding, version: Version): FailureJson[] {
  return exceptionsOf(finding).map((exception, at) => {
    const { kind, type, message, assertion, frames } = exception;
    const failure = {
      kind,
      exception: version === 2 && kind === "error" ? type : undefined,
      message: cut(message, MESSAGE_LIMIT),
      assertion: assertion && cutAtEnd(assertion),
      stacktrace: frames
        .filter(({ internal }) => version === 1 || !internal)
        .map(({ internal: _internal, ...frame }) => frame),
    };
    if (version === 1) return failure;
    failure.message = cut(withoutParts(message, failure.assertion), MESSAGE_LIMIT);
    if (at > 0) return { ...failure, ...classify(exception) };
    return {
      ...withDifference(failure, finding),
      error_type: finding.errorType,
      error_category: finding.errorCategory,
    };
  });
}

/** A message without the fields that `assertion` already has in full. The message may wrap and indent those. */
function withoutParts(message: string, { expr, left, right }: Partial<Assertion> = {}): string {
  const bare = (text: string): string => text.replace(/\s+/g, "");
  const held = Object.entries({ code: expr, left, right }).flatMap(([label, it]) => (it ? bare(`${label}:${it}`) : []));
  if (held.length === 0 || message.length > MESSAGE_LIMIT) return message;
  const fields = message.split(/\n(?=\w+:\s)/);
  return fields.filter((field, at) => at === 0 || !held.includes(bare(field))).join("\n");
}

function classify({ kind, type, message, assertion }: Exception): object {
  const symptoms = {
    failureKind: kind === "assertion" ? ("failure" as const) : ("error" as const),
    failureType: type,
    message,
    comparesValues: assertion?.left !== undefined,
  };
  return { error_type: errorTypeOf(symptoms), error_category: errorCategoryOf(symptoms) };
}

function cutAtEnd({ left, right, expr }: Partial<Assertion>): Partial<Assertion> {
  const { value_char_limit: limit, expr_char_limit: exprLimit } = TRUNCATION;
  return { left: left && cut(left, limit), right: right && cut(right, limit), expr: expr && cut(expr, exprLimit) };
}

/** Long values are cut around their first difference, and not after their common start. */
function withDifference(failure: FailureJson, { detail, message = "" }: Finding): FailureJson {
  const { value_char_limit: limit } = TRUNCATION;
  const { assertion: shown } = failure;
  const whole = detail.assertion;
  if (!shown || !whole || whole.left === whole.right) return failure;
  if (shown.left === shown.right)
    return { ...failure, message, assertion: { ...shown, ...aroundDifference(whole, limit) } };
  return Math.max(whole.left.length, whole.right.length) > limit ? { ...failure, message } : failure;
}

function cut(text: string, limit: number): string {
  return text.length > limit ? `${sliceWhole(text, 0, limit)}...` : text;
}

/** The first line of the first failure's message. */
export function reasonOf(finding: Finding): string {
  return cut(firstLine(exceptionsOf(finding)[0]?.message ?? ""), REASON_LIMIT);
}
