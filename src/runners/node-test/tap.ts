// The TAP of node:test, which is its default in CI up to Node 22.
import type { ConsoleContext } from "../../model/events.js";
import { addLine } from "../../readers/node/printed-run.js";
import type { RawError } from "../../readers/node/probe-events.js";
import { type FormatReader, type Printed, placeOf } from "./printed.js";

export const TAP_LANDMARK = /^ *# Subtest: /;
const RESULT = /^( *)(not )?ok \d+ - (.*)/;
const DIRECTIVE = / # (?:SKIP|TODO|EXPECTED FAILURE)\b/;

export function readTap(failures: Printed[], { linesBefore }: ConsoleContext): FormatReader {
  const names: string[] = [];
  const uncomment = (line: string): string => withoutEscapes(line.replace(/^ *# ?/, ""));
  let output = linesBefore((line) => line.startsWith("TAP version"))
    .filter((it) => it.startsWith("#"))
    .map(uncomment);
  let result: { failure?: Printed; indent: string; yaml: string[] } | undefined;
  let depthBefore = 0;
  let isOwn = false;

  function endResult(): void {
    if (result?.failure && isOwn) failures.push({ ...result.failure, ...detailsOf(result.yaml.join("\n")) });
    result = undefined;
  }

  return {
    read(line, isPastSummary) {
      if (isPastSummary) return "done";
      if (result && (line === "" || line.startsWith(`${result.indent}  `))) {
        const field = line.slice(result.indent.length + 2);
        // Node's first field is `duration_ms`, which node-tap does not have.
        if (result.yaml.length === 1 && !isOwn && !field.startsWith("duration_ms:")) return "done";
        isOwn ||= result.yaml.length === 1;
        if (field === "...") endResult();
        else addLine(result.yaml, field);
        return isOwn ? "claimed" : "other";
      }
      endResult();
      const [, indent, failed, title = ""] = RESULT.exec(line) ?? [];
      const depth = Math.floor(line.search(/\S|$/) / 4);
      if (TAP_LANDMARK.test(line)) names.splice(depth, Infinity, uncomment(line).slice("Subtest: ".length));
      else if (indent !== undefined) {
        const own = [...names.slice(0, depth), withoutEscapes(title)];
        const failure = { names: own, isParent: depthBefore > depth, output: output.join("\n") };
        result = { failure: failed && !DIRECTIVE.test(title) ? failure : undefined, indent, yaml: [] };
        depthBefore = depth;
        output = [];
      } else if (/^ *#/.test(line)) addLine(output, uncomment(line));
      else if (!/^ *1\.\.\d+$/.test(line)) return "other";
      return isOwn ? "claimed" : "other";
    },
    isOwn: () => isOwn,
    end: endResult,
  };
}

function withoutEscapes(text: string): string {
  return text.replace(/\\([\\#])/g, "$1");
}

/** Node's details look like YAML but quote strings as JavaScript does, so a YAML parser would not do. */
function detailsOf(yaml: string): Partial<Printed> {
  const field = (name: string): string | undefined => {
    const [, inline, block = ""] = new RegExp(`^${name}:(.*)((?:\\n(?: .*|$))*)`, "m").exec(yaml) ?? [];
    const text = inline?.trim();
    return text === "|-" || text === ""
      ? block.replace(/^ {2}/gm, "").slice(1).trimEnd()
      : text?.replace(/^(['"`])(.*)\1$/, "$2").replace(/\\([\\'])/g, "$1");
  };
  const [name = "Error", message = "", frames = ""] = ["name", "error", "stack"].map(field);
  const heading = frames ? `${name}: ${message}` : message;
  const error: RawError = {
    stack: [heading, ...(frames ? frames.split("\n").map((frame) => `    at ${frame}`) : [])].join("\n"),
    ...(/equal/i.test(field("operator") ?? "") && { expected: field("expected"), actual: field("actual") }),
    printed: yaml.replace(/^---\nduration_ms.*\n/, ""),
  };
  return { ...placeOf(field("location")), error: field("failureType") === "subtestsFailed" ? undefined : error };
}
