import { elixirErrors } from "../../languages/elixir.js";
import type { ConsoleContext, ConsoleReader, LineReader } from "../../model/events.js";
import { safePath } from "../../readers/listing/commands.js";
import { cutAt, dedent } from "../../readers/listing/lines.js";
import { countIn, type Listing, openListing, type Totals } from "../../readers/listing/listing.js";
import { anyOf } from "../../text/patterns.js";
import { COMPILATION_ERROR, findMixErrors } from "./mix-errors.js";
import { namesOf } from "./names.js";
import { createOutput, FINISHED } from "./output.js";
import { type MixProject, readMixProject } from "./project.js";
import { printedFailure } from "./run-failure.js";

const START = /^Running ExUnit with seed: (\d+)/;
const TEST = /^ {0,2}\d+\) ((?:test|doctest|property|feature) .*) \(([A-Z][\w.]*)\)$/;
const MODULE = /^ {0,2}\d+\) ([A-Z][\w.]*): failure on setup_all /;
/** `1 doctest, 8 tests, 2 failures, 5 invalid (1 excluded)`, and from Elixir 1.20 `Result: 6/8 passed, 1 skipped` */
const SUMMARY = /^(?:\d+ \w+, )*\d+ failures?\b|^Result: \d/;
const LANDMARKS = [START, TEST, MODULE, FINISHED, COMPILATION_ERROR];
const COMPILER_LINE = /^(?:$|\s|\*\* \(|(?:error|warning): |could not compile dependency )/;

export const exunitConsole: ConsoleReader = { landmark: anyOf(LANDMARKS), open };

function open(context: ConsoleContext): LineReader {
  const project = readMixProject(context.projectRoot);
  const listing = openListing("exunit", context, {
    module: project.modules[0],
    nameOf: (node) => namesOf(project, node),
  });
  const compiler = createOutput();
  let hasFinished = false;
  let isCompileError = false;
  let isInFailure = false;

  function read(line: string): ReturnType<LineReader["read"]> {
    const seed = (START.exec(line) ?? /^Randomized with seed (\d+)$/.exec(line))?.[1];
    if (seed) listing.emit({ type: "configure", seed: Number(seed) });
    else if (listing.hasSummary()) return /^(?:$|Failed: \d)/.test(line) ? "claimed" : "done";
    else if (COMPILATION_ERROR.test(line) || isCompileError) {
      if (isCompileError && !COMPILER_LINE.test(line)) return "done";
      // From Elixir 1.15, each compile error is printed before that heading.
      if (!isCompileError)
        for (const it of context.linesBefore((it) => COMPILER_LINE.test(it))) compiler.add(it, "stderr");
      isCompileError = true;
    } else if (hasFinished && SUMMARY.test(line)) listing.sumUp(totalsOf(line));
    else if (TEST.test(line) || MODULE.test(line)) {
      isInFailure = true;
      listing.section((lines) => report(listing, project, [line, ...lines]));
    } else {
      hasFinished ||= FINISHED.test(line);
      if (isInFailure && /^ {0,3}\S/.test(line)) {
        isInFailure = false;
        listing.section();
      }
      if (!hasFinished) listing.add(line);
    }
    if (!isInFailure) compiler.add(line, "stderr");
    return seed && listing.hasSummary() ? "last" : "claimed";
  }

  function end(): void {
    const errors = isCompileError ? findMixErrors(compiler) : [];
    const run = { project, command: { argv: ["mix", "test"] } };
    if (errors.length > 0)
      listing.emit({ type: "add", run: { failures: errors.map((it) => printedFailure(run, it, compiler)) } });
    else if (isCompileError) for (const line of compiler.stderr) listing.add(line);
    listing.end(undefined, errors.length > 0);
  }
  return { read, end };
}

function totalsOf(line: string): Totals {
  const [skipped, excluded, invalid] = [/(\d+) skipped/, /(\d+) excluded/, /(\d+) invalid/].map((it) =>
    countIn(line, it),
  ) as [number, number, number];
  const [, passed, ran = passed] = /^Result: (\d+)(?:\/(\d+))? passed/.exec(line) ?? [];
  if (passed) return { passed: Number(passed), failed: Number(ran) - Number(passed), skipped, excluded, invalid };
  const failed = countIn(line, /(\d+) failure/);
  const kinds = line.slice(0, line.search(/\d+ failure/)).match(/\d+/g) ?? [];
  // From Elixir 1.19, excluded tests are shown in brackets, and are not part of the total.
  const total = kinds.reduce((sum, it) => sum + Number(it), line.includes("excluded)") ? excluded : 0);
  return { passed: total - failed - skipped - excluded - invalid, failed, skipped, excluded, invalid };
}

function report(listing: Listing, project: MixProject, section: string[]): void {
  const [heading = ""] = section;
  const [, name, module = MODULE.exec(heading)?.[1]] = TEST.exec(heading) ?? [];
  const [own, logs] = cutAt(section, /^ {5}The following output was logged:/);
  const [error] = elixirErrors(own.join("\n"));
  const parameters = own.map((line) => /^ {5}Parameters: (.*)/.exec(line)?.[1]).find(Boolean) ?? "";
  const place = name
    ? own
        .slice(1, 3)
        .map((line) => /^ {5}(\S.*\.exs?):(\d+)$/.exec(line))
        .find(Boolean)
    : undefined;
  const file = safePath(place?.[1] ?? error?.positions.findLast(({ path }) => path.endsWith("_test.exs"))?.path);
  const folder = /^apps\/[^/]+/.exec(file ?? "")?.[0] ?? project.modules[0].path;
  const path = [folder, `Elixir.${module}`, parameters, ...(name ? [name] : [])];
  const { text: _, ...problem } = error ?? { message: dedent(own.slice(1)).join("\n"), text: "", type: undefined };
  listing.fail({ kind: name ? "test" : "group", path, file, line: Number(place?.[2]) || undefined }, [
    {
      ...problem,
      kind: problem.type === "ExUnit.AssertionError" ? "failure" : "error",
      // Frames are relative to their app.
      positions: error?.positions.flatMap((it) =>
        [{ ...it, path: `${folder}/${it.path}` }, it].slice(folder === "." || it.path.startsWith("apps/") ? 1 : 0),
      ),
      trace: dedent(own.slice(1)).join("\n"),
      ...(logs.length > 0 && { output: dedent(logs.slice(1)).join("\n") }),
    },
  ]);
}
