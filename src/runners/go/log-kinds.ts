// Tells `t.Log` from `t.Error`, which print alike. The source line shows which was called. Behind `t.Helper`, the
// format string does.
import type { Position } from "../../languages/printed-error.js";

export type LogKind = "error" | "log" | "worded as an error";

const ERROR_CALL = /\.(?:Error|Fatal|Fail)(?:f|Now)?\((?!\))/;
/** An assertion's arguments may call a helper that logs, which go then reports on the same line. */
const ASSERTION = /\b(?:assert|require)\.\w+\(|\b(?:Assert|Expect)\(/;
const LOG_CALL = /\.(?:Log|Skip)f?\(/;
const FORMAT = /(?<!\bfmt|\blog)\.(Log|Skip|Error|Fatal)f?\(\s*"((?:[^"\\]|\\.){1,400})"/g; // t.Errorf("got %d", n)
const VERB_OR_ESCAPE = /%[-+# \d.[\]*]*[a-zA-Z%]|\\./;
/** How the lines of log, slog, logrus, zap and klog begin. */
const LOGGER_LINE = /^(?:\d{4}[-/]\d\d[-/]\d\d|\d\d:\d\d:\d\d|time=|level=|\{"|\[?(?:DEBUG|INFO|WARN)|[IWE]\d{4} )/;
const GOT_AND_WANT = /^(?=.{0,400}\b(?:got|actual)\b)(?=.{0,400}\b(?:want|expected)\b)/is;
const COMPLAINT_WORD =
  /\b(?:got|want(?:ed)?|(?:un)?expected|mismatch|error|fail(?:ed|ure)?|should|not (?:equal|true|nil)|assert(?:ion)?|panic(?:ked)?|missing)\b| != /i;
/** Fewer characters would match by chance. */
const SHORTEST_FORMAT = 4;

interface Format {
  kind: LogKind;
  /** The literal text between its verbs. */
  parts: string[];
}

const formatsBySources = new WeakMap<object, Format[]>();

/** `sources` has the lines of each file of the package. */
export function logKinds(sources: Map<string, string[]>): (text: string, place: Position) => LogKind | undefined {
  return (text, { path, line }) => {
    const source = sources.get(path)?.[line - 1] ?? "";
    const [logs, complains] = [LOG_CALL.test(source), ERROR_CALL.test(source)];
    if (logs !== complains) return logs ? "log" : "error";
    const formats = formatsBySources.get(sources) ?? formatsIn(sources);
    formatsBySources.set(sources, formats);
    const known = formats.find(
      ({ parts }) => text.startsWith(parts[0] as string) && parts.every((it) => text.includes(it)),
    );
    if (known || LOGGER_LINE.test(text)) return known?.kind ?? "log";
    if (ASSERTION.test(source) || GOT_AND_WANT.test(text)) return "error";
    return COMPLAINT_WORD.test(text) ? "worded as an error" : undefined;
  };
}

/** Longest first, so that the most specific format matches. */
function formatsIn(sources: Map<string, string[]>): Format[] {
  const lengthOf = ({ parts }: Format): number => parts.join("").length;
  return [...sources.values()]
    .flatMap((lines) => [...lines.join("\n").matchAll(FORMAT)])
    .map(
      ([, call, format = ""]): Format => ({
        kind: call === "Log" || call === "Skip" ? "log" : "error",
        parts: format.split(VERB_OR_ESCAPE).map((it) => it.trim()),
      }),
    )
    .filter((it) => lengthOf(it) >= SHORTEST_FORMAT)
    .sort((a, b) => lengthOf(b) - lengthOf(a));
}
