import { spawnSync } from "node:child_process";
import type { ChangedFile, ProviderContext } from "../model/provider.js";

const STATUSES: Record<string, string> = {
  A: "added",
  C: "copied",
  D: "deleted",
  M: "modified",
  R: "renamed",
  T: "modified",
};

/** What changed since the branch left `base`, uncommitted edits included. It touches no network. */
export function readGitContext(projectRoot: string, base: string): ProviderContext {
  const args = [
    "diff",
    "--name-status",
    "-z",
    "--find-renames",
    "--no-relative",
    "--merge-base",
    "--end-of-options",
    base,
    "--",
  ];
  const { status, stdout, error } = spawnSync("git", args, { cwd: projectRoot, encoding: "utf8", maxBuffer: 1 << 28 });
  if (status === 0) {
    return {
      schemaVersion: 1,
      state: "available",
      provider: "git",
      changedFiles: { state: "available", files: parseChanges(stdout) },
      diagnostics: [],
    };
  }
  const diagnostic = error
    ? { code: "unsupported_state", message: "git could not be run" }
    : { code: "not_found", message: `git finds no commit in common with ${base}; a shallow clone may lack it` };
  return {
    schemaVersion: 1,
    state: "unavailable",
    provider: "git",
    diagnostics: [{ ...diagnostic, source: "changed_files" }],
  };
}

function parseChanges(output: string): ChangedFile[] {
  const fields = output.split("\0").reverse();
  const files: ChangedFile[] = [];
  for (let code = fields.pop(); code; code = fields.pop()) {
    const previousPath = /^[RC]/.test(code) ? fields.pop() : null;
    files.push({ path: fields.pop() ?? "", previousPath, status: STATUSES[code.charAt(0)] ?? "unknown" });
  }
  return files;
}
