// Reads `go test -json`. See `go doc cmd/test2json` and `go help buildjson`.
import { cleanText } from "../../text/clean.js";
import {
  addOutput,
  beginTest,
  endTest,
  FRAMING,
  newPackageRun,
  type Outcome,
  type PackageRun,
  readVerdict,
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

/** The packages' events interleave, so each has its own. */
interface Stream {
  run: PackageRun;
  /** A line whose end has not come yet. */
  pending: string;
  plain?: PlainOutput;
}

export const JSON_LINE =
  /^\{"(?:Time":"[^"]{1,40}","Action|ImportPath":"[^"]{1,800}","Action|Action)":"[a-z-]+","(?:Package|Output)"/;
/** Half of a passing test's events, which plain output leaves out and the other half repeats. */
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
      // When a test ends its process with status 0, go gives the package's `ok` line and its pass to that test.
      if (outcome && (name === undefined || run.verdict === "ok")) {
        run.verdict ??= outcome === "failed" ? "FAIL" : outcome === "passed" ? "ok" : "?";
        run.failedBuild = event.FailedBuild;
        streams.delete(importPath);
        step.addPackage(run);
        return plain?.end(outcome === "failed" || run.failed.size > 0) ?? "";
      }
      // A test may leave its last line open.
      const shown = stream.pending ? readLine(stream, name, `${stream.pending}\n`) : "";
      stream.pending = "";
      const test = run.open.get(name ?? "");
      if (action === "run" && name) {
        beginTest(run, name);
        plain?.begin(name);
      } else if (test && outcome) {
        run.lastWords = outcome === "failed" ? run.lastWords : undefined;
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

/** go cuts a long line into several events. A huge one stays in several parts. */
function readOutput(stream: Stream, name: string | undefined, part: string): string {
  // These start a line of their own, also after a test that left its last one open.
  const isNew = stream.pending !== "" && (FRAMING.test(part) || /^(?:PASS|FAIL)\n/.test(part));
  const before = isNew ? readLine(stream, name, `${stream.pending}\n`) : "";
  const text = isNew ? part : stream.pending + part;
  const isWhole = text.endsWith("\n") || text.length > LONGEST_LINE;
  stream.pending = isWhole ? "" : text;
  return isWhole ? before + readLine(stream, name, text) : before;
}

function readLine({ run, plain }: Stream, name: string | undefined, line: string): string {
  if (name !== undefined && FRAMING.test(line)) run.lastWords = undefined;
  else if (!readVerdict(run, line)) addOutput(run, run.open.get(name ?? ""), cleanText(line).trimEnd());
  return plain ? plain.add(name, line) : line;
}
