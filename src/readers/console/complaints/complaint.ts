import type { Position } from "../../../languages/printed-error.js";

/** What a compiler, a linter or a formatter says of one place. */
export interface Complaint {
  tool: string;
  kind: "compile" | "violation";
  /** `unstated` looks like a complaint, but may be any remark about a place. */
  severity: "error" | "warning" | "unstated";
  rule?: string;
  message: string;
  position: Position;
  /** The lines below it that are worth showing: its source, a `help:`, a diff. */
  evidence: string[];
}

/** The complaints that begin at a line, and the index of the first line after them. */
export type ReadBlock = (lines: string[], at: number) => { complaints: Complaint[]; end: number } | undefined;

export function positionOf(path = "", line = "1", column?: string): Position {
  return { path, line: Number(line) || 1, column: Number(column) || undefined };
}
