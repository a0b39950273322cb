import type { Assertion, Exception, Finding, Frame } from "../../model/report.js";
import { errorCategoryOf, errorTypeOf } from "../../text/classify.js";
import { sliceWhole } from "../../text/clean.js";
import { aroundDifference } from "../../text/difference.js";
import { framePath, javaFrames } from "../../text/java-trace.js";
import { baseName } from "../../text/paths.js";

export const TRUNCATION = {
  value_char_limit: 500,
  expr_char_limit: 200,
  collection_item_limit: 50,
  printable_limit: 500,
};
const MESSAGE_LIMIT = 10_000;
const JAVA_RUNNER =
  /^(?:org\.(?:junit|testng|apache\.maven|opentest4j)|junit|jdk\.internal|java\.lang\.reflect|sun\.reflect)\.|^java\.util\.ArrayList$/;

export type Version = 1 | 2;

/** A test's failures, whichever runner they came from. */
export function exceptionsOf(finding: Finding): Exception[] {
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

export function failuresJson(finding: Finding, version: Version): object[] {
  return exceptionsOf(finding).map(({ kind, type, message, assertion, frames }, at) => {
    const symptoms = {
      failureKind: kind === "assertion" ? ("failure" as const) : ("error" as const),
      failureType: type,
      message,
      comparesValues: assertion?.left !== undefined,
    };
    const classified = {
      error_type: at === 0 ? finding.errorType : errorTypeOf(symptoms),
      error_category: at === 0 ? finding.errorCategory : errorCategoryOf(symptoms),
    };
    const compared = version === 2 && at === 0 ? finding.detail.assertion : undefined;
    return {
      kind,
      message: cut(message, MESSAGE_LIMIT),
      ...(version === 2 && classified),
      assertion: assertion && assertionJson(assertion, compared),
      stacktrace: frames
        .filter(({ internal }) => version === 1 || !internal)
        .map(({ internal: _internal, ...frame }) => frame),
    };
  });
}

function assertionJson({ left, right, expr }: Partial<Assertion>, whole: Assertion | undefined): Partial<Assertion> {
  const { value_char_limit: limit, expr_char_limit: exprLimit } = TRUNCATION;
  const cutAtEnd = { left: left && cut(left, limit), right: right && cut(right, limit) };
  // Version 2 does not show two values that look alike.
  const hidesDifference = whole && whole.left !== whole.right && cutAtEnd.left === cutAtEnd.right;
  return { ...(hidesDifference ? aroundDifference(whole, limit) : cutAtEnd), expr: expr && cut(expr, exprLimit) };
}

export function cut(text: string, limit: number): string {
  return text.length > limit ? `${sliceWhole(text, 0, limit)}...` : text;
}

/** The message of the first failure. */
export function failureMessage(finding: Finding): string {
  return cut(exceptionsOf(finding)[0]?.message ?? "", MESSAGE_LIMIT);
}
