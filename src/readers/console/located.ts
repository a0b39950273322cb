// Finds the files and places that a line of any tool names.
import type { OutputLine } from "./kept-output.js";

/** A file that a line names, with the position that stands right after it. */
export interface Mention {
  path: string;
  line?: number;
  column?: number;
  /** Where the path begins, and where the position ends. */
  start: number;
  end: number;
}

/** A complaint in one of the forms of `file:line:column: error: message`. */
export interface LocatedError extends Pick<OutputLine, "severity"> {
  path: string;
  line: number;
  column?: number;
  message: string;
  /** The index of its line. */
  at: number;
}

const IN_PATH = String.raw`[\p{L}\p{N}_@.~/\\$+%-]`;
const PATH = String.raw`(?<!${IN_PATH})((?:file:)?(?:/?[A-Za-z]:(?=[\\/]))?${IN_PATH}{0,400}(?:[\p{L}\p{N}_]\.[A-Za-z][A-Za-z\d]{0,11}|Dockerfile|Makefile))(?![\w/\\-]|\.\w)`;
const POSITIONS = [
  String.raw`:? ?[\[(](?:lines? )?(\d{1,9})(?:[,:] ?(\d{1,9})|-\d{1,9})?[\])]`, // javac under Maven, tsc, kotlinc
  String.raw`["']?[,:;]? \(?(?:at |on |@ )?[Ll]ine(?:Number)?:? ?(\d{1,9})(?:[,;:]? ?col(?:umn)?(?:Number)?:? ?(\d{1,9}))?\)?`,
  String.raw`: (\d{1,9})(?=:)()`, // groovyc
  String.raw`:(\d{1,9})(?::(\d{1,9}))?`,
  String.raw` (\d{1,9}):(\d{1,9})\b`, // webpack, Sass
];
const MENTION = new RegExp(`${PATH}(?:${POSITIONS.join("|")})?`, "gu");
/** Linters name a file once, and then list its complaints. */
const LISTED = /^\s*(?:Line )?(\d{1,9}):(\d{1,9}):?\s+(?:(error|warning|✖|⚠)\s+)?(\S.*)/;
const SEVERITY = /^\W{0,6}(?:(fatal error|error|fatal)|warning|warn|note|info)\b(?: ?\w*\d+|\(\d+\))?\]?:? */i;
const SEVERITY_BEFORE = /(?:^e:|\b(error|fatal))|^w:|\b(?:warning|warn|deprecat)/i;
const FRAME = /^\s*(?:at |from |File ")/;

export function mentionsIn(text: string): Mention[] {
  return [...text.matchAll(MENTION)].flatMap(({ 0: whole, 1: path = "", index, ...groups }) => {
    if (path.startsWith("//")) return [];
    const [line, column] = Object.entries(groups).flatMap(([key, value]) =>
      Number(key) > 1 && value ? [Number(value)] : [],
    );
    return [{ path, line: line || undefined, column: column || undefined, start: index, end: index + whole.length }];
  });
}

export function locatedErrors(lines: OutputLine[]): LocatedError[] {
  const errors: LocatedError[] = [];
  let heading: string | undefined;
  for (const [at, { text, severity }] of lines.entries()) {
    const listed = heading ? LISTED.exec(text) : null;
    if (heading && listed) {
      const [, line, column, mark = "error", message = ""] = listed;
      const itsSeverity = mark === "error" || mark === "✖" ? "error" : "warning";
      errors.push({ path: heading, line: Number(line), column: Number(column), message, severity: itsSeverity, at });
      continue;
    }
    if (FRAME.test(text)) continue;
    const mentions = mentionsIn(text);
    const [first] = mentions;
    if (text.trim()) heading = first && first.end - first.start === text.trim().length ? first.path : undefined;
    const { path, line, column, start = 0, end } = mentions.find((it) => it.line) ?? {};
    if (!path || !line) continue;
    const after = text.slice(end).replace(/^(?:-\d+)?[\s:;,-]*/, "");
    const stated = SEVERITY.exec(after) ?? SEVERITY_BEFORE.exec(text.slice(0, start));
    const own = stated && (stated[1] || stated[0] === "e:" ? "error" : "warning");
    errors.push({ path, line, column, message: after.replace(SEVERITY, ""), severity: own ?? severity, at });
  }
  return errors;
}
