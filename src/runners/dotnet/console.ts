import type { ConsoleContext, ConsoleReader, LineReader } from "../../model/events.js";
import { cutAt, dedent } from "../../readers/listing/lines.js";
import { countIn, type Listing, openListing, testNode } from "../../readers/listing/listing.js";
import { anyOf } from "../../text/patterns.js";

const START = /^Test run for .+\.(?:dll|exe) ?\(/;
/** `  Failed Shop.CartTests.IsOdd(n: 2) [3 ms]`. Up to .NET Core 3 the outcome is a sign. */
const RESULT = /^ {2}(Failed|Passed|Skipped|[X√!]) (.+?)(?: \[[^[\]]*\d ?(?:ms|s|m|h)\])?$/;
const SUMMARY = /^(?:Passed|Failed|Skipped)! +- Failed: /;
/** With a higher verbosity, the summary has a line for each count, and then the time. */
const COUNT = /^ +(Passed|Failed|Skipped): (\d+)$/;
const NOTHING = /^No test (?:is available in|matches the given testcase filter)/;
const CRASH = /^The active test run was aborted\. Reason: (.*)/;
const NOISE =
  /^(?:A total of \d+ test files|Starting test execution|VSTest version|Test Run \w+\.|Total tests: |\[xUnit\.net )/;
/** `at Shop.CartTests.Total(Int32 n) in /src/CartTests.cs:line 6` */
const FRAME = /^\s*at (.{1,500}?)\(.*\) in (.+):line (\d+)$/;
/** xUnit and NUnit print `System.IO.IOException : text`, and MSTest has no blank. Inner ones follow dashes. */
const THROWN = /^[ >-]*((?:\w+\.)+\w*(?:Exception|Error)) ?: (.*)/;

export const dotnetConsole: ConsoleReader = { landmark: anyOf([START, CRASH]), open };

/** Test projects run in parallel, so they form one step until all have ended. */
function open(context: ConsoleContext): LineReader {
  const listing = openListing("dotnet", context);
  let running = 0;
  let cutShort: string | undefined;

  function read(line: string): ReturnType<LineReader["read"]> {
    const [, outcome, title = ""] = RESULT.exec(line) ?? [];
    const [, state, count] = COUNT.exec(line) ?? [];
    const reason = CRASH.exec(line)?.[1];
    if (START.test(line)) running += 1;
    else if (outcome) listing.section((lines) => /^(?:Failed|X)$/.test(outcome) && report(listing, title, lines));
    else if (state) listing.sumUp({ [state.toLowerCase()]: Number(count) });
    else if (reason !== undefined) {
      cutShort = "the test host ended before its tests did";
      listing.section((lines) => {
        const problem = { kind: "crash" as const, message: reason, positions: framesIn(lines) };
        listing.emit({ type: "problem", phase: "call", problem: { ...problem, trace: [line, ...lines].join("\n") } });
      });
    } else if (SUMMARY.test(line) || NOTHING.test(line) || /^ Total time: |^Test Run Aborted\./.test(line)) {
      const [failed, passed, skipped] = [/Failed: +(\d+)/, /Passed: +(\d+)/, /Skipped: +(\d+)/].map((it) =>
        countIn(line, it),
      );
      listing.sumUp({ failed, passed, skipped });
      if (--running <= 0) return "last";
    } else if (NOISE.test(line)) listing.section();
    // A compiler's line, from another project that is still building.
    else if (/: (?:error|warning) [A-Z]+\d+: /.test(line)) return "other";
    else listing.add(line);
    return "claimed";
  }
  return {
    read,
    end: () => listing.end(cutShort ?? (running > 0 ? "a test project did not come to its end" : undefined)),
  };
}

function framesIn(lines: string[]): { method: string; path: string; line: number }[] {
  return lines.flatMap((text) => {
    const [, method = "", path, line] = (text.includes(":line ") && FRAME.exec(text)) || [];
    return path ? { method, path, line: Number(line) } : [];
  });
}

function report(listing: Listing, title: string, section: string[]): void {
  const [own, printed] = cutAt(section, /^ {2}(?:Standard (?:Output|Error)|TestContext|Debug Trace)/);
  const [message, stack] = cutAt(own.slice(own[0] === "  Error Message:" ? 1 : 0), /^ {2}Stack Trace:$/);
  const lines = message
    .join("\n")
    .trim()
    .replace(/^Test method \S+ threw exception: *\n/, "")
    .split("\n");
  const [, type, first = lines[0]] = THROWN.exec(lines[0] ?? "") ?? [];
  const [rest, inner] = cutAt(lines.slice(1), /^ *--+>? \w+\./);
  const frames = framesIn(stack);
  // xUnit prints a test's full name. NUnit and MSTest print only the method, so the class comes from the stack.
  const bare = /^[\p{L}\p{N}_.+]+(?= ?[(<]|$)/u.exec(title)?.[0] ?? "";
  const whole = bare.includes(".") ? bare : (frames.findLast((it) => it.method.endsWith(`.${bare}`))?.method ?? bare);
  const testClass = whole.slice(0, Math.max(0, whole.lastIndexOf(".")));
  const name = title.slice(bare.lastIndexOf(".") + 1);
  listing.fail(testNode(testClass, name, [bare.includes(".") ? bare : bare && `.${bare}`]), [
    {
      type,
      message: [first, ...rest].join("\n"),
      rootCause: THROWN.exec(inner.findLast((it) => THROWN.test(it)) ?? "")
        ?.slice(1)
        .join(": "),
      positions: frames,
      trace: dedent(own).join("\n"),
      ...(printed.length > 0 && { output: dedent(printed.slice(1)).join("\n") }),
    },
  ]);
}
