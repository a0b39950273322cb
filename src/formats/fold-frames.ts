import { framePath, javaFrames } from "../languages/jvm.js";
import { tracePositions } from "../languages/positions.js";
import type { Finding } from "../model/report.js";

/** Frames of one line: the JVM's, JavaScript's, Ruby's, PHP's and Elixir's. */
const FRAME = /^\s+(?:at \S|from \S+:\d)|^#\d+ \S+\(\d+\)|^\s*\(\w+(?: [\w.+-]+)?\) \S+:\d+: /;
/** Frames that continue on more deeply indented lines: Python's, pytest's, Rust's and Go's. */
const LONG_FRAME =
  /^\s*File "[^"]+", line \d|^\S+\.py:\d+: in |^\s*\d+: +\S|^(?:created by \S.*|[\w./*()[\]-]+\(.*\))$/;
const ELIXIR_FRAME = /^\s*\(\w+(?: [\w.+-]+)?\) (\S+):\d+: (\S*)/;
/** Go's standard library, whose packages have no domain, and Python's frozen modules. */
const PLATFORM = /[\\/](?:go(?:-?[\d.]+)?|libexec|x64)[\\/]src[\\/][a-z]+[\\/]|File "<frozen /;
/** Test tools whose packages start like those of many projects, such as `org.apache`. */
const JVM_TOOLS = /^(?:org\.apache\.maven\.(?:surefire|plugin)|com\.google\.common\.truth)\./;
const LEAST_FOLDED = 2;

type Owner = Pick<Finding, "testClass" | "location">;

/** Shortens each run of library frames to its two ends: where it threw, and what the project called. */
export function foldFrames(text: string, owner: Owner, note: (count: number) => string): string {
  const kept: string[] = [];
  let run: string[] = [];
  const endRun = (): void => {
    const folded = run.length - 2;
    const indent = /^[ \t]*/.exec(run[0] ?? "")?.[0];
    kept.push(...(folded < LEAST_FOLDED ? run : [run[0] as string, indent + note(folded), run.at(-1) as string]));
    run = [];
  };
  for (const { lines, isFrame } of piecesOf(text)) {
    if (isFrame && isForeign(lines, owner)) {
      run.push(lines);
    } else {
      endRun();
      kept.push(lines);
    }
  }
  endRun();
  return kept.join("\n");
}

function* piecesOf(text: string): Generator<{ lines: string; isFrame: boolean }> {
  const lines = text.split("\n");
  const indentAt = (at: number): number => lines[at]?.search(/\S/) ?? -1;
  for (let at = 0, end = 1; at < lines.length; at = end++) {
    const first = (lines[at] as string).slice(0, 1000);
    const isLong = LONG_FRAME.test(first);
    // Rust aligns its numbers to the right.
    while (isLong && indentAt(end) > indentAt(at) && !/^\s*(?:\d+: |File ")/.test(lines[end] as string)) end += 1;
    const piece = lines.slice(at, end).join("\n");
    yield { lines: piece, isFrame: isLong ? /:\d|", line \d/.test(piece) : FRAME.test(first) };
  }
}

function isForeign(frame: string, { testClass, location }: Owner): boolean {
  const [java] = javaFrames(frame);
  if (java && /\.(?:java|kt|groovy|scala)$/.test(java.fileName))
    return !location?.file.endsWith(framePath(java)) && !isNear(java.className, testClass, location?.file ?? "");
  const [, file, callee = ""] = ELIXIR_FRAME.exec(frame) ?? [];
  if (file) {
    const [top = ""] = testClass.replace(/(?:Web)?(?:Test)?(?:\..*)?$/, "").split(".");
    return !location?.file.endsWith(file) && !(top && (callee.startsWith(top) || frame.includes(` in ${top}`)));
  }
  return PLATFORM.test(frame) || tracePositions(frame).next().done === true;
}

/** Whether a class is from the same organisation as the test, or as the file where it failed. */
function isNear(className: string, testClass: string, file: string): boolean {
  const [first = "", second] = className.split(".").slice(0, -1);
  if (first === "") return true;
  const top = second && /^(?:com|org|net|io|dev|\w\w)$/.test(first) ? `${first}.${second}.` : `${first}.`;
  if (JVM_TOOLS.test(className)) return JVM_TOOLS.test(testClass);
  return testClass.startsWith(top) || (!/^javax?\.$/.test(top) && file.includes(`/${top.replaceAll(".", "/")}`));
}
