// Complaints whose place and message are on different lines.
import { blockEnd } from "../../../text/order.js";
import { type Complaint, positionOf, type ReadBlock } from "./complaint.js";

const ARROW = /^\s*--> (.{1,400}):(\d+):(\d+)$/;
/** `error[E0425]: cannot find value`, `F401 [*] imported but unused` or `invalid-syntax: Expected a name` */
const HEADER = /^(?:(error|warning)(?:\[([\w-]+)\])?: |([A-Z]{1,6}\d{3,4}) |([a-z]+(?:-[a-z]+)*): )(?:\[\*\] )?(.+)/;
const IN_DIAGRAM = /^(?:\s*\d* +[|+~=-]|\s*(?:-->|:::) |\.\.\.|help: |note: | {2})/;
const LINT_NAME = /rust-clippy\/.*#(\w+)|`#\[(?:deny|forbid)\(([\w:]+)\)\]`|`-D ([\w:-]+)` implied/;
const GENERAL_ADVICE = /for further information visit|to override `-D|` implied by `|^\s*\|$/;

/** As rustc, clippy and ruff print them: the message, an arrow to the place, and a diagram. */
export const readArrowed: ReadBlock = (lines, at) => {
  const place = ARROW.exec(lines[at + 1] ?? "");
  const header = place && HEADER.exec(lines[at] as string);
  if (!place || !header) return undefined;
  const [, severity, code, ruffCode, name, message = ""] = header;
  if (name === "note" || name === "help") return undefined;
  const end = blockEnd(lines, at + 2, (line) => IN_DIAGRAM.test(line));
  const diagram = lines.slice(at + 2, end);
  const isPython = /\.(?:pyi?|ipynb)$/.test(place[1] as string);
  const lint = LINT_NAME.exec(diagram.join("\n"));
  const isClippy = diagram.some((line) => line.includes("clippy"));
  const isCompiler = !isPython && !isClippy;
  const complaint: Complaint = {
    tool: isPython ? "ruff" : isClippy ? "clippy" : place[1]?.endsWith(".rs") ? "rustc" : "compiler",
    kind: isCompiler && !lint ? "compile" : "violation",
    severity: severity === "warning" ? "warning" : "error",
    rule: code ?? ruffCode ?? name ?? lint?.slice(1).find(Boolean)?.replaceAll("-", "_"),
    message,
    position: positionOf(place[1], place[2], place[3]),
    evidence: (isPython ? withoutContext(diagram) : diagram).filter((line) => !GENERAL_ADVICE.test(line)),
  };
  return { complaints: [complaint], end };
};

/** Keeps only the marked source line and its label. */
function withoutContext(diagram: string[]): string[] {
  return diagram.filter((line, at) => !/^\s*\d+ \|/.test(line) || /^\s*\|.*\^/.test(diagram[at + 1] ?? ""));
}

const FILE_NAME = /^(?:[A-Za-z]:)?[^\s:][^:]{0,400}\.\w{1,10}$/;
/** `  1:7  error  'unused' is assigned a value but never used  no-unused-vars` */
const LISTED = /^\s*(\d+):(\d+):? +(error|warning|Error:|Warning:|[✖⚠×‼]) +(\S.*)$/;
/** The rest of a message that was too long for its column. */
const WRAPPED = /^ {8,}\S/;
const RULE_COLUMN = / {2}\(?([\w@/-]+)\)?$/;
const LISTERS: [files: RegExp, tool: string][] = [
  [/\.(?:s?css|less|sass)$/, "stylelint"],
  [/\.ya?ml$/, "yamllint"],
];

/** As ESLint and Stylelint print them: a file's name, and then a row for each complaint. */
export const readListed: ReadBlock = (lines, at) => {
  const file = lines[at] as string;
  if (!LISTED.test(lines[at + 1] ?? "") || !FILE_NAME.test(file)) return undefined;
  const end = blockEnd(lines, at + 1, (line) => LISTED.test(line) || WRAPPED.test(line));
  const rows = lines
    .slice(at + 1, end)
    .join("\n")
    .split(/\n(?! {8,}\S)/);
  const complaints = rows.map((row): Complaint => {
    const [first = "", ...wrapped] = row.split("\n");
    const [, line, column, mark = "", rest = ""] = LISTED.exec(first) ?? [];
    const rule = RULE_COLUMN.exec(rest);
    return {
      tool: LISTERS.find(([files]) => files.test(file))?.[1] ?? "eslint",
      kind: "violation",
      severity: /^[eE✖×]/.test(mark) ? "error" : "warning",
      rule: rule?.[1],
      message: [rest.slice(0, rule?.index), ...wrapped].map((it) => it.trim()).join(" "),
      position: positionOf(file, line, column),
      evidence: [],
    };
  });
  return { complaints, end };
};

const SCRIPT_LINE = /^In (.{1,400}) line (\d+):$/;
/** `       ^--^ SC2086 (info): Double quote to prevent globbing.` */
const MARKED = /^( *)\^[-^]* (SC\d+)(?: \(\w+\))?: (.+)/;

/** As ShellCheck prints them: the place, its source, and a mark for each complaint. Any level fails ShellCheck. */
export const readMarked: ReadBlock = (lines, at) => {
  const [, file, line] = SCRIPT_LINE.exec(lines[at] as string) ?? [];
  const end = file ? blockEnd(lines, at + 2, (it) => MARKED.test(it)) : at;
  if (end <= at + 2) return undefined;
  const complaints = lines.slice(at + 2, end).map((mark): Complaint => {
    const [, indent = "", rule, message = ""] = MARKED.exec(mark) ?? [];
    const position = positionOf(file, line, String(indent.length + 1));
    return {
      tool: "shellcheck",
      kind: "violation",
      severity: "error",
      rule,
      message,
      position,
      evidence: [lines[at + 1] as string],
    };
  });
  return { complaints, end };
};
