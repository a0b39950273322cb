// What the terminal gets in place of the events.
import { FRAMING, namesAbove } from "./package-run.js";

const LOG_START = /^ {4}\S[^\n]{0,400}?\.go:\d+: /;
/** More is shown at once rather than held, so that nothing is lost and memory stays small. */
const MOST_HELD = 1024 * 1024;

export interface PlainOutput {
  begin(testName: string): void;
  /** At a test's end. The log of one that failed has been shown by then. */
  forget(testName: string): void;
  /** These two give what there is to show now. */
  add(testName: string | undefined, line: string): string;
  end(hasFailed: boolean): string;
}

/**
 * Turns one package's verbose output back into what `go test` prints without `-v`: a test's log only if it fails,
 * and unless the output `streams`, no more than go's own line for a package that passes.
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
  const frame = (name: string, line: string, outcome: string | undefined): string => {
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
      const framing = name === undefined ? null : FRAMING.exec(line);
      isInLog = LOG_START.test(line) || (isInLog && line.startsWith("        "));
      if (name !== undefined && framing) return frame(name, line, framing[1]);
      if (name !== undefined && isInLog && logs.has(name)) return log(name, line);
      // The last line is always go's own.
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
