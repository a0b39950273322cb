// Sorts a failure into the report's `errorType` and `errorCategory`, by its exception and message.
import type { ErrorType, FailureKind } from "../model/report.js";

export interface Symptoms {
  failureKind: FailureKind;
  failureType?: string;
  message?: string;
  rootCause?: string;
  comparesValues?: boolean;
}

const TYPE_OF_KIND: Partial<Record<FailureKind, ErrorType>> = {
  violation: "rule",
  bug: "rule",
  rule: "rule",
  threshold: "rule",
  compile: "build",
  dependency: "build",
  build: "build",
  crash: "crash",
  timeout: "timeout",
};

/** `java.io.IOException: ` */
const LEADING_TYPE = /^((?:[\w$]{1,100}[.:\\]{1,2}){0,20}[\w$]{0,100}(?:Exception|Error|Failure|Throwable))(?::\s*|$)/;
/** `AssertionFailedError`, `ComparisonFailure` */
const ASSERTION_TYPE =
  /assert|Comparison|Expectation|MultipleFailures|TestFailed|\.verification\.|ConditionNotSatisfied/i;
/** Errors of a network or a database: `ConnectException`, `Postgrex.Error` */
const SERVICE_TYPE =
  /Connect|Socket|SSL|TLS|Http|UnknownHost|NoRoute|SQL|JDBC|Postgrex|MyXQL|Mongo|Redis|Transport|RestClient|WebClient|StatusRuntime|Protocol\.UndefinedError/i;
const SERVICE_MESSAGE = /connection (?:refused|reset)|\beconn(?:refused|reset)\b|\bnxdomain\b|\bENOTFOUND\b/i;
/** `test timed out after 5 seconds` */
const TIMEOUT_MESSAGE =
  /\btimed out after\b|exceeded timeout of|^Timeout of \d|^(?:Error: )?Timed out \d|\*\* \(EXIT\) time out|^Failed: Timeout|^\{:timeout, \{/i;

/** The first that matches counts. New categories may be added, so readers of a report must expect others. */
const CATEGORIES: [string, RegExp][] = [
  ["connection_refused", /connection\b.{0,80}\brefused|econnrefused/i],
  ["unknown_host", /UnknownHost|\bnxdomain\b|\bENOTFOUND\b/],
  ["tls", /SSL\w{0,30}(?:Exception|Error)|PKIX path|tls_alert/],
  ["rate_limit", /rate.?limit|too many requests|(?:HTTP|status|code)\W{1,3}429\b/i],
  [
    "credentials",
    /credentials|unauthori[sz]ed|authentication failed|(?:missing|invalid) (?:api.?key|token)|(?:HTTP|status|code)\W{1,3}401\b/i,
  ],
  ["out_of_memory", /OutOfMemoryError|heap space|Metaspace|out of memory|\bMemoryError/],
  ["stack_overflow", /StackOverflowError|RecursionError|Maximum call stack/],
  [
    "null_value",
    /NullPointerException|NullReference|'NoneType'|of (?:undefined|null)\b|for nil\b|\b(?:in|got):\s+nil\b|nil\.\w+\/\d|nil pointer/,
  ],
  ["no_match", /\b(?:Match|FunctionClause|CaseClause|WithClause|CondClause)Error/],
  ["missing_file", /FileNotFound|NoSuchFile|no such file|\bENOENT\b/i],
  ["missing_class", /ClassNotFound|NoClassDefFound|ModuleNotFound|UndefinedFunctionError|NoSuchMethod/],
  ["permission_denied", /permission denied|\bEACCES\b|file\.AccessDenied/i],
  [
    "database",
    /SQL\w{0,40}(?:Exception|Error)|JDBC|Postgrex|MyXQL|DBConnection|Ecto\.\w{1,40}Error|DataAccessException/,
  ],
];

/**
 * Splits `java.io.IOException: disk full`. A wrapper's message begins with the type that it wraps, so the last type
 * counts.
 */
export function splitException(text: string): { type?: string; message: string } {
  let found: { type?: string; message: string } = { message: text };
  for (let match = LEADING_TYPE.exec(text); match; match = LEADING_TYPE.exec(found.message)) {
    found = { type: match[1], message: found.message.slice(match[0].length) };
  }
  return found;
}

export function errorTypeOf({
  failureKind,
  failureType,
  message = "",
  rootCause = "",
  comparesValues,
}: Symptoms): ErrorType {
  const ofKind = TYPE_OF_KIND[failureKind];
  if (ofKind) return ofKind;
  const type = failureType ?? splitException(message).type ?? "";
  if (!comparesValues && TIMEOUT_MESSAGE.test(message) && !SERVICE_TYPE.test(type)) return "timeout";
  if (ASSERTION_TYPE.test(type)) return "assertion";
  const types = `${type} ${splitException(rootCause).type ?? ""}`;
  if (SERVICE_TYPE.test(types) || (!comparesValues && SERVICE_MESSAGE.test(`${message} ${rootCause}`)))
    return "protocol_error";
  if (/Time(?:d)?Out/i.test(types)) return "timeout";
  // Gradle and TestNG call any exception a failure, and JavaScript calls a failed expectation an Error.
  const isException = /(?:Exception|\wError)$/.test(type) || (type === "Error" && !/expect|assert/i.test(message));
  return failureKind === "failure" && !isException ? "assertion" : "crash";
}

export function errorCategoryOf({
  failureKind,
  failureType,
  message,
  rootCause,
  comparesValues,
}: Symptoms): string | undefined {
  // These messages quote data or source code, which could match by chance.
  if (comparesValues || failureKind === "compile" || TYPE_OF_KIND[failureKind] === "rule") return undefined;
  const texts = [rootCause ?? "", `${failureType ?? ""} ${message ?? ""}`];
  for (const text of texts) {
    const category = text && CATEGORIES.find(([, pattern]) => pattern.test(text));
    if (category) return category[0];
  }
  return undefined;
}
