// Turns the events of `-json` back into go's plain output, for the terminal.
import { namesAbove, TEST_MARK } from "./package-run.js";

const LOG_START = /^ {4}\S[^\n]{0,400}?\.go:\d+: /;
/** Beyond this size, output is shown at once, so that nothing is lost and memory stays small. */
const MOST_HELD = 1024 * 1024;

export interface PlainOutput {
  begin(testName: string): void;
  /** Called when a test ends. A failed test's log has been shown by then. */
  forget(testName: string): void;
  /** These two give what there is to show now. */
  add(testName: string | undefined, line: string): string;
  end(hasFailed: boolean): string;
}

/**
 * Turns one package's verbose output into what `go test` prints without `-v`: a test's log only if it fails. Unless the
 * output `streams`, a package that passes shows only its `ok` line.
 */
export function plainOutput(streams: boolean): PlainOutput {
  const logs = new Map<string, string>();
  let held = "";
  let summary = "";
  let isInLog = false;
  const show = (text: string): string => {
    held += text;
    if (!streams && held.length < MOST_HELD) return "";
    const shown = held;
    held = "";
    return shown;
  };
  const log = (name: string, text: string): string => {
    const all = (logs.get(name) ?? "") + text;
    logs.set(name, all.length < MOST_HELD ? all : "");
    return all.length < MOST_HELD ? "" : show(all);
  };
  const onMark = (name: string, line: string, outcome: string | undefined): string => {
    if (!outcome) return "";
    const block = line + (logs.get(name) ?? "");
    logs.delete(name);
    if (outcome !== "FAIL") return "";
    const parent = namesAbove(name).find((it) => logs.has(it));
    return parent ? log(parent, block.replace(/^(?=.)/gm, "    ")) : show(block);
  };
  return {
    begin: (name) => void logs.set(name, ""),
    forget: (name) => void logs.delete(name),
    add(name, line) {
      const mark = name === undefined ? null : TEST_MARK.exec(line);
      isInLog = LOG_START.test(line) || (isInLog && line.startsWith("        "));
      if (name !== undefined && mark) return onMark(name, line, mark[1]);
      if (name !== undefined && isInLog && logs.has(name)) return log(name, line);
      // The last line of a package is always go's summary.
      summary = line;
      return show(line);
    },
    end(hasFailed) {
      const shown = hasFailed ? [...logs.values()].join("") + held : streams ? "" : summary;
      logs.clear();
      held = "";
      return shown;
    },
  };
}
