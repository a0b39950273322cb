// The shared part of console readers for tools that print a section for each failed test, and only count the rest.

import type { ConsoleContext, Emit, Node, Opening, Problem } from "../../model/events.js";
import type { TestState } from "../../model/report.js";
import { type KeptOutput, keepOutput, keptLines } from "../console/kept-output.js";

/** The counts in a tool's summary, which include the listed failures. */
export type Totals = Partial<Record<TestState, number>>;

export interface Listing {
  emit: Emit;
  /** Ends the open section. With `read`, another begins, and `read` gets its lines when it ends. */
  section(read?: (lines: string[]) => void): void;
  /** Adds a line to the open section, or else to the tests' output. */
  add(line: string): void;
  /** The first problem is the cause. */
  fail(node: Node, problems: Problem[], state?: "failed" | "flaky"): void;
  /** The tool printed its summary. */
  sumUp(totals: Totals): void;
  hasSummary(): boolean;
  /** Without a summary, the last lines are shown, unless `isExplained`. */
  end(cutShort?: string, isExplained?: boolean): void;
}

/** Its path is `[class, name, ...selector]`, so that the selector keeps tests of one name apart. */
export function testNode(testClass: string, name: string, selector: string[], place?: Partial<Node>): Node {
  return { kind: "test", path: [testClass, name, ...selector], ...place };
}

const SOURCE = /(?:[._](?:spec|test))?\.(?:rb|[cm]?[jt]sx?)$/;

const nameOf: Opening["nameOf"] = ({ path: [testClass = "", name = "", ...selector] }) => ({
  testClass,
  name,
  selector,
  key: `${testClass}\n${name}`,
  // The class may be a file, as in `[chromium] e2e/cart.spec.ts`.
  idWords: [
    testClass.includes("/") || SOURCE.test(testClass)
      ? testClass.replace(SOURCE, "")
      : testClass.replace(/.*[.\\]/, ""),
    name,
  ],
});

const PRINTED_LIMIT = 32 * 1024;
const LAST_LINES = 20;
/** `..F.S     63 / 120 ( 52%)` */
const PROGRESS = /^[.FESIRWDN*?·°×±T]*(?: +\d+ \/ \d+ \( *\d+%\))?$/;

export function openListing(tool: string, { openStep }: ConsoleContext, opening?: Partial<Opening>): Listing {
  const emit = openStep({ tool, source: "console", nameOf, ...opening });
  const printed = keepOutput(PRINTED_LIMIT);
  const listed = { failed: new Set<string>(), flaky: new Set<string>() };
  let open: { kept: KeptOutput; read(lines: string[]): void } | undefined;
  let totals: Totals | undefined;

  function section(read?: (lines: string[]) => void): void {
    open?.read(keptLines(open.kept));
    open = read && { kept: keepOutput(), read };
  }

  return {
    emit,
    section,
    add(text) {
      if (open) open.kept.add({ text });
      else if (!PROGRESS.test(text)) printed.add({ text });
    },
    fail(node, problems, state = "failed") {
      // The console does not say which test printed a line.
      const output = keptLines(printed).join("\n") || undefined;
      for (const problem of problems) emit({ type: "problem", node, phase: "call", problem: { output, ...problem } });
      emit({ type: "end", node, state });
      if (node.kind === "test") listed[state].add(node.path.join("\n"));
    },
    sumUp(more) {
      section();
      totals ??= {};
      for (const [state, tests] of entriesOf(more)) totals[state] = (totals[state] ?? 0) + tests;
    },
    hasSummary: () => totals !== undefined,
    end(cutShort, isExplained) {
      section();
      for (const [state, all] of entriesOf(totals ?? {})) {
        const tests = all - (state === "failed" || state === "flaky" ? listed[state].size : 0);
        if (tests > 0) emit({ type: "count", state, tests });
      }
      // The summary has more failures than were read, as with an unknown reporter, or there is none. Show the output.
      if (totals ? (totals.failed ?? 0) > listed.failed.size : !isExplained)
        emit({ type: "add", run: { evidence: keptLines(printed).slice(totals ? 0 : -LAST_LINES) } });
      if (totals) emit({ type: "close", status: totals.failed ? 1 : undefined, cutShort });
    },
  };
}

function entriesOf(totals: Totals): [TestState, number][] {
  return Object.entries(totals) as [TestState, number][];
}

/** The number that `pattern` captures in a summary line. */
export function countIn(line: string, pattern: RegExp): number {
  return Number(pattern.exec(line)?.[1] ?? 0);
}
