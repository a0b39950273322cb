import type { Position } from "../../languages/printed-error.js";
import type { ConsoleContext, ConsoleReader, LineReader, Problem } from "../../model/events.js";
import { cutAt, dedent, messageWithDiff, splitAt } from "../../readers/listing/lines.js";
import { countIn, type Listing, openListing, testNode } from "../../readers/listing/listing.js";

const BANNER = /^PHPUnit \S+ (?:\S+ )?by Sebastian Bergmann/;
const LIST = /^There (?:was|were) \d+ (.+?)s?:$|^\d+ tests? triggered \d+ .+:$/;
const SUMMARY = /^(?:OK \((\d+) tests?, |Tests: (\d+), Assertions: |No tests executed!$)/;
const NOISE = /^(?:--|Time: .*, Memory: .*|(?:FAILURES|ERRORS|WARNINGS)!|OK, but .*|(?:Runtime|Configuration): .*)$/;
/** `Shop\CartTest::testIsOdd with data set #1 (2)`, and from PHPUnit 11 also `…::testIsOdd#1 with data (2)`. */
const TITLE = /^([^\s:]+)::([^\s#@]+)(?:(?: with data set |(?=#))(#\d+|".*?"(?= \(|$))|@(.*?)(?= with data \(|$))?/;
const FRAME = /^((?:[A-Za-z]:|phar:|phpvfscomposer:)?[\\/].{1,400}):(\d{1,9})$/;
const THROWN = /^((?:\w+\\)+\w+|\w*(?:Exception|Error)): ?/;
/** `PHP Fatal error:  Allowed memory size … exhausted in /app/src/Cart.php on line 3` */
const FATAL = /(?:PHP )?(?:Fatal|Parse) error: +(.{1,2000}?) in (\S+?)(?: on line |:)(\d+)$/;
const TESTDOX_CLASS = /^\S.* \(([\w\\]+)\)$/;

export const phpunitConsole: ConsoleReader = { landmark: BANNER, open };

function open(context: ConsoleContext): LineReader {
  const listing = openListing("phpunit", context);
  /** The next number in a list of errors or failures. A message may hold a numbered list too. */
  let next: number | undefined;
  let testdoxClass = "";

  function read(line: string): ReturnType<LineReader["read"]> {
    const [summary, passed, total = passed] = SUMMARY.exec(line) ?? [];
    const [list, kind = ""] = LIST.exec(line) ?? [];
    const [, fatal, path = "", at] = (line.includes(" error: ") && next === undefined && FATAL.exec(line)) || [];
    const seed = /^Random [Ss]eed: +(\d+)$/.exec(line)?.[1];
    if (summary) {
      const failed = countIn(line, /Errors: (\d+)/) + countIn(line, /Failures: (\d+)/);
      const skipped = countIn(line, /Skipped: (\d+)/) + countIn(line, /Incomplete: (\d+)/);
      listing.sumUp({ passed: Number(total ?? 0) - failed - skipped, failed, skipped });
      return "last";
    }
    if (fatal) {
      const problem: Problem = { kind: "crash", message: fatal, positions: [{ path, line: Number(at) }], trace: line };
      listing.emit({ type: "problem", phase: "call", problem });
      return "last";
    }
    if (list) {
      next = /^(?:PHPUnit )?(?:error|failure)$/.test(kind) ? 1 : undefined;
      listing.section(() => {});
    } else if (next && line.startsWith(`${next}) `)) {
      next += 1;
      listing.section((lines) => report(listing, line.replace(/^\d+\) /, ""), lines));
    } else if (/^ [✘✔↩☢∅⚠] /.test(line)) {
      const node = testNode(testdoxClass, line.slice(3), []);
      const readBoxed = (lines: string[]) =>
        listing.fail(node, [problemOf(lines.map((it) => it.replace(/^ *[│┐├╵┴]/, "")))]);
      listing.section(line[1] === "✘" ? readBoxed : () => {});
    } else if (next === undefined && TESTDOX_CLASS.test(line)) {
      testdoxClass = TESTDOX_CLASS.exec(line)?.[1] ?? "";
      listing.section();
    } else if (seed) listing.emit({ type: "configure", seed: Number(seed) });
    else if (NOISE.test(line)) listing.section();
    else if (!BANNER.test(line)) listing.add(line);
    return "claimed";
  }
  return { read, end: () => listing.end() };
}

function report(listing: Listing, title: string, lines: string[]): void {
  const [, testClass, method = "", numbered, named] = TITLE.exec(title) ?? [];
  const row = numbered ?? (named === undefined ? undefined : `"${named}"`);
  const name = row ? `${method} with data set ${row}` : method;
  const problem = problemOf(lines);
  // A class's set-up, or a `.phpt` file, has no method.
  const node = testClass ? testNode(testClass, name, [`${testClass}::${name}`]) : testNode(title, "", []);
  listing.fail(node, [{ ...problem, trace: `${title}\n${problem.trace}` }]);
}

function problemOf(section: string[]): Problem {
  const lines = dedent(section);
  const [own, ...causes] = splitAt(lines, /^Caused by$/);
  const [[first = "", ...rest], stack] = cutAt(own, FRAME);
  const [thrown = "", type] = THROWN.exec(first) ?? [];
  return {
    type,
    ...messageWithDiff([first.slice(thrown.length), ...rest]),
    rootCause: causes.at(-1)?.[1],
    positions: stack.flatMap((text): Position[] => {
      const [, path, line] = FRAME.exec(text) ?? [];
      return path ? [{ path, line: Number(line) }] : [];
    }),
    trace: lines.join("\n"),
  };
}
