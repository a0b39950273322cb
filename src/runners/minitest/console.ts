import { RUBY_FRAME, rubyPositions } from "../../languages/ruby.js";
import type { ConsoleContext, ConsoleReader, LineReader } from "../../model/events.js";
import { cutAt, dedent, messageWithDiff } from "../../readers/listing/lines.js";
import { countIn, type Listing, openListing, testNode } from "../../readers/listing/listing.js";
import { anyOf } from "../../text/patterns.js";

const START = /^(?:Run options: .*--seed[ =]|Started with run options .*--seed[ =])\d/;
const SUMMARY = /^\d+ (?:runs|tests), \d+ assertions, \d+ failures, \d+ errors, \d+ skips$/;
/** Rails prints each as it happens, without a number. */
const HEADING = /^(?: {0,2}\d+\) )?(Failure|Error|Skipped):$/;
/** `CartTest#test_total [test/cart_test.rb:4]:`. minitest-reporters leaves out the colon. */
const TITLE = /^(.+?)#(.+?)(?: \[([^[\]]+):(\d+)\])?:?$/;
/** Rails ends a section with `bin/rails test test/cart_test.rb:4`. */
const RERUN = /^(?:bin\/)?(?:rails )?test (\S+):(\d+)$/;
/** With `--verbose`: `CartTest#test_total = 0.00 s = .` */
const RESULT = /^(.+?)#(.+) = [\d.]+ s = [.EFS]$/;
/** For reporters that print no first line. */
const FIRST_TITLE = /^[A-Z][\w:]*#test_.*(?: \[[^[\]]+\.rb:\d+\]:?|:)$/;
const NOISE = /^(?:# Running(?: tests)?:|Finished (?:tests )?in [\d.]+s)/;
const TEST_FILE = /(?:_(?:test|spec)|(?:^|\/)(?:test|spec)_(?!helper)\w+)\.rb$/;

export const minitestConsole: ConsoleReader = {
  landmark: anyOf([START, SUMMARY, FIRST_TITLE]),
  open,
};

function open(context: ConsoleContext): LineReader {
  const listing = openListing("minitest", context);
  function read(line: string): ReturnType<LineReader["read"]> {
    const kind = HEADING.exec(line)?.[1];
    if (SUMMARY.test(line)) {
      const [total = 0, , failures = 0, errors = 0, skipped = 0] = line.match(/\d+/g)?.map(Number) ?? [];
      listing.sumUp({ passed: total - failures - errors - skipped, failed: failures + errors, skipped });
      return "last";
    }
    if (START.test(line)) listing.emit({ type: "configure", seed: countIn(line, /--seed[ =](\d+)/) });
    else if (kind) listing.section((lines) => kind !== "Skipped" && report(listing, kind, dedent(lines)));
    else if (NOISE.test(line)) listing.section();
    else if (!RESULT.test(line)) listing.add(line);
    if (RERUN.test(line)) listing.section();
    return "claimed";
  }
  const heading = context.linesBefore().at(-1) ?? "";
  if (HEADING.test(heading)) {
    context.linesBefore((line) => line === heading);
    read(heading);
  }
  return { read, end: () => listing.end() };
}

function report(listing: Listing, kind: string, lines: string[]): void {
  const [, testClass, name = "", path, line] = TITLE.exec(lines[0] ?? "") ?? [];
  if (!testClass) return;
  const [body, [rerun = ""]] = cutAt(lines.slice(1), RERUN);
  const [text, stack] = cutAt(body, RUBY_FRAME);
  const type =
    kind === "Error" || text[0]?.startsWith("Minitest::") ? /^([A-Z][\w:]*): /.exec(text[0] ?? "")?.[1] : undefined;
  const positions = path ? [{ path, line: Number(line) }] : rubyPositions(stack);
  const [, railsFile, railsLine] = RERUN.exec(rerun) ?? [];
  const file = railsFile ?? positions.findLast((it) => TEST_FILE.test(it.path))?.path;
  const { message, evidence } = messageWithDiff(text);
  // Without a checkout, a path from another machine is cut to start at `test/` or `spec/`.
  const node = testNode(
    testClass,
    name,
    [file?.replace(/^\/.*?\/(?=(?:test|spec)\/)/, "") ?? "", ...(railsFile ? ["rails"] : [])],
    {
      file,
      line: railsLine ? Number(railsLine) : undefined,
    },
  );
  const trace = lines.join("\n");
  listing.fail(node, [{ type, message: message.slice(type ? type.length + 2 : 0), evidence, positions, trace }]);
}
