// Complaints that begin with their place, as in `file:line:column: error: message`.
import { blockEnd } from "../../../text/order.js";
import { type Complaint, positionOf, type ReadBlock } from "./complaint.js";

const FILE = String.raw`(?<file>(?:file://)?(?:/?[A-Za-z]:)?(?:[^\s:()"'<>|]| (?=[^\s:]{1,80}[\\/])|\((?=[\w.-]+\)[\\/])|\)(?=[\\/])){1,400}?\.[A-Za-z][\w+]{0,9})`;
const PLACE = String.raw`${FILE}:(?<line>\d+)(?::(?<column>\d+)(?:-\d+)?)?`;
const IN_PARENTHESES = String.raw`${FILE}\((?<line>\d+)(?:,(?<column>\d+))?(?:,\d+,\d+)?\)`;
const SEVERITY = "(?<severity>(?:fatal )?[Ee]rror|[Ww]arning)";
const MESSAGE = "(?<message>.*)";

interface Form extends Partial<Pick<Complaint, "tool" | "kind" | "severity">> {
  pattern: RegExp;
}

const form = (source: string, known: Omit<Form, "pattern"> = {}): Form => ({
  pattern: new RegExp(`^${source}$`),
  ...known,
});
const linter = (tool: string): Omit<Form, "pattern"> => ({ tool, kind: "violation", severity: "error" });

/** The first that matches counts. If a form names no tool, the file's extension decides. */
const FORMS: Form[] = [
  // box.ts(1,7): error TS2322: Type 'string' is not assignable
  form(String.raw`${IN_PARENTHESES}: ${SEVERITY} (?<rule>TS\d+): ${MESSAGE}`, { tool: "tsc" }),
  // box.ts:1:7 - error TS2322: Type 'string' is not assignable
  form(String.raw`${PLACE} - ${SEVERITY} (?<rule>TS\d+): ${MESSAGE}`, { tool: "tsc" }),
  // Cart.cs(3,9): error CS1002: ; expected [Shop.csproj]
  form(
    String.raw`\s*(?:\d+>)?${IN_PARENTHESES} ?: ${SEVERITY} (?<rule>[A-Z]+\d+): (?<message>.*?)(?: \[[^[\]]+proj[^[\]]*\])?`,
    { tool: "msbuild" },
  ),
  // cart.py:4:24 - error: "RATE" is not defined (reportUndefinedVariable)
  form(String.raw`\s*${PLACE} - ${SEVERITY}: ${MESSAGE}`, { tool: "pyright", kind: "violation" }),
  // pump.c:4:10: error: 'speed' undeclared
  form(`${PLACE}: ${SEVERITY}:(?: |$)${MESSAGE}`),
  // e: file:///shop/Cart.kt:3:9 Unresolved reference: rate
  form(`e: ${PLACE}:? ${MESSAGE}`, { tool: "kotlinc", severity: "error" }),
  // Cart.java:[3,9] cannot find symbol
  form(String.raw`${FILE}:\[(?<line>\d+),(?<column>\d+)\] ${MESSAGE}`),
  // cart.py:4:23: E0602: Undefined variable 'RATE' (undefined-variable)
  form(String.raw`${PLACE}: (?<rule>[CRWEF]\d{4}): ${MESSAGE}`, linter("pylint")),
  // cart.rb:3:9: C: [Correctable] Style/Not: Use ! instead of not.
  form(String.raw`${PLACE}: [CRWEF]: (?:\[Correctable\] )?(?:(?<rule>\w+(?:/\w+)+): )?${MESSAGE}`, linter("rubocop")),
  // README.md:3:1 MD009/no-trailing-spaces Trailing spaces
  form(
    String.raw`${FILE}: ?(?<line>\d+)(?::(?<column>\d+))?:? (?:error )?(?<rule>MD\d+)\S* ${MESSAGE}`,
    linter("markdownlint"),
  ),
  // cart.py:1:8: F401 [*] `shutil` imported but unused
  form(String.raw`${PLACE}: (?<rule>[A-Z]{1,6}\d{3,4}) (?:\[\*\] )?${MESSAGE}`, {
    kind: "violation",
    severity: "error",
  }),
  // tax.go:3: File is not formatted (gofmt)
  form(String.raw`${FILE}:(?<line>\d+): (?<message>[A-Za-z].* \([a-z][\w-]{3,40}\))`),
  // tax.go:2:25: undefined: y
  form(
    String.raw`(?:vet: | {0,2})${FILE}:(?<line>\d+):(?<column>[1-9]\d*): (?!error:|warning:|note:|info:|\w*Warning:|required from|in )(?<message>\S.*)`,
  ),
];

