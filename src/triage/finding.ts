import { parseAssertion } from "../languages/assertion.js";
import { errorCategoryOf, errorTypeOf } from "../languages/classify.js";
import { innermostCause, simpleName } from "../languages/jvm.js";
import type { Finding } from "../model/report.js";
import type { Failure } from "../model/run.js";
import { junitIdentity } from "../model/tests.js";
import { rewriteAssertion } from "../redaction/rewrite.js";
import type { Sanitizer } from "../redaction/sanitizer.js";
import { cleanText, oneLine, truncate } from "../text/clean.js";
import { shortHash } from "../text/hash.js";
import { briefAssertion, headline, MESSAGE_LIMIT } from "../text/headline.js";
import { unique } from "../text/order.js";
import { maskPositions, maskVolatile } from "../text/volatile.js";
import { causeOf } from "./causes.js";
import { aroundChange, differenceOf, splitDiagram } from "./difference.js";
import { findingId } from "./ids.js";

const MOST_TAKEN_DOWN = 20;

export function toFinding(failure: Failure, sanitize: Sanitizer): Finding {
  const { failureKind, location, scope } = failure;
  const brief = (text: string): string => truncate(oneLine(sanitize.text(text)), MESSAGE_LIMIT);
  const name = (text: string): string => truncate(oneLine(sanitize.name(text)), MESSAGE_LIMIT);
  const fullMessage = sanitize.text(failure.message);
  const trace = failure.trace ? sanitize.trace(failure.trace) : undefined;
  const compared = failure.assertion && rewriteAssertion(failure.assertion, sanitize.text);
  const assertion = compared ?? (scope === "build" ? undefined : parseAssertion(fullMessage));
  const { words, diagram } = scope === "build" ? { words: fullMessage } : splitDiagram(fullMessage);
  const message = headline(words, assertion);
  const given = failure.evidence?.length ? sanitize.text(failure.evidence.join("\n")).split("\n") : undefined;
  const evidence = given ?? diagram ?? (assertion && differenceOf(assertion, message));
  const cause = failure.rootCause ? sanitize.text(failure.rootCause) : innermostCause(trace ?? "");
  const rootCause = cause && !fullMessage.includes(cause) ? headline(cause, parseAssertion(cause)) : undefined;
  const failureType = failure.failureType && name(failure.failureType);
  const symptoms = { failureKind, failureType, message, rootCause, comparesValues: assertion !== undefined };
  const testClass = name(failure.testClass);
  const testName = brief(failure.testName);
  const reproduce = failure.reproduce && sanitize.command(failure.reproduce);
  const fingerprint = fingerprintOf(failure);
  const suite = failure.test?.places?.[0]?.suite;
  const idWords = failure.idWords?.map((word) => idWord(word, sanitize)) ?? [
    simpleName(testClass),
    testName,
    failureKind,
  ];
  const finding: Finding = {
    id: findingId([failure.modulePath, ...idWords]),
    fingerprint,
    tool: failure.step?.tool,
    aliases: aliasesOf(failure, fingerprint),
    module: failure.module,
    modulePath: failure.modulePath,
    reportPath: failure.reportPath,
    reportKind: failure.reportKind,
    sourceReportFormat: failure.sourceReportFormat,
    mavenPlugin: failure.mavenPlugin,
    mavenPhase: failure.mavenPhase,
    testClass,
    testName,
    arguments: failure.arguments && brief(failure.arguments),
    suite: suite && name(suite),
    occurrence: failure.test?.occurrence,
    failureKind,
    failureType,
    message: message || undefined,
    rootCause,
    location,
    printedLocation: failure.printedLocation && {
      ...failure.printedLocation,
      file: name(failure.printedLocation.file),
    },
    evidence: evidence && scope !== "build" ? aroundChange(evidence) : evidence,
    takesDown: failure.takesDown?.slice(0, MOST_TAKEN_DOWN).map(brief),
    assertion: assertion && briefAssertion(assertion),
    errorType: errorTypeOf(symptoms),
    errorCategory: errorCategoryOf(symptoms),
    reproduceCommand: reproduce?.line ?? "",
    confidence: failure.confidence,
    confidenceReasons: failure.confidenceReasons,
    detail: {
      scope,
      cause: "",
      message: fullMessage,
      assertion,
      command: reproduce?.command,
      evidence: scope === "build" ? undefined : given,
      trace,
      output: failure.output ? sanitize.text(failure.output) : undefined,
      test: failure.test && sanitize.test(failure.test),
      ref: sanitize.all(failure.ref),
      check: failure.check,
      file: failure.file,
      exceptions: sanitize.all(failure.exceptions),
    },
  };
  finding.detail.cause = causeOf(failure.gist ? { ...finding, message: brief(failure.gist) } : finding);
  return finding;
}

/** Only a secret changes an ID, and the removal of a control character does not. */
function idWord(word: string, sanitize: Sanitizer): string {
  const shown = sanitize.name(word);
  return shown === cleanText(word) ? word : shown;
}

/** `--reports` knows no modules, unless the project's own runner reads them. */
function aliasesOf(failure: Failure, fingerprint: string): string[] | undefined {
  if (!failure.junitNames) return undefined;
  const prints = failure.junitNames.map(({ className, name }) =>
    fingerprintOf({ ...failure, scope: "test", modulePath: ".", identity: junitIdentity(className, name) }),
  );
  const others = unique(prints).filter((print) => print !== fingerprint);
  return others.length > 0 ? others : undefined;
}

/** From the text as it came, since redaction depends on the environment. Saved baselines hold these: never change it. */
export function fingerprintOf({
  scope,
  modulePath,
  failureKind,
  testClass,
  testName,
  failureType = "",
  message,
  identity,
}: Failure): string {
  if (scope !== "build") return shortHash([modulePath, "test", ...(identity ?? [testClass, testName])].join("\n"));
  const stable = (text: string): string => maskPositions(oneLine(text).slice(0, 2000));
  const words = identity?.map(stable) ?? [testClass, failureType, maskVolatile(stable(message))];
  return shortHash([modulePath, failureKind, ...words].join("\n"));
}
