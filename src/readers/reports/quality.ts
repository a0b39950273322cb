import { outerClass } from "../../languages/jvm.js";
import type { Attributes, XmlHandler } from "../xml/events.js";

export type QualityTool = "checkstyle" | "spotbugs" | "pmd";

export interface Violation {
  tool: QualityTool;
  /** As the report has it: absolute, or for SpotBugs relative to a source root. */
  file: string;
  line?: number;
  endLine?: number;
  column?: number;
  rule: string;
  message: string;
  /** 1 is the tool's most severe level. */
  priority?: number;
}

const PRIORITIES: Record<string, number> = { error: 1, warning: 2, info: 3, high: 1, normal: 2, medium: 2, low: 3 };

/** Reads a priority from a number, or from Checkstyle's or SpotBugs' name for it. */
export function priorityOf(text: string): number | undefined {
  return Object.hasOwn(PRIORITIES, text.toLowerCase()) ? PRIORITIES[text.toLowerCase()] : positive(text);
}

function positive(text: string | undefined): number | undefined {
  const value = Number(text);
  return Number.isInteger(value) && value > 0 ? value : undefined;
}

export function checkstyleHandler(violations: Violation[]): XmlHandler {
  let file = "";
  return {
    open(name, { name: fileName = "", line, column, severity = "error", source, message = "" }) {
      if (name === "file") file = fileName;
      if (name === "error" && severity !== "ignore") {
        const position = { line: positive(line), column: positive(column) };
        violations.push({
          tool: "checkstyle",
          file,
          ...position,
          rule: source ?? severity,
          message: `${severity}: ${message}`,
          priority: priorityOf(severity),
        });
      }
      return "children";
    },
    close() {},
  };
}

export function pmdHandler(violations: Violation[]): XmlHandler {
  let file = "";
  return {
    open(name, { name: fileName = "", beginline, begincolumn, rule = "", priority }) {
      if (name === "file") file = fileName;
      if (name !== "violation") return name === "pmd" || name === "file" ? "children" : "skip";
      violations.push({
        tool: "pmd",
        file,
        line: positive(beginline),
        column: positive(begincolumn),
        rule,
        message: rule,
        priority: positive(priority),
      });
      return "text";
    },
    close(name, text) {
      if (name === "violation" && text.trim()) (violations.at(-1) as Violation).message = text.trim();
    },
  };
}

// A bug has a source line for its class, its method and itself. The most exact one wins.
const SOURCE_LINE_RANK: Record<string, number> = { Class: 1, Field: 1, Method: 2, BugInstance: 3 };

/** Reads SpotBugs' own format, and the Maven plugin's `spotbugs.xml`, which has a `file` around each class's bugs. */
export function spotbugsHandler(violations: Violation[]): XmlHandler {
  const path: string[] = [];
  let file = "";
  let bug: Violation | undefined;
  let rank = 0;
  const place = (found: Violation, { sourcepath, classname = "", start, end, primary }: Attributes): void => {
    const lineRank = (SOURCE_LINE_RANK[path.at(-1) ?? ""] ?? 0) + (primary === "true" ? 0.5 : 0);
    if (lineRank <= rank || (rank > 0 && !positive(start))) return;
    rank = lineRank;
    Object.assign(found, { file: sourcepath ?? classFile(classname), line: positive(start), endLine: positive(end) });
  };
  return {
    open(name, attributes) {
      if (name === "file") file = classFile(attributes.classname ?? "");
      if (name === "BugInstance") {
        const { category, type = "", message, lineNumber, priority = "" } = attributes;
        const rule = category ? `${category}/${type}` : type;
        bug = {
          tool: "spotbugs",
          file,
          line: positive(lineNumber),
          rule,
          message: message ?? type,
          priority: priorityOf(priority),
        };
        violations.push(bug);
        rank = 0;
      }
      if (bug && name === "Class") bug.file ||= classFile(attributes.classname ?? "");
      if (bug && name === "SourceLine") place(bug, attributes);
      path.push(name);
      return name.endsWith("Message") ? "text" : "children";
    },
    close(name, text) {
      path.pop();
      if (name === "BugInstance") bug = undefined;
      if (!bug || !text.trim()) return;
      if (name === "LongMessage" || (name === "ShortMessage" && bug.rule.endsWith(bug.message)))
        bug.message = text.trim();
    },
  };
}

function classFile(className: string): string {
  return className && `${outerClass(className).replaceAll(".", "/")}.java`;
}
