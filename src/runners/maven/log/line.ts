// Splits a line of Maven's log into its level and its text, and names the lines that mark a build.

import type { BuildLog, Skimming } from "../../../model/runner.js";
import type { Landmarks } from "../../../readers/console/streams.js";
import { anyOf } from "../../../text/patterns.js";
import { GOAL_FAILED } from "./goal-failure.js";
import { GOAL_HEADER } from "./goals.js";

export interface LogLine {
  /** Missing from what tests print, and from the later lines of some messages. */
  level?: "INFO" | "WARNING" | "ERROR" | "DEBUG";
  text: string;
}

export const LANDMARKS: Landmarks = {
  start: /\[INFO\] Scanning for projects/,
  end: /\[INFO\] BUILD SUCCESS$|\[ERROR\] (?:Re-run Maven using|\[Help \d+\] http)/,
  other:
    /\[INFO\] (?:--- [^\s:]+:[^\s:]+:\S+ |-{2,40}< \S+ >-|Reactor Summary|BUILD FAILURE$|Tests run: \d)|(?:\[ERROR\]|Error: ) (?:Failed to execute goal |The build could not read |COMPILATION ERROR|Tests run: \d|Error executing Maven|To see the full stack trace)/,
};

/** An IDE prints these lines without their level. */
const WITHOUT_LEVEL = /^(?:Scanning for projects\.{3}$|BUILD FAILURE$|Failed to execute goal )/;

export const BUILD_LOG: BuildLog = {
  landmark: anyOf([...Object.values(LANDMARKS), WITHOUT_LEVEL]),
  end: LANDMARKS.end,
  failure: /BUILD FAILURE|Failed to execute goal |The build could not read |\[Help \d|Error executing Maven/,
};

/** The text that skimming looks for. Colour codes may stand between the words of a line, but never inside these. */
export const CUES: Pick<Skimming, "cues" | "turnCues" | "turn"> = {
  cues: ["Running", "Tests r", "<<< ", "Scanning for projects", "The build could not read "],
  turnCues: ["@ ", "Reactor Summary", "BUILD ", GOAL_FAILED, "Help "],
  turn: /--- [^\s:]{1,200}:[^\s:]{1,200}:.{1,400} @ |Reactor Summary|BUILD (?:SUCCESS|FAILURE)|Failed to execute goal |\[Help \d/,
};

// `[ERROR] `, perhaps after Maven's clock or thread, or after the module's name under mvnd.
const LEVEL =
  /^(?:##\[(?:error|warning)\])?(?:\d{1,12} )?(?:\[[^\]]{1,80}\] {1,40}){0,2}?\[(INFO|WARN(?:ING)?|ERROR|FATAL|DEBUG)\](?: |$)/;
// GitHub shows `[ERROR]` as `Error: `, and so does a log copied from its page.
const SHOWN_LEVEL = /^(?:(Error|Warning):(?: {2}|$)|##\[(error|warning)\] ?)/;
const LEVELS = {
  INFO: "INFO",
  WARN: "WARNING",
  WARNING: "WARNING",
  ERROR: "ERROR",
  FATAL: "ERROR",
  DEBUG: "DEBUG",
} as const;

/** In a log without levels, as an IDE prints it, only lines of failure are trusted, since a test may print any line. */
export function createLineParser(): (line: string) => LogLine {
  let hasLevels: boolean | undefined;
  return (raw) => {
    const line = parseLine(raw);
    if (hasLevels === undefined && /^(?:Scanning for projects\.{3}|BUILD FAILURE)$/.test(line.text))
      hasLevels = line.level !== undefined;
    if (hasLevels !== false || line.level) return line;
    if (raw.startsWith(GOAL_FAILED)) return { level: "ERROR", text: raw };
    return raw === "BUILD FAILURE" || GOAL_HEADER.test(raw) ? { level: "INFO", text: raw } : line;
  };
}

function parseLine(line: string): LogLine {
  const match = LEVEL.exec(line) ?? SHOWN_LEVEL.exec(line);
  if (!match) return { text: line };
  const level = (match[1] ?? match[2] ?? "").toUpperCase() as keyof typeof LEVELS;
  return { level: LEVELS[level], text: line.slice(match[0].length) };
}
