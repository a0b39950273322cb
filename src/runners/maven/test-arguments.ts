import { join } from "node:path";
import type { Run } from "../../model/run.js";
import { readSource } from "../../system/read-text.js";
import { memoize } from "../../text/memoize.js";
import { bracketed, commaParts, tokensOf } from "./source-tokens.js";

/** JUnit 5's `odd(int)[2]`, which Surefire 2 writes with braces, and JUnit 4's `odd[1]`. */
const ROW_NAME = /^([\w$]+)([({].*[)}])?\[(\d+)\]$/;
const LIST_FACTORY = /^(?:(?:Stream|IntStream|LongStream|List|ImmutableList)\.of|(?:Arrays\.)?asList)$/;
const IMPLIED_ROWS: Record<string, string[]> = {
  "@NullSource": ["null"],
  "@EmptySource": ["(empty)"],
  "@NullAndEmptySource": ["null", "(empty)"],
};

/** Surefire only numbers the rows of a parameterized test, so their arguments are looked up in the source. */
export function addArguments({ failures, projectRoot }: Run): void {
  const rowsIn = memoize((file: string) => {
    const tokens = tokensOf(readSource(join(projectRoot, file)));
    return memoize((method: string | undefined) => (method ? annotatedRows(tokens, method) : classRows(tokens)));
  });
  for (const failure of failures) {
    const [, method, types, number] = ROW_NAME.exec(failure.testName) ?? [];
    const file = failure.test?.file ?? failure.location?.file;
    // A nested class in JUnit 4 may have rows of its own.
    if (!method || !file?.endsWith(".java") || (!types && failure.testClass.includes("$"))) continue;
    failure.arguments = types ? rowsIn(file)(method)?.[Number(number) - 1] : rowsIn(file)(undefined)?.[Number(number)];
  }
}

/** Undefined unless every row is known, since a missed row would shift the numbers of the others. */
function annotatedRows(tokens: string[], method: string): string[] | undefined {
  const declared = onlyIndex(tokens, (token, at) => token === method && tokens[at - 1] === "void");
  let rows: string[] | undefined = declared === undefined ? undefined : [];
  for (const at of annotationsBefore(tokens, declared ?? 0)) {
    const name = `@${tokens[at]?.split(/[@.]/).at(-1)}`;
    if (!/Sources?$/.test(name)) continue;
    const own =
      IMPLIED_ROWS[name] ?? rowsOfSource(name, tokens[at + 1] === "(" ? bracketed(tokens, at + 1) : [], tokens, method);
    rows = rows && own && [...rows, ...own];
  }
  return rows;
}

function annotationsBefore(tokens: string[], end: number): number[] {
  const found: number[] = [];
  for (let at = end, depth = 0; at >= 0 && (depth > 0 || !";{}".includes(tokens[at] as string)); at -= 1) {
    depth += Number(tokens[at] === ")") - Number(tokens[at] === "(");
    if (depth === 0 && tokens[at]?.startsWith("@")) found.unshift(at);
  }
  return found;
}

function rowsOfSource(name: string, inside: string[], tokens: string[], method: string): string[] | undefined {
  const members = new Map(commaParts(inside).map((it) => (it[1] === "=" ? [it[0], it.slice(2)] : ["value", it])));
  const valuesOf = (value: string[] = []): string[][] => commaParts(value[0] === "{" ? bracketed(value, 0) : value);
  if (name === "@ValueSource") return valuesOf([...members.values()][0]).map(sourceText);
  if (name === "@MethodSource") {
    const named = valuesOf(members.get("value")).map((it) => sourceText(it).slice(1, -1));
    const lists = (named.length > 0 ? named : [method]).map((factory) =>
      returnedRows(
        tokens,
        onlyIndex(
          tokens,
          (token, at) =>
            token === factory && tokens.slice(at + 1, at + 4).join("") === "(){" && tokens[at - 1] !== "void",
        ),
      ),
    );
    return lists.includes(undefined) ? undefined : (lists as string[][]).flat();
  }
  if (name !== "@CsvSource") return undefined;
  const block = members.get("textBlock")?.[0]?.slice(3, -3).split("\n");
  const lines = block?.map((it) => it.trim()).filter((it) => it && !it.startsWith("#"));
  // A quoted value or a backslash may carry a row over to the next line.
  if (lines?.some((it) => it.endsWith("\\") || it.split("'").length % 2 === 0)) return undefined;
  const rows =
    lines ??
    valuesOf(members.get("value")).map((it) =>
      it.length === 1 ? sourceText(it).replace(/^"(.*)"$/, "$1") : sourceText(it),
    );
  return rows.slice(Number(members.get("useHeadersInDisplayName")?.[0] === "true"));
}

function classRows(tokens: string[]): string[] | undefined {
  return returnedRows(
    tokens,
    onlyIndex(tokens, (token) => /^@(?:Parameterized\.)?Parameters$/.test(token)),
  );
}

/** The rows of the method that starts at `from`, if its whole body returns a literal list. */
function returnedRows(tokens: string[], from: number | undefined): string[] | undefined {
  const body = from === undefined ? [] : bracketed(tokens, tokens.indexOf("{", from));
  let list = body[0] === "return" ? body.slice(1, -1) : [];
  let isList = false;
  if (LIST_FACTORY.test(list[0] ?? "") && bracketed(list, 1).length === list.length - 3)
    [list, isList] = [list.slice(2, -1), true];
  const brace = list.indexOf("{");
  if (list[0] === "new" && brace > 0 && bracketed(list, brace).length === list.length - brace - 2)
    return rowsOf(list.slice(brace + 1, -1));
  // A single argument may itself be an array of rows.
  return isList && commaParts(list).length > 1 ? rowsOf(list) : undefined;
}

function rowsOf(list: string[]): string[] {
  return commaParts(list).map((row) =>
    sourceText(row).replace(
      /^(?:Arguments\.of|(?:Arguments\.)?arguments)\((.*)\)$|^(?:new Object\[\])?\{(.*)\}$/s,
      "$1$2",
    ),
  );
}

function sourceText(tokens: string[]): string {
  return tokens
    .map((token) => (token === "," || token === "new" ? `${token} ` : token))
    .join("")
    .replace(/, $/, "");
}

function onlyIndex(tokens: string[], fits: (token: string, at: number) => boolean): number | undefined {
  const found = tokens.flatMap((token, at) => (fits(token, at) ? [at] : []));
  return found.length === 1 ? found[0] : undefined;
}