const TOOLS: [files: RegExp, tool: string, kind: Complaint["kind"]][] = [
  [/\.(?:[ch](?:c|h|pp|xx|\+\+)?|mm?|cu|inl)$/i, "gcc", "compile"],
  [/\.java$/, "javac", "compile"],
  [/\.scala$/, "scalac", "compile"],
  [/\.swift$/, "swiftc", "compile"],
  [/\.l?hs$/, "ghc", "compile"],
  [/\.rs$/, "rustc", "compile"],
  [/\.go$/, "go build", "compile"],
  [/\.pyi?$/, "mypy", "violation"],
];
/** `[name-defined]`, `[-Werror=unused-variable]` or `(errcheck)` */
const RULE_AT_END = /\s+(?:\[(?:-Werror[=,])?([\w@/+=.-]{2,60})\]|\(([a-z][\w@/-]{3,60})\))$/;
/** Source with its number, or a mark under it. */
const SOURCE = /^\s*\d* +\||^[\s|]*[\^~]/;
const NOTE = /^\S+:\d+(?::\d+)?: note: /;
const MOST_BELOW = 12;

export const readOneLine: ReadBlock = (lines, at) => {
  const found = matchForm(lines[at] as string);
  if (!found) return undefined;
  const { known, groups } = found;
  const { file = "", severity: stated, message: inline = "" } = groups;
  // MSBuild indents all its other output, so indentation does not continue a complaint.
  const end = known.tool === "msbuild" ? at + 1 : endOfRemarks(lines, at);
  const below = lines.slice(at + 1, end).filter((line) => line.trim() !== "");
  // Some compilers put the whole message on the lines below.
  const message =
    inline.replace(/^\[[^\]]*\]$/, "") ||
    below
      .filter((line) => !SOURCE.test(line))
      .slice(0, 4)
      .map((line) => line.trim())
      .join(" ");
  const trailing = groups.rule ? null : RULE_AT_END.exec(message);
  const wrappedRule = /^ ?\[([\w-]+)\]$/.exec(below[0] ?? "")?.[1];
  const [, usualTool, usualKind = "violation"] = TOOLS.find(([files]) => files.test(file)) ?? [];
  const isLint = known.kind === "violation" || trailing?.[2] !== undefined || (!stated && usualKind === "violation");
  const complaint: Complaint = {
    tool: known.tool ?? (isLint ? "linter" : (usualTool ?? "compiler")),
    kind: known.kind ?? (known.tool ? "compile" : isLint || usualTool === "mypy" ? "violation" : "compile"),
    severity: stated ? (/warning/i.test(stated) ? "warning" : "error") : (known.severity ?? "unstated"),
    rule: groups.rule ?? trailing?.[1] ?? trailing?.[2] ?? wrappedRule,
    message: trailing ? message.slice(0, trailing.index) : message,
    position: positionOf(file, groups.line, groups.column),
    evidence: wrappedRule ? below.slice(1) : below,
  };
  return { complaints: [complaint], end };
};

function matchForm(line: string) {
  if (!/\.\w+(?:: ?\[?|\()\d/.test(line)) return undefined;
  for (const known of FORMS) {
    const groups = known.pattern.exec(line)?.groups;
    if (groups) return { known, groups };
  }
  return undefined;
}

/** The end of what follows a complaint: its source, a mark under that, indented details and notes. */
function endOfRemarks(lines: string[], first: number): number {
  const indent = (lines[first] as string).search(/\S/);
  const isMarked = (at: number): boolean => /^\s*[\^~]+\s*$/.test(lines[at + 1] ?? "");
  return blockEnd(lines, first + 1, (line, at) => {
    if (at - first > MOST_BELOW || matchForm(line)) return false;
    if (line === "") return isMarked(at + 1);
    return line.search(/\S/) > indent || SOURCE.test(line) || NOTE.test(line) || isMarked(at);
  });
}
