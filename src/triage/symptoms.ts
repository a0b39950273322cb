// Reads a failure's message. Failures with equal messages share this work, since one cause may fail thousands of tests.
import { parseAssertion } from "../languages/assertion.js";
import { errorCategoryOf, errorTypeOf } from "../languages/classify.js";
import { innermostCause } from "../languages/jvm.js";
import type { Assertion, Finding } from "../model/report.js";
import type { Failure } from "../model/run.js";
import { rewriteAssertion } from "../redaction/rewrite.js";
import type { Sanitizer } from "../redaction/sanitizer.js";
import { briefAssertion, headline } from "../text/headline.js";
import { memoizeText } from "../text/memoize.js";
import { aroundChange, differenceOf, splitDiagram, withFirstDifference } from "./difference.js";

export interface Symptoms
  extends Pick<Finding, "message" | "rootCause" | "evidence" | "assertion" | "errorType" | "errorCategory"> {
  /** Before anything was cut. */
  whole: { message: string; assertion?: Assertion; evidence?: string[] };
}

/** All that the symptoms depend on. */
interface Inputs extends Pick<Failure, "scope" | "failureKind" | "failureType" | "message" | "assertion" | "evidence"> {
  cause: string | undefined;
}
const BESIDE_MESSAGE = ["scope", "failureKind", "failureType", "cause", "assertion", "evidence"] as const;

/** `failureType` and `trace` are the failure's own, after `sanitize`. */
export type SymptomsOf = (failure: Failure, failureType: string | undefined, trace: string | undefined) => Symptoms;

export function createSymptomsOf(sanitize: Sanitizer): SymptomsOf {
  const lastWith = memoizeText((): { words?: Inputs; symptoms?: Symptoms } => ({}));
  return ({ scope, failureKind, message, assertion, evidence, rootCause }, failureType, trace = "") => {
    const cause = rootCause ? sanitize.text(rootCause) : innermostCause(trace);
    const words = { scope, failureKind, failureType, message, assertion, evidence, cause };
    const last = lastWith(message);
    if (last.symptoms && BESIDE_MESSAGE.every((key) => last.words?.[key] === words[key])) return last.symptoms;
    last.words = words;
    last.symptoms = readSymptoms(words, sanitize);
    return last.symptoms;
  };
}

function readSymptoms(failure: Inputs, sanitize: Sanitizer): Symptoms {
  const { failureKind, failureType, cause } = failure;
  const ofBuild = failure.scope === "build";
  const said = sanitize.text(failure.message);
  const compared = failure.assertion && rewriteAssertion(failure.assertion, sanitize.text);
  const assertion = compared ?? (ofBuild ? undefined : parseAssertion(said));
  const fullMessage = compared && !failure.evidence?.length ? withFirstDifference(said, compared) : said;
  const { words, diagram } = ofBuild ? { words: fullMessage } : splitDiagram(fullMessage);
  const message = headline(words, assertion);
  const given = failure.evidence?.length ? sanitize.text(failure.evidence.join("\n")).split("\n") : undefined;
  const evidence = given ?? diagram ?? (assertion && differenceOf(assertion));
  const rootCause = cause && !fullMessage.includes(cause) ? headline(cause, parseAssertion(cause)) : undefined;
  const signs = { failureKind, failureType, message, rootCause, comparesValues: assertion !== undefined };
  return {
    message: message || undefined,
    rootCause,
    evidence: evidence && !ofBuild ? aroundChange(evidence) : evidence,
    assertion: assertion && briefAssertion(assertion),
    errorType: errorTypeOf(signs),
    errorCategory: errorCategoryOf(signs),
    whole: { message: fullMessage, assertion, evidence: ofBuild ? undefined : given },
  };
}
