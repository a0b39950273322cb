import type { Position } from "../../languages/printed-error.js";
import type { ConsoleContext, ConsoleReader, LineReader, Node, Problem } from "../../model/events.js";
import { cutAt, dedent, messageWithDiff, splitAt } from "../../readers/listing/lines.js";
import { openListing, testNode } from "../../readers/listing/listing.js";

const START = /^Running \d+ tests? using \d+ workers?/;
/** `[chromium] › e2e/cart.spec.ts:7:3 › a cart › adds up` */
const TITLE = /^(?:\[(.+?)\] › )?(.+?):(\d+):\d+ › (.+)$/;
const HEADING = /^ {2}\d+\) (.+:\d+:\d+ › .+)$/;
const COUNT = /^ {2}(\d+) (failed|flaky|passed|skipped|interrupted|did not run|errors? (?:was|were) not a part)\b/;
/** What the list, line and GitHub reporters print as tests run. */
const PROGRESS = /^ {2}(?:[✓✘x-]|ok) +\d+ .* › |^\[\d+\/\d+\] |^::(?:error|warning|notice) |^ {2}Slow test file: /;
/** The first line of an error, as in `TimeoutError: locator.click: …` or `Test timeout of 30000ms exceeded.` */
const ERROR = /^(?:(\w*Error): |Test timeout of |"\w+" hook timeout of )/;
const FRAME = /^ +at (?:.*\()?(.+?):(\d+):(\d+)\)?$/;
const AFTER_MESSAGE = /^(?:>? +\d+ \||> \d+ \|| +at |Error Context: |attachment #\d)/;

export const playwrightConsole: ConsoleReader = { landmark: START, open };

function open(context: ConsoleContext): LineReader {
  const listing = openListing("playwright", context);
  /** Failures are held until the summary, which says whether a retry passed. */
  let sections: { heading: string; problems: Problem[] }[] = [];
  let counted = "";
  let cutShort: string | undefined;

  /** A heading is the test's title, followed by the titles of the steps that it failed in. */
  function report(title: string, state: "failed" | "flaky"): void {
    const own = sections.find(({ heading }) => heading === title || heading.startsWith(`${title} › `));
    sections = sections.filter((it) => it !== own);
    listing.fail(nodeOf(title), own?.problems ?? [], state);
  }

  function read(line: string): ReturnType<LineReader["read"]> {
    const heading = HEADING.exec(line)?.[1];
    const [, count, what] = COUNT.exec(line) ?? [];
    if (what) {
      counted = what;
      const isState = ["failed", "flaky", "passed", "skipped"].includes(what);
      listing.sumUp(isState ? { [what]: Number(count) } : {});
      if (!isState) cutShort = line.trim();
    } else if (listing.hasSummary()) {
      if (!line.startsWith("    ")) return "done";
      if (counted === "failed" || counted === "flaky") report(withoutRule(line), counted);
    } else if (heading)
      listing.section((lines) => sections.push({ heading: withoutRule(heading), problems: problemsOf(lines) }));
    else if (PROGRESS.test(line)) listing.section();
    else if (!START.test(line)) listing.add(line);
    return "claimed";
  }

  return {
    read,
    end() {
      listing.section();
      for (const { heading } of listing.hasSummary() ? [] : sections) report(heading, "failed");
      listing.end(cutShort);
    },
  };
}

function withoutRule(line: string): string {
  const [title = ""] = line.split(/ (?:─+ *$|={3,} *$)/, 1);
  return title.trim();
}

function nodeOf(title: string): Node {
  const [, project = "", file = "", line = "", name = title] = TITLE.exec(title) ?? [];
  const testClass = project ? `[${project}] ${file}` : file;
  return testNode(testClass, name, [file, line, project], { file, line: Number(line) || undefined });
}

/** One problem for each error of the first attempt, as with soft assertions. Retries only add to the trace. */
function problemsOf(section: string[]): Problem[] {
  const [attempt, retries] = cutAt(dedent(section), /^Retry #\d+ [─-]/);
  const errors = splitAt(attempt, ERROR).filter((lines) => lines.length > 0);
  return errors.map((lines, at) => {
    const [[first = "", ...more], rest] = cutAt(lines, AFTER_MESSAGE);
    const type = ERROR.exec(first)?.[1];
    const isAssertion = type === "Error" && first.includes("expect(");
    const [own, log] = cutAt([first.slice(type ? type.length + 2 : 0), ...more], /^Call log:/);
    const { message, evidence = log.length > 0 ? dedent(log) : undefined } = messageWithDiff(own);
    return {
      type: isAssertion ? undefined : type,
      kind: isAssertion ? "failure" : "error",
      message,
      evidence,
      // A timeout has no stack, so use the place of the error after it.
      positions: (rest.length > 0 ? rest : attempt).flatMap(positionIn),
      trace: [...lines, ...(at === errors.length - 1 ? retries : [])].join("\n").trim(),
    };
  });
}

function positionIn(text: string): Position[] {
  const [, path, line, column] = (text.length < 1000 && FRAME.exec(text)) || [];
  return path ? [{ path, line: Number(line), column: Number(column) }] : [];
}
