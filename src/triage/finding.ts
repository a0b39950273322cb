import { simpleName } from "../languages/jvm.js";
import type { Finding } from "../model/report.js";
import type { Failure } from "../model/run.js";
import { junitIdentity } from "../model/tests.js";
import type { Sanitizer } from "../redaction/sanitizer.js";
import { cleanText, oneLine, truncate } from "../text/clean.js";
import { shortHash } from "../text/hash.js";
import { MESSAGE_LIMIT } from "../text/headline.js";
import { memoize, memoizeText } from "../text/memoize.js";
import { unique } from "../text/order.js";
import { maskForCause, maskPositions, maskVolatile } from "../text/volatile.js";
import { causeOf } from "./causes.js";
import { findingId } from "./ids.js";
import { createSymptomsOf, type SymptomsOf } from "./symptoms.js";

const MOST_TAKEN_DOWN = 20;

/** What the findings of one run share. */
interface Shared {
  sanitize: Sanitizer;
  brief(text: string): string;
  name(text: string): string;
  symptomsOf: SymptomsOf;
  mask: typeof maskForCause;
}

export function createToFinding(sanitize: Sanitizer): (failure: Failure) => Finding {
  const maskAs = memoize((isAssertion: boolean) => memoizeText((text) => maskForCause(text, isAssertion)));
  const shared: Shared = {
    sanitize,
    brief: (text) => truncate(oneLine(sanitize.text(text)), MESSAGE_LIMIT),
    name: memoizeText((text) => truncate(oneLine(sanitize.name(text)), MESSAGE_LIMIT)),
    symptomsOf: createSymptomsOf(sanitize),
    mask: (text, isAssertion) => maskAs(isAssertion)(text),
  };
  return (failure) => toFinding(failure, shared);
}

function toFinding(failure: Failure, { sanitize, brief, name, symptomsOf, mask }: Shared): Finding {
  const { failureKind, location, scope } = failure;
  const trace = failure.trace ? sanitize.trace(failure.trace) : undefined;
  const failureType = failure.failureType && name(failure.failureType);
  const symptoms = symptomsOf(failure, failureType, trace);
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
    message: symptoms.message,
    rootCause: symptoms.rootCause,
    location,
    printedLocation: failure.printedLocation && {
      ...failure.printedLocation,
      file: name(failure.printedLocation.file),
    },
    evidence: symptoms.evidence,
    takesDown: failure.takesDown?.slice(0, MOST_TAKEN_DOWN).map(brief),
    assertion: symptoms.assertion,
    errorType: symptoms.errorType,
    errorCategory: symptoms.errorCategory,
    reproduceCommand: reproduce?.line ?? "",
    confidence: failure.confidence,
    confidenceReasons: failure.confidenceReasons,
    detail: {
      scope,
      cause: "",
      message: symptoms.whole.message,
      assertion: symptoms.whole.assertion,
      command: reproduce?.command,
      evidence: symptoms.whole.evidence,
      trace,
      output: failure.output ? sanitize.text(failure.output) : undefined,
      test: failure.test && sanitize.test(failure.test),
      ref: sanitize.all(failure.ref),
      check: failure.check,
      file: failure.file,
      exceptions: sanitize.all(failure.exceptions),
    },
  };
  finding.detail.cause = causeOf(failure.gist ? { ...finding, message: brief(failure.gist) } : finding, mask);
  return finding;
}

/** An ID changes only if it holds a secret, and not when a control character is removed. */
function idWord(word: string, sanitize: Sanitizer): string {
  const shown = sanitize.name(word);
  return shown === cleanText(word) ? word : shown;
}

/** The fingerprints that `--reports` would give this failure. Those have no module, since `--reports` knows none. */
function aliasesOf(failure: Failure, fingerprint: string): string[] | undefined {
  if (!failure.junitNames) return undefined;
  const prints = failure.junitNames.map(({ className, name }) => testFingerprint(".", junitIdentity(className, name)));
  const others = unique(prints).filter((print) => print !== fingerprint);
  return others.length > 0 ? others : undefined;
}

/**
 * Made from the unredacted text, since redaction depends on the environment. Saved baselines hold these: never change
 * it.
 */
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
  if (scope !== "build") return testFingerprint(modulePath, identity ?? [testClass, testName]);
  const stable = (text: string): string => maskPositions(oneLine(text).slice(0, 2000));
  const words = identity?.map(stable) ?? [testClass, failureType, maskVolatile(stable(message))];
  return shortHash([modulePath, failureKind, ...words].join("\n"));
}

function testFingerprint(modulePath: string, identity: string[]): string {
  return shortHash([modulePath, "test", ...identity].join("\n"));
}
