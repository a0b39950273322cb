import { spawnSync } from "node:child_process";
import type { ChangedFile, ProviderContext, ProviderDiagnostic } from "../model/provider.js";
import { compareText } from "../text/order.js";

const STATUSES: Record<string, string> = { A: "added", D: "deleted", M: "modified", R: "renamed", T: "modified" };
const DIFF = ["diff", "--name-status", "-z", "--find-renames", "--no-relative", "--merge-base", "--end-of-options"];

/** What changed since the branch left `base`, uncommitted edits included. It touches no network. */
export function readGitContext(projectRoot: string, base: string): ProviderContext {
  const { status, stdout } = git(projectRoot, [...DIFF, base, "--"]);
  if (status !== 0) {
    const diagnostics = [{ ...whyNoDiff(projectRoot, base), source: "changed_files" }];
    return { schemaVersion: 1, state: "unavailable", provider: "git", diagnostics };
  }
  const changedFiles = { state: "available" as const, files: parseChanges(stdout) };
  return { schemaVersion: 1, state: "available", provider: "git", changedFiles, diagnostics: [] };
}

function git(cwd: string, args: string[]) {
  // A partial clone would otherwise download the files that it compares.
  const env = { ...process.env, GIT_NO_LAZY_FETCH: "1" };
  return spawnSync("git", args, { cwd, env, encoding: "utf8", maxBuffer: 1 << 28 });
}

function whyNoDiff(projectRoot: string, base: string): ProviderDiagnostic {
  const { status, error } = git(projectRoot, ["rev-parse", "--git-dir"]);
  if (error) return { code: "unsupported_state", message: "git could not be run" };
  if (status !== 0)
    return { code: "unsupported_state", message: "the project is in no Git repository, or in one of another user" };
  return { code: "not_found", message: `git finds no commit in common with ${base}; a shallow clone may lack it` };
}

function parseChanges(output: string): ChangedFile[] {
  const fields = output.split("\0").reverse();
  const files: ChangedFile[] = [];
  for (let code = fields.pop(); code; code = fields.pop()) {
    const previousPath = code.startsWith("R") ? fields.pop() : null;
    files.push({ path: fields.pop() ?? "", previousPath, status: STATUSES[code.charAt(0)] ?? "unknown" });
  }
  return files.sort((a, b) => compareText(a.path, b.path));
}
