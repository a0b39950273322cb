import type { KnownDiagnostic } from "../../model/diagnostics.js";
import { readSmallFile } from "../../system/read-text.js";
import { createAllowance } from "../../text/long-text.js";
import type { XmlHandler } from "../xml/events.js";
import { readXmlFile } from "../xml/read.js";
import { type JUnitCase, junitHandler, type TextLimits } from "./junit.js";
import { readPassingReport } from "./passing-report.js";
import { checkstyleHandler, pmdHandler, type QualityTool, spotbugsHandler, type Violation } from "./quality.js";
import { createSecretReader } from "./secret-properties.js";
import { createCaseList, type IsWanted, type Tally } from "./tally.js";

export interface ReportContent {
  /** `none` until a root element is seen. */
  root: "none" | "known" | "other";
  /** Set for a report that holds violations. */
  tool?: QualityTool;
  /** The testcases that `tally` does not count. */
  cases: JUnitCase[];
  tally: Tally;
  violations: Violation[];
}

export interface ReportOutcome extends ReportContent {
  problem?: string;
  /** The file's encoding, if some of its bytes are not valid in it. */
  invalidIn?: string;
  /** For a report with failures: the secrets in its properties, unless the report before it had the same properties. */
  secrets?: string[];
}

const TOOLS = new Map<string, QualityTool>([
  ["checkstyle", "checkstyle"],
  ["BugCollection", "spotbugs"],
  ["pmd", "pmd"],
]);
const QUALITY_HANDLERS = { checkstyle: checkstyleHandler, spotbugs: spotbugsHandler, pmd: pmdHandler };
const MIB = 1024 * 1024;

function textLimits(): TextLimits {
  return { output: createAllowance(16 * MIB, 2048), trace: createAllowance(16 * MIB, 8192) };
}

/** Reads any report, by its root element. */
export function reportHandler(
  isWanted: IsWanted = () => true,
  limits = textLimits(),
): XmlHandler & { content: ReportContent } {
  const list = createCaseList(isWanted);
  const content: ReportContent = { root: "none", cases: list.cases, tally: list.tally, violations: [] };
  let inner: XmlHandler | undefined;
  return {
    content,
    open(name, attributes) {
      if (content.root === "none") {
        content.tool = TOOLS.get(name);
        if (content.tool) inner = QUALITY_HANDLERS[content.tool](content.violations);
        else if (name === "testsuite" || name === "testsuites") inner = junitHandler(list, limits);
        content.root = inner ? "known" : "other";
      }
      return inner ? inner.open(name, attributes) : "stop";
    },
    close: (name, text) => inner?.close(name, text),
  };
}

/** Reads the reports of one build, which share a limit on the text that is kept. */
export function createReportReader(): (path: string, isWanted: IsWanted) => ReportOutcome {
  const limits = textLimits();
  const newSecretsIn = createSecretReader();
  return (path, isWanted) => {
    const bytes = readSmallFile(path);
    const passing = bytes && readPassingReport(bytes);
    if (passing) {
      const { cases, tally, add } = createCaseList(isWanted);
      for (const testCase of passing) add(testCase);
      return { root: "known", cases, tally, violations: [] };
    }
    const { handler, problem, invalidIn } = readXmlFile(bytes ?? path, () => reportHandler(isWanted, limits));
    const secrets = handler.content.cases.some((it) => it.problem) ? newSecretsIn(bytes ?? path) : undefined;
    return { problem, invalidIn, secrets, ...handler.content };
  };
}

export function readReport(path: string): ReportOutcome {
  return createReportReader()(path, () => false);
}

export function unreadableReport(reportPath: string, reason: string): KnownDiagnostic {
  return { code: "unreadable_report", message: `${reportPath} could not be read: ${reason}`, path: reportPath };
}
