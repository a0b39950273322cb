// Reads the errors of a cargo build that failed.
import { join } from "node:path";
import { rustErrors } from "../../languages/rust.js";
import type { Emit } from "../../model/events.js";
import type { FailureKind } from "../../model/report.js";
import { unique } from "../../text/order.js";
import { baseName } from "../../text/paths.js";
import { BUILD_NODE } from "./names.js";
import type { Places } from "./places.js";

const SUMMARY = /^error: (?:could not compile|aborting due to|build failed|command `)/;
const UNRESOLVED =
  /^(?:no matching package|failed to (?:select a version|get `|download|load source)|the lock file|cannot update the lock)/;
const LINKER_COMPLAINT =
  /\b(?:undefined (?:symbol|reference)|unresolved external|duplicate symbol|multiple definition|cannot (?:find|open)|unable to find|library (?:\S+ )?not found).*/gi;

/** Emits each error once, although cargo builds a crate both with and without its tests. */
export function emitBuildErrors(text: string, workFolder: string, places: Places, emit: Emit): void {
  const passages = text.split(/\n(?=(?:\S+:\d+:\d+: )?error\b)/).filter(Boolean);
  const specific = passages.filter((it) => !SUMMARY.test(it));
  const seen = new Set<string>();
  for (const passage of specific.length > 0 ? specific : passages) {
    const { kind, type, message, positions } = read(passage);
    const location = places.locate(positions, workFolder);
    const [place] = location ? [location] : positions.map(({ path, line }) => ({ file: path, line }));
    const part = JSON.stringify([place, message]);
    if (seen.has(part)) continue;
    seen.add(part);
    const module = places.moduleAt(location ? join(places.projectRoot, location.file) : workFolder);
    const overrides = {
      module: module.name,
      modulePath: module.path,
      reportKind: kind === "compile" ? "rustc" : "cargo",
      testClass: place?.file ?? "",
      testName: place ? `line ${place.line}` : "",
      idWords: [...(place ? [baseName(place.file), `line ${place.line}`] : []), kind],
      ...{ identity: undefined, ref: undefined },
    };
    const help = helpIn(passage);
    const evidence = help.length > 0 ? help : undefined;
    const problem = { kind, type, message, positions, location, evidence, trace: passage.trim(), part, overrides };
    emit({ type: "problem", node: BUILD_NODE, phase: "build", problem });
    emit({ type: "module", module: { ...module, state: "failed" } });
  }
}

/** The compiler's advice, with the code that it suggests. */
function helpIn(passage: string): string[] {
  const [own = "", ...advice] = passage.split(/^(?=help: |note: )/m);
  const inline = own.split("\n").flatMap((line) => /^(?: += |[ |^~-]*)(help: .*)/.exec(line)?.[1] ?? []);
  const blocks = advice.filter((it) => it.startsWith("help: ")).flatMap((it) => it.split("\n"));
  return [...inline, ...blocks.filter((line) => /^(?:help: | *\d+ +[|+~] )/.test(line))];
}

function read(passage: string) {
  const [error] = rustErrors(passage);
  // The package's folder is dropped, since it differs from machine to machine.
  const heading = (passage.split("\n", 1)[0] as string).replace(/^error(?:\[\w+\])?: | \(.+\)(?=`$)/g, "");
  const as = (kind: FailureKind, message: string, positions = error?.positions ?? []) => ({
    kind,
    message,
    positions,
    type: /^error\[(\w+)\]/.exec(passage)?.[1],
  });
  if (error && !error.thread)
    return as(/\.toml$/.test(error.positions[0]?.path ?? "") ? "build" : "compile", error.message);
  // A link error starts with the linker's huge command line, so only the lines that name the cause are kept.
  const unlinked = heading.startsWith("linking with") && passage.match(LINKER_COMPLAINT);
  if (unlinked) return as("build", [heading, ...unique(unlinked)].join("\n"));
  // cargo indents what a build script printed.
  const panic = rustErrors(passage.replace(/^ {2}/gm, "")).findLast(({ thread }) => thread);
  if (panic) return as("build", `${heading}: ${panic.message}`, panic.positions);
  const rest = passage
    .split("\n")
    .slice(1)
    .filter((line) => !/^(?:$|Caused by:| {2}cargo::?\w|For more information)/.test(line));
  return as(
    UNRESOLVED.test(heading) ? "dependency" : /^error\[/.test(passage) ? "compile" : "build",
    [heading, ...rest].join("\n"),
  );
}
