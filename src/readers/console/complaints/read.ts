// Finds the complaints of compilers, linters and formatters in output that no reader has claimed.
import { COMPLAINTS_FORMAT } from "../../../model/complaints.js";
import type { OpenStep } from "../../../model/events.js";
import { groupBy } from "../../../text/order.js";
import { SURE_PREFIX } from "../prefixes.js";
import { WARNINGS_FAIL } from "../rank/signs.js";
import { readArrowed, readListed, readMarked } from "./blocks.js";
import type { Complaint, ReadBlock } from "./complaint.js";
import { readDiff, readNamedFile, readPrettier } from "./formatters.js";
import { readOneLine } from "./one-line.js";

const READERS: ReadBlock[] = [readArrowed, readListed, readMarked, readOneLine, readDiff, readNamedFile, readPrettier];
/** What a CI system or a build tool puts before a compiler's line. */
const LEVEL = /^(?:##\[(?:error|warning)\]| *\[(?!warn\] (?!\S+:\d))[\w.-]{1,20}\] |\[(?:error|ERROR|info|INFO)\]$)/;
const LONGEST_LINE = 4000;
const RUFF_SUMMARY = /^Found \d+ errors?(?: \(.*\))?\.$/;

export interface Complaints {
  complaints: (Complaint & { text: string })[];
  /** The lines that are no part of those. */
  rest: string[];
}

/**
 * Warnings count only if the output says that they fail the build. Complaints without a severity count only if it
 * `hasFailed`, and unless they are a compiler's, only if there are no errors.
 */
export function readComplaints(printed: string[], hasFailed: boolean): Complaints {
  const lines = printed.map((line) =>
    (line.length > LONGEST_LINE ? line.slice(0, LONGEST_LINE) : line).replace(SURE_PREFIX, "").replace(LEVEL, ""),
  );
  const blocks: { complaints: Complaint[]; at: number; end: number }[] = [];
  for (let at = 0; at < lines.length; ) {
    const block = firstBlock(lines, at);
    const level = block && LEVEL.exec(printed[at] as string)?.[0];
    const severity = /error/i.test(level ?? "") ? "error" : /warn/i.test(level ?? "") ? "warning" : "unstated";
    for (const complaint of block?.complaints ?? [])
      if (complaint.severity === "unstated") complaint.severity = severity;
    if (block) blocks.push({ ...block, at });
    at = block?.end ?? at + 1;
  }

  const hasErrors = blocks.some(({ complaints }) => complaints.some(({ severity }) => severity === "error"));
  const doWarningsFail = hasFailed && !hasErrors && lines.some((line) => WARNINGS_FAIL.test(line));
  const counts = ({ severity, kind }: Complaint): boolean =>
    severity === "error" || (severity === "warning" ? doWarningsFail : hasFailed && (!hasErrors || kind === "compile"));
  const pythonLinter = lines.some((line) => RUFF_SUMMARY.test(line)) ? "ruff" : "flake8";
  const taken = new Uint8Array(lines.length);
  const found: Complaints["complaints"] = [];
  for (const { complaints, at, end } of blocks) {
    if (complaints.some(counts)) taken.fill(1, at, end);
    const text = complaints.length === 1 ? lines.slice(at, end).join("\n") : "";
    for (const complaint of complaints.filter(counts)) {
      const { position, rule } = complaint;
      const tool = complaint.tool === "linter" && /\.pyi?$/.test(position.path) && rule ? pythonLinter : complaint.tool;
      found.push({ ...complaint, tool, text });
    }
  }
  return { complaints: found, rest: printed.filter((_, at) => !taken[at]) };
}

function firstBlock(lines: string[], at: number): ReturnType<ReadBlock> {
  for (const read of READERS) {
    const block = read(lines, at);
    if (block) return block;
  }
  return undefined;
}

/** A filter that lets each complaint through once. A build may compile a file twice, or list its errors again. */
export function withoutRepeats(): (complaint: Complaint) => boolean {
  const seen = new Set<string>();
  return ({ position, rule, message }) => {
    const key = JSON.stringify([position, rule, message]);
    return !seen.has(key) && Boolean(seen.add(key));
  };
}

/** Each tool that complained is a step. */
export function emitComplaints(complaints: Complaints["complaints"], openStep: OpenStep, isCut: boolean): void {
  for (const [tool, own] of groupBy(complaints, (it) => it.tool)) {
    const emit = openStep({ tool, source: "console", format: COMPLAINTS_FORMAT });
    for (const { kind, rule, message, position, evidence, text } of own) {
      const shown = evidence.length > 0 ? evidence : undefined;
      const problem = { kind, type: rule, message, positions: [position], evidence: shown, trace: text || undefined };
      emit({ type: "problem", phase: "build", problem });
    }
    const message = `the output is so long that some of what ${tool} said may be left out`;
    if (isCut) emit({ type: "note", diagnostic: { code: "findings_cut", message } });
    emit({ type: "close", status: 1 });
  }
}
