// One run of a tool, as read from its console. The readers of all four tools collect their results here.
import { posix, resolve } from "node:path";
import { readStack } from "../../languages/javascript.js";
import type { ConsoleReader, Emit } from "../../model/events.js";
import { countTest } from "../../model/tests.js";
import { isFile, projectPath } from "../../system/files.js";
import { detach } from "../../text/clean.js";
import { nameOfMissingFile } from "../locate/foreign-path.js";
import { createLocator } from "../locate/locator.js";
import { type Naming, namer } from "./names.js";
import { emitAfterTests, noTests } from "./outside-tests.js";
import type { FileResult, RawError } from "./probe-events.js";
import { emitFile, emitUnhandled } from "./results.js";
import type { NodeTool, PrintedRun } from "./tool.js";

const MOST_LINES = 5000;
const LAST_LINES = 100;
const CAUSE = /^\s*(?:Caused by: |\[cause\]: |Cause:\s+)(\w*Error)?(?: \[\w+\])?:? ?(.*)/gm;

export function consoleReader(nodeTool: NodeTool): ConsoleReader {
  return {
    landmark: nodeTool.console.landmark,
    open(context) {
      const locator = createLocator(context.projectRoot);
      const files = new Map<string, FileResult>();
      const run: PrintedRun = {
        file(file, project) {
          const key = `${file}\n${project}`;
          if (!files.has(key)) files.set(key, { file: detach(file), project, tests: [], broken: [] });
          return files.get(key) as FileResult;
        },
        isKnownFile: (path) => `/${locator.file(path)}`.endsWith(`/${posix.normalize(path)}`),
        unhandled: [],
        after: [],
      };
      const reader = nodeTool.console.open(run, context);
      let step: Emit | undefined;
      const naming: Naming = { nodeTool, projectRoot: context.projectRoot, config: {}, pathOf: (file) => file };
      const open = (): Emit => {
        step ??= context.openStep({ tool: nodeTool.name, source: "console", nameOf: namer(naming) });
        return step;
      };
      return {
        read(line) {
          const answer = reader.read(line);
          if (answer === "claimed" || answer === "last") open();
          return answer;
        },
        end() {
          reader.end();
          const results = [...files.values()].filter(({ tests, broken }) => tests.length + broken.length > 0);
          const found = (file: string): string | undefined => (file ? locator.file(file) : undefined);
          naming.pathOf = (file) => found(file) ?? (file && nameOfMissingFile(file, "."));
          const cwd = results.map(({ file }) => folderOf(file, found(file), context.projectRoot)).find(Boolean);
          const root = resolve(context.projectRoot, cwd ?? ".");
          naming.config = { root, version: run.version, hasProjects: results.some(({ project }) => project) };
          if (step) emitRun(step, run, results, naming, cwd);
        },
      };
    },
  };
}

/** The package that a tool ran in: the part of a file's real path that comes before the printed path. */
function folderOf(printed: string, file: string | undefined, projectRoot: string): string | undefined {
  const folder = file?.endsWith(`/${posix.normalize(printed)}`) && file.slice(0, -posix.normalize(printed).length);
  const path = folder && resolve(projectRoot, folder);
  return path && isFile(resolve(path, "package.json")) ? projectPath(projectRoot, path) : undefined;
}

function emitRun(step: Emit, run: PrintedRun, results: FileResult[], naming: Naming, cwd: string | undefined): void {
  const emit: Emit = (event) => {
    if (event.type === "problem" && run.isLookalike) event.problem.overrides = { reproduce: undefined };
    step(event);
  };
  if (cwd) emit({ type: "configure", cwd });
  const withSource = (result: FileResult): FileResult => {
    const path = resolve(naming.projectRoot, naming.pathOf(result.file, "."));
    return isFile(path) ? { ...result, file: path } : result;
  };
  const listed = { total: 0, passed: 0, failed: 0, skipped: 0, flaky: 0 };
  for (const result of results)
    for (const { state } of emitFile(emit, withSource(result), naming)) countTest(listed, state);
  for (const { file, error } of run.unhandled) emitUnhandled(emit, file, error, naming, cwd ?? ".");
  for (const [state, tests] of Object.entries(run.counts ?? {}) as ["passed", number][])
    if (tests > listed[state]) emit({ type: "count", state, tests: tests - listed[state] });
  if (run.refusal) emit({ type: "problem", phase: "setup", problem: noTests(naming.nodeTool, run.refusal) });
  emitAfterTests(emit, run.after.join("\n"), undefined);
  if (run.counts) emit({ type: "close", status: run.hasFailed || run.counts.failed > 0 ? 1 : undefined });
}

/** Keeps both ends of a section of any length. */
export function addLine(lines: string[], line: string): void {
  if (lines.push(detach(line)) > MOST_LINES + 2 * LAST_LINES) lines.splice(MOST_LINES, LAST_LINES + 1, "[lines cut]");
}

/** From a summary such as `3 failed | 2 passed`. */
export function countsIn(text: string): NonNullable<PrintedRun["counts"]> {
  const count = (words: string): number =>
    [...text.matchAll(new RegExp(`\\b(\\d+) (?:${words})`, "g"))].reduce((sum, [, it]) => sum + Number(it), 0);
  return { passed: count("passed"), failed: count("failed"), skipped: count("skipped|todo|expected fail") };
}

/** An error from the lines of its section, which lose `indent` spaces each. */
export function printedError(lines: string[], indent = 0): RawError {
  const margin = new RegExp(`^ {0,${indent}}`);
  const text = lines
    .map((line) => line.replace(margin, ""))
    .join("\n")
    .replace(/^\s*\n/, "")
    .trimEnd();
  const [, type, words] = [...text.matchAll(CAUSE)].at(-1) ?? [];
  return { stack: text, printed: text, cause: words && (type ? `${type}: ${words}` : words) };
}

/** The test file of an error, for a tool that does not print it: that of the outermost frame in the project. */
export function fileOf({ stack = "" }: RawError): string {
  const own = stack.split(/^\s*(?:Caused by|\[cause\]):/m, 1)[0] ?? "";
  const ofTest = own.split("\n").filter((line) => /^\s*(?:at )?(?:async )?(?:Test|Suite)?Context\./.test(line));
  return (readStack(ofTest.join("\n")).positions.at(-1) ?? readStack(own).positions.at(-1))?.path ?? "";
}
