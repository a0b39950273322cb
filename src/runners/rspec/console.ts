import { RUBY_FRAME, rubyPositions } from "../../languages/ruby.js";
import type { ConsoleContext, ConsoleReader, LineReader, Problem } from "../../model/events.js";
import { cutAt, dedent, messageWithDiff, splitAt } from "../../readers/listing/lines.js";
import { countIn, openListing, testNode } from "../../readers/listing/listing.js";
import { anyOf } from "../../text/patterns.js";

const PENDING = /^Pending: \(Failures listed here/;
const OUTSIDE = /^(?:An error occurred (?:while loading|in an? `)|While loading \S+ an? `)/;
const FINISHED = /^Finished in .* \(files took /;
const SUMMARY = /^\d+ examples?, \d+ failures?(?:, \d+ pending)?(?:, \d+ errors? occurred outside of examples)?$/;
const HEADING = /^ {2}\d+\) (.*)$/;
/** `rspec ./spec/cart_spec.rb:8 # Cart adds up`, or `rspec './spec/cart_spec.rb[1:3]' # …` */
const RERUN = /^rspec '?((.+?)(?::(\d+)|\[[\d:]+\]))'? # (.*)$/;
const AFTER_SECTIONS = /^(?:Finished in |Top \d+ slowest|Deprecation Warnings:)/;

/** RSpec prints nothing of its own before its lists. */
export const rspecConsole: ConsoleReader = {
  landmark: anyOf([/^ {5}Failure\/Error: /, PENDING, OUTSIDE, FINISHED, SUMMARY]),
  open,
};

function open(context: ConsoleContext): LineReader {
  const listing = openListing("rspec", context);
  /** Failures are held until the closing list, which has their commands in the same order. */
  const failures: { name: string; problems: Problem[] }[] = [];
  let named = 0;
  let isFailures = false;
  let cutShort: string | undefined;

  function report(name: string, problems: Problem[], selector?: string, path?: string, line?: string): void {
    const own = problems[0]?.positions?.findLast((it) => it.path.endsWith("_spec.rb"));
    const file = path?.replace(/^\.\//, "") ?? own?.path;
    const place = { file, line: line ? Number(line) : undefined };
    listing.fail(testNode(file ?? "", name, [selector ?? (own ? `${own.path}:${own.line}` : "")], place), problems);
  }

  function readTail(line: string): ReturnType<LineReader["read"]> {
    const [, selector, path, at, name] = RERUN.exec(line) ?? [];
    const seed = /^Randomized with seed (\d+)$/.exec(line)?.[1];
    if (name !== undefined) report(name, failures[named++]?.problems ?? [], selector, path, at);
    else if (seed) listing.emit({ type: "configure", seed: Number(seed) });
    else if (line !== "" && line !== "Failed examples:") return "done";
    return seed ? "last" : "claimed";
  }

  function read(line: string): ReturnType<LineReader["read"]> {
    if (listing.hasSummary()) return readTail(line);
    const name = HEADING.exec(line)?.[1];
    if (SUMMARY.test(line)) {
      const [failed, skipped] = [countIn(line, /(\d+) failure/), countIn(line, /(\d+) pending/)];
      listing.sumUp({ passed: countIn(line, /^(\d+)/) - failed - skipped, failed, skipped });
      if (line.includes("outside")) cutShort = "an error occurred outside of examples";
    } else if (line === "Failures:" || PENDING.test(line) || AFTER_SECTIONS.test(line)) {
      isFailures = line === "Failures:";
      listing.section(() => {});
    } else if (OUTSIDE.test(line)) {
      listing.section((lines) => {
        const problem = { ...problemOf(lines), kind: "error" as const, trace: [line, ...lines].join("\n").trim() };
        listing.emit({ type: "problem", phase: "load", problem });
      });
    } else if (name !== undefined && isFailures)
      listing.section((lines) => failures.push({ name, problems: problemsOf(lines) }));
    else listing.add(line);
    return "claimed";
  }

  const before = context.linesBefore();
  const start = before.lastIndexOf("Failures:");
  if (start >= 0 && HEADING.test(before[start + 2] ?? "")) {
    let at = 0;
    context.linesBefore(() => at++ >= start);
    before.slice(start).forEach(read);
  }
  return {
    read,
    end() {
      listing.section();
      for (const { name, problems } of failures.slice(named)) report(name, problems);
      listing.end(cutShort);
    },
  };
}

/** With `aggregate_failures` they are numbered as in `3.1)`. */
function problemsOf(lines: string[]): Problem[] {
  const [whole, ...parts] = splitAt(lines, /^ {5}\d+\.\d+\) /);
  const unnumbered = parts.map(([first = "", ...rest]) => [
    first.replace(/\S+/, (it) => " ".repeat(it.length)),
    ...rest,
  ]);
  return (parts.length > 0 ? unnumbered : [whole]).map(problemOf);
}

function problemOf(section: string[]): Problem {
  const lines = dedent(section);
  const [[first = "", ...rest], stack] = cutAt(lines, /^# /);
  // The failing statement comes first, and may have several lines.
  const afterCode = first === "Failure/Error:" ? cutAt(rest, /^$/)[1] : rest;
  const [head = "", ...tail] = dedent(first.startsWith("Failure/Error:") ? afterCode : [first, ...rest]);
  const type = /^([A-Z][\w:]*):$/.exec(head)?.[1];
  const text = (type ? tail : [head, ...tail]).filter((line) => !/^ *\(compared using .*\)$/.test(line));
  const cause = splitAt(stack, /^# --- Caused by: ---$/)
    .slice(1)
    .at(-1);
  const [causeLines] = cutAt(cause?.slice(1) ?? [], RUBY_FRAME);
  return {
    type,
    ...messageWithDiff(text.some(Boolean) ? text : [first]),
    rootCause: causeLines.map((line) => line.slice(1).trim()).join(" ") || undefined,
    positions: rubyPositions(stack),
    trace: lines.join("\n"),
  };
}
