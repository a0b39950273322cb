import { detach } from "../../../text/clean.js";
import { HELP_LINK } from "./goal-failure.js";
import type { LogLine } from "./line.js";
import { continues, type Passage, startsPassage } from "./passage-bounds.js";

/** Lines that were dropped for lack of room. */
export interface Loss {
  kind: Passage["kind"];
  count: number;
}

/** Under `-e` or `-X`, Maven's own exception follows the closing error. */
const MAVEN_EXCEPTION = /^org\.apache\.maven\.[\w.]+Exception\b/;
const FRAME = /^\s+at \S/;
// A closing error may list every compile error. The budgets bound memory whatever the log holds.
const MOST_LINES = {
  closing: 100_000,
  trace: 2000,
  poms: 5000,
  rule: 2000,
  coverage: 1,
  compiler: 10,
  test: 400,
  results: 20_000,
  jvm: 80,
};
/** The limit for each exception in a chain, so that a long trace keeps its last `Caused by`. */
const MOST_FRAMES = 70;
const BUDGET_PER_KIND = 6 * 1024 * 1024;
const OVERHEAD_PER_LINE = 64;
const CUT = "\t... further lines left out";
const RECENT_ERRORS = 20;

/** Picks passages out of a log, line by line. */
export function createPassageReader(context: (kind: Passage["kind"]) => Partial<Passage>) {
  const passages: Passage[] = [];
  const losses: Loss[] = [];
  const spent = new Map<string, number>();
  let open: Passage | undefined;
  let frames = 0;
  let isAfterClosing = false;
  let recentErrors: string[] = [];

  const afford = ({ kind, level }: Pick<Passage, "kind" | "level">, text: string): boolean => {
    // Warnings have budgets of their own, so that a flood of them crowds out no error.
    const budget = `${kind} ${level}`;
    const total = (spent.get(budget) ?? 0) + text.length + OVERHEAD_PER_LINE;
    spent.set(budget, total);
    return total <= BUDGET_PER_KIND;
  };
  const lose = (kind: Passage["kind"]): void => {
    const loss = losses.find((it) => it.kind === kind);
    if (loss) loss.count += 1;
    else losses.push({ kind, count: 1 });
  };
  const append = (passage: Passage, text: string): void => {
    const { kind, lines } = passage;
    const isTrace = kind === "test" || kind === "trace";
    frames = isTrace && FRAME.test(text) ? frames + 1 : 0;
    if (frames > MOST_FRAMES && !text.includes(".<clinit>(")) {
      if (frames === MOST_FRAMES + 1) lines.push("\t... further frames left out");
    } else if (lines.length < MOST_LINES[kind] && afford(passage, text)) lines.push(detach(text));
    else if (isTrace) {
      if (lines.at(-1) !== CUT) lines.push(CUT);
    } else if (kind !== "coverage" && kind !== "compiler") lose(kind);
  };

  /** Returns the passage that the line begins, if any. */
  const add = (line: LogLine): Passage | undefined => {
    const known = passages.length;
    const { level, text } = line;
    const kind = isAfterClosing && !level && MAVEN_EXCEPTION.test(text) ? "trace" : startsPassage(line, open);
    const endsClosing = (level === "ERROR" || open?.kind === "closing") && HELP_LINK.test(text);
    if (kind) {
      open = afford({ kind, level }, text) ? { kind, level, ...context(kind), lines: [detach(text)] } : undefined;
      frames = 0;
      if (open) passages.push(open);
      else if (level !== "WARNING") lose(kind);
    } else if (open && continues(open, line)) {
      if (open.kind !== "closing" || !/^\s+at \S+\(/.test(text)) append(open, text);
    } else if (endsClosing && !text.startsWith("[ERROR]")) {
      // An error outside any goal, such as an unknown phase, is recognised only by the help link at its end.
      open = { kind: "closing", level, lines: [] };
      for (const earlier of [...recentErrors, text]) append(open, earlier);
      if (open.lines.length > 0) passages.push(open);
    } else {
      open = undefined;
    }
    isAfterClosing = endsClosing && open?.kind === "closing";
    if (isAfterClosing) open = undefined;
    if (level !== "ERROR" || endsClosing) recentErrors = [];
    else if (recentErrors.push(text) > RECENT_ERRORS) recentErrors.shift();
    return passages[known];
  };
  const isAttentive = (): boolean =>
    isAfterClosing || (open !== undefined && (open.kind === "closing" || open.lines.length < MOST_LINES[open.kind]));
  return { passages, losses, add, isAttentive };
}
