// The rules and variables of a Makefile, as far as they can be read without running make. `make -n` is not safe: it
// still runs `$(shell …)`, and every line that starts make again.

import { resolve } from "node:path";
import { readOrEmpty } from "../system/files.js";

export interface Rule {
  prerequisites: string[];
  recipe: string[];
  /** Its own assignments, as `test: export CI = 1`. */
  assignments: string[];
}

export interface Makefile {
  rules: Map<string, Rule>;
  variables: Map<string, string>;
  /** Set on the command line, which overrides the file. */
  overridden: Set<string>;
  exported: Set<string>;
  /** It has a condition or an include that could not be followed. */
  isPartial: boolean;
}

/** Stands for a value that only make can work out. The shell reader sees a substitution, and marks the call inexact. */
export const UNKNOWN = "$(unknown)";
const ASSIGNMENT = /^(?:(export|override)\s+)?([\w.-]+)\s*(\+|\?|!|:{1,3})?=\s*(.*)$/s; // export GOFLAGS ?= -race
const RULE = /^([^:=\t][^:=]*)::?([^;]*)(?:;(.*))?$/s; // test: build ; go test ./...
const CONDITION = /^(else\s+)?if(n?)(eq|def)\s+(.*)$/; // ifeq ($(OS),Windows_NT)
const DEEPEST = 10;
const LONGEST_VALUE = 100_000;

export function readMakefile(path: string, given: Record<string, string>): Makefile {
  const variables = new Map(Object.entries({ MAKE: "make", CURDIR: UNKNOWN, CC: "cc", RM: "rm -f", ...given }));
  const overridden = new Set(Object.keys(given));
  const makefile = { rules: new Map(), variables, overridden, exported: new Set(overridden), isPartial: false };
  readInto(makefile, path, 0);
  return makefile;
}

function readInto(makefile: Makefile, path: string, depth: number): void {
  const text = readOrEmpty(path)
    .replace(/\r\n/g, "\n")
    .replace(/\\\n[ \t]*/g, " ");
  const branches: { isOn: boolean; wasOn: boolean }[] = [];
  let current: Rule[] = [];
  for (const raw of text.replace(/^define\s+([\w.-]+).*\n(?:.*\n){0,500}?endef\b/gm, `$1 = ${UNKNOWN}`).split("\n")) {
    const line = raw.replace(/(?<!\\)#.*/, "").trim();
    const [, isElse, not, test, operands = ""] = (!raw.startsWith("\t") && CONDITION.exec(line)) || [];
    if (test || line === "else") {
      const wasOn = (isElse || !test ? branches.pop()?.wasOn : false) ?? false;
      const isOn = !wasOn && (!test || holds(makefile, test, operands) !== Boolean(not));
      branches.push({ isOn, wasOn: wasOn || isOn });
    } else if (line === "endif") branches.pop();
    else if (line === "" || branches.some(({ isOn }) => !isOn)) continue;
    else if (raw.startsWith("\t") && current.length > 0) for (const rule of current) rule.recipe.push(raw.trim());
    else if (ASSIGNMENT.test(line)) assign(makefile, line);
    else if (/^-?include\s/.test(line)) {
      const files = wordsOf(expand(line, makefile))
        .slice(1)
        .map((it) => resolve(path, "..", it));
      makefile.isPartial ||=
        depth > DEEPEST || files.some((it) => it.includes(UNKNOWN) || (line[0] !== "-" && !readOrEmpty(it)));
      if (depth < 3) for (const file of files) readInto(makefile, file, depth + 1);
    } else if (/^export\b|^\.EXPORT_ALL_VARIABLES/.test(line)) {
      const names = wordsOf(line).slice(1);
      makefile.isPartial ||= names.length === 0;
      for (const name of names) makefile.exported.add(name);
    } else current = addRules(makefile, line);
  }
}

function addRules(makefile: Makefile, line: string): Rule[] {
  const [, targets = "", rest = "", recipe] = RULE.exec(line) ?? [];
  return wordsOf(expand(targets, makefile)).map((target) => {
    const rule = makefile.rules.get(target) ?? { prerequisites: [], recipe: [], assignments: [] };
    makefile.rules.set(target, rule);
    if (ASSIGNMENT.test(rest.trim())) rule.assignments.push(rest.trim());
    else rule.prerequisites.push(...wordsOf(expand(rest, makefile)).filter((it) => it !== "|"));
    if (recipe) rule.recipe.push(recipe.trim());
    return rule;
  });
}

function holds(makefile: Makefile, test: string, operands: string): boolean {
  const text = expand(test === "def" ? `$(${operands})` : operands, makefile);
  makefile.isPartial ||= text.includes("$(");
  const [, left = "", right = ""] = /^\((.*),(.*)\)$/.exec(text) ?? /^["'](.*)["']\s+["'](.*)["']$/.exec(text) ?? [];
  return test === "def" ? text !== "" : left.trim() === right.trim();
}

export function assign(makefile: Makefile, line: string): void {
  const [, keyword, name = "", operator = "", given = ""] = ASSIGNMENT.exec(line) ?? [];
  const { variables, overridden, exported } = makefile;
  if (keyword === "export" || name in process.env) exported.add(name);
  if (overridden.has(name) || (operator === "?" && (variables.has(name) || name in process.env))) return;
  const value =
    operator === "!" ? UNKNOWN : operator.startsWith(":") ? expand(given, makefile).replaceAll("$", "$$$$") : given;
  variables.set(name, operator === "+" ? `${variables.get(name) ?? `$(${name})`} ${value}`.trim() : value);
}

/** Expands make's variables. Any `$` that remains is for the shell, as is a variable of the user's environment. */
export function expand(text: string, makefile: Makefile, depth = 0): string {
  return text.replace(/\$(?:\(((?:[^()]|\([^()]*\))*)\)|\{([^{}]*)\}|(.))/g, (_, round, curly, letter) => {
    const name: string = round ?? curly ?? letter;
    if (name === "$") return "$";
    if (depth > DEEPEST || text.length > LONGEST_VALUE) return UNKNOWN;
    if (name.startsWith("shell ")) return `$(${expand(name.slice("shell ".length), makefile, depth + 1)})`;
    if (!/^[\w.@<^-]+$/.test(name) || name === "unknown") return UNKNOWN;
    const value = makefile.variables.get(name);
    const outer = name in process.env ? `\${${name}}` : "";
    return value === undefined
      ? outer
      : expand(
          value.replace(`$(${name})`, () => outer.replace("$", "$$")),
          makefile,
          depth + 1,
        );
  });
}

function wordsOf(text: string): string[] {
  return text.match(/\S+/g) ?? [];
}
