// The spec format of node:test: a tree of results, a summary, and then each failure with its place.
import type { ConsoleContext } from "../../model/events.js";
import { addLine, printedError } from "../../readers/node/printed-run.js";
import { type FormatReader, type Printed, placeOf } from "./printed.js";

/** The fraction in the time tells these lines from Mocha's. */
export const SPEC_LANDMARK = /^ *[✔✖▶﹣⚠] .* \(\d+\.\d+ms\)(?: # .*)?$|^ℹ tests \d+$|^✖ failing tests:$/;
const RESULT = /^( *)([✔✖▶﹣⚠]) (.*?)( \([\d.]+ms\))?( # .*)?$/;
const LONGEST_RESULT = 2000;

export function readSpec(failures: Printed[], { linesBefore }: ConsoleContext): FormatReader {
  const groups: string[] = [];
  const placed = new Set<Printed>();
  let output: string[] = [];
  let open: { failure: Printed; indent: number; lines: string[] } | undefined;
  let isInList = false;
  let place: string | undefined;

  function endError(): void {
    if (open?.lines.some(Boolean)) open.failure.error = printedError(open.lines, open.indent + 2);
    open = undefined;
  }

  function readTree(line: string): "claimed" | "other" {
    const [, spaces, mark, name = "", time, directive] = (line.length < LONGEST_RESULT && RESULT.exec(line)) || [];
    const indent = line.search(/\S|$/);
    if (open && (line === "" || (indent > open.indent && !mark))) {
      addLine(open.lines, line);
      return "claimed";
    }
    endError();
    if (spaces === undefined) {
      addLine(output, line);
      return line === "" ? "claimed" : "other";
    }
    const depth = Math.floor(indent / 2);
    const isParent = groups[depth] === name;
    const names = [...groups.slice(0, depth), name];
    groups.splice(depth, Infinity, ...(mark === "▶" && !time ? [name] : []));
    if ((mark === "✖" || (mark === "▶" && time)) && !directive) {
      open = { failure: { names, isParent, output: output.join("\n") }, indent, lines: [] };
      failures.push(open.failure);
    }
    output = [];
    return "claimed";
  }

  /** The closing list has no groups, so its entries are matched to the tree by name and order. */
  function readList(line: string): "claimed" | "done" {
    const [, , mark, name = "", , directive] =
      (/^[✖⚠] /.test(line) && RESULT.exec(line.slice(0, LONGEST_RESULT))) || [];
    if (line === "" || line.startsWith("  ")) {
      if (open) addLine(open.lines, line);
      return "claimed";
    }
    endError();
    if (line.startsWith("test at ")) place = line.slice("test at ".length);
    else if (!mark) return "done";
    else if (mark === "✖" && !directive) {
      const known = failures.find((it) => !placed.has(it) && it.names.at(-1) === name);
      const failure = Object.assign(known ?? { names: [name], isParent: false }, placeOf(place));
      if (!known) failures.push(failure);
      placed.add(failure);
      open = { failure, indent: 0, lines: [] };
      place = undefined;
    }
    return "claimed";
  }

  for (const line of linesBefore((it) => /^ *▶ /.test(it)))
    if (groups.length > 0 || !/^ *[✔✖]/.test(line)) readTree(line);
  return {
    read(line, isPastSummary) {
      if (line === "✖ failing tests:" && !isInList) {
        endError();
        isInList = true;
        return "claimed";
      }
      return isInList ? readList(line) : !isPastSummary ? readTree(line) : line === "" ? "claimed" : "done";
    },
    isOwn: () => true,
    end: endError,
  };
}
