// Reads the events of `go test -json`: https://pkg.go.dev/cmd/test2json
import { cleanText } from "../../text/clean.js";
import {
  addOutput,
  beginTest,
  endTest,
  newPackageRun,
  type Outcome,
  type PackageRun,
  readVerdict,
  TEST_MARK,
} from "./package-run.js";
import type { PlainOutput } from "./plain.js";
import type { PackageSink } from "./step.js";

interface GoEvent {
  Action: string;
  Package?: string;
  Test?: string;
  /** A line, or a part of one. */
  Output?: string;
  /** In seconds. */
  Elapsed?: number;
  /** What was being built. */
  ImportPath?: string;
  /** The `ImportPath` that kept the package's tests from running. */
  FailedBuild?: string;
}

/** One for each package, since their events interleave. */
interface Stream {
  run: PackageRun;
  /** A line whose end has not come yet. */
  pending: string;
  plain?: PlainOutput;
}

export const JSON_LINE =
  /^\{"(?:Time":"[^"]{1,40}","Action|ImportPath":"[^"]{1,800}","Action|Action)":"[a-z-]+","(?:Package|Output)"/;
/** Output events that only repeat a `run` or `pass` event. Plain output omits them, so they need no parsing. */
const ONLY_VERBOSE = /","Test":"[^"]+","Output":"(?:=== RUN |--- PASS: )/;
const TEXTS = ["Package", "Test", "Output", "ImportPath", "FailedBuild"];
const OUTCOMES = new Map<string, Outcome>([
  ["pass", "passed"],
  ["bench", "passed"],
  ["fail", "failed"],
  ["skip", "skipped"],
]);
const LONGEST_LINE = 64 * 1024;

export interface JsonReader {
  /** Gives the text that the event stands for, or nothing for a line that is no event. */
  read(line: string): string | undefined;
  onGap(): void;
  /** Reports the packages that never ended. */
  end(): void;
}

/** With `makePlain` the text is that of `go test`, and otherwise that of `go test -v`. */
export function readJson(step: PackageSink, makePlain?: () => PlainOutput): JsonReader {
  const streams = new Map<string, Stream>();
  return {
    read(line) {
      if (makePlain && ONLY_VERBOSE.test(line)) return "";
      const event = parseEvent(line);
      if (!event) return undefined;
      const { Package: importPath, Test: name, Output: part, Action: action } = event;
      if (importPath === undefined) {
        if (part) step.addBuildLine(part.trimEnd(), event.ImportPath);
        return part ?? "";
      }
      let stream = streams.get(importPath);
      if (!stream) {
        const run = { ...newPackageRun(importPath), isVerbose: true };
        stream = { run, pending: "", plain: makePlain?.() };
        streams.set(importPath, stream);
      }
      if (part !== undefined) return readOutput(stream, name, part);
      const { run, plain } = stream;
      const outcome = OUTCOMES.get(action);
      // If a test calls `os.Exit(0)`, go attributes the package's `ok` line and its pass to that test:
      // https://github.com/golang/go/issues/39107
      if (outcome && (name === undefined || run.verdict === "ok")) {
        run.verdict ??= outcome === "failed" ? "FAIL" : outcome === "passed" ? "ok" : "?";
        run.failedBuild = event.FailedBuild;
        streams.delete(importPath);
        step.addPackage(run);
        return plain?.end(outcome === "failed" || run.failed.size > 0) ?? "";
      }
      // A test's last line may lack a line feed.
      const shown = stream.pending ? readLine(stream, name, `${stream.pending}\n`) : "";
      stream.pending = "";
      const test = run.open.get(name ?? "");
      if (action === "run" && name) {
        beginTest(run, name);
        plain?.begin(name);
      } else if (test && outcome) {
        run.crashOutput = outcome === "failed" ? run.crashOutput : undefined;
        plain?.forget(test.name);
        endTest(run, test, outcome, event.Elapsed);
        step.addPasses?.(run);
      } else if (test && (action === "pause" || action === "cont")) test.isPaused = action === "pause";
      return shown;
    },
    onGap() {
      for (const { run } of streams.values()) run.open.clear();
    },
    end() {
      for (const { run } of streams.values()) step.addPackage(run);
    },
  };
}

function parseEvent(line: string): GoEvent | undefined {
  if (!line.startsWith("{")) return undefined;
  try {
    const event = JSON.parse(line);
    const isEvent = typeof event.Action === "string" && TEXTS.every((key) => typeof (event[key] ?? "") === "string");
    return isEvent ? event : undefined;
  } catch {
    return undefined;
  }
}

/** Joins the events into which go cuts a long line, up to `LONGEST_LINE`. */
function readOutput(stream: Stream, name: string | undefined, part: string): string {
  // These always start a new line, even if the test's output lacked a line feed.
  const isNew = stream.pending !== "" && (TEST_MARK.test(part) || /^(?:PASS|FAIL)\n/.test(part));
  const before = isNew ? readLine(stream, name, `${stream.pending}\n`) : "";
  const text = isNew ? part : stream.pending + part;
  const isWhole = text.endsWith("\n") || text.length > LONGEST_LINE;
  stream.pending = isWhole ? "" : text;
  return isWhole ? before + readLine(stream, name, text) : before;
}

function readLine({ run, plain }: Stream, name: string | undefined, line: string): string {
  if (name !== undefined && TEST_MARK.test(line)) run.crashOutput = undefined;
  else if (!readVerdict(run, line)) addOutput(run, run.open.get(name ?? ""), cleanText(line).trimEnd());
  return plain ? plain.add(name, line) : line;
}
