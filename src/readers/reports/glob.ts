import { type Dirent, lstatSync, readdirSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import type { KnownDiagnostic } from "../../model/diagnostics.js";
import type { Module } from "../../model/report.js";
import type { ReadRequest } from "../../model/runner.js";
import { isFile, projectPath, statOf } from "../../system/files.js";
import { compareText, unique } from "../../text/order.js";
import { moduleOfPath } from "../../text/paths.js";
import type { ReportFile } from "./failures.js";
import { readReport } from "./read-report.js";

/** How deep to search behind a link, which may lead to the root of the disk. */
const DEPTH_BEHIND_LINK = 6;
const MOST_LINKS = 200;

/** The files that `--reports` patterns name. `modules` starts with the root. */
export async function globReports(projectRoot: string, patterns: string[], modules: Module[]): Promise<ReportFile[]> {
  const paths = await Promise.all(patterns.map((pattern) => filesOf(projectRoot, pattern)));
  return unique(paths.flat().map((path) => projectPath(projectRoot, path)))
    .sort(compareText)
    .map((reportPath) => ({
      path: resolve(projectRoot, reportPath),
      reportPath,
      module: moduleOfPath(modules, reportPath) as Module,
    }));
}

async function filesOf(cwd: string, pattern: string, deep?: number): Promise<string[]> {
  // Try the pattern as a plain path first, since a path may hold brackets.
  if (isFile(resolve(cwd, pattern))) return [resolve(cwd, pattern)];
  // A broken link is kept, so that it is reported as unreadable.
  return (await entriesOf(cwd, pattern, deep)).filter((path) => statOf(path)?.isFile() ?? true);
}

/** Links are listed as entries, but are not followed into folders. */
async function entriesOf(cwd: string, pattern: string, deep?: number, expandDirectories = true): Promise<string[]> {
  const { globSync } = await import("tinyglobby");
  const ignore = ["**/node_modules/**", "**/.git/**"].filter((folder) => !pattern.includes(folder.slice(3, -3)));
  const options = { cwd, ignore, deep, expandDirectories, absolute: true, dot: true, followSymbolicLinks: false };
  const fs = { readdirSync: listLinksAsFiles as unknown as typeof readdirSync };
  return globSync(pattern, { ...options, fs, onlyFiles: false }).map((path) => resolve(path));
}

/** Presents links as files, since tinyglobby can only follow a link or leave it out. */
function listLinksAsFiles(folder: string): Dirent[] {
  const entries = readdirSync(folder, { withFileTypes: true });
  for (const entry of entries) if (entry.isSymbolicLink()) entry.isFile = () => true;
  return entries;
}

/** Warns of each pattern that matched no report, since the user expects one. `read` has the reports that were used. */
export async function globDiagnostics(request: ReadRequest, read: string[]): Promise<KnownDiagnostic[]> {
  const { projectRoot, reportGlobs } = request;
  if (reportGlobs.length === 0) return [];
  const taken = new Set(read.map((path) => resolve(path)));
  const diagnostics: KnownDiagnostic[] = [];
  for (const pattern of unique(reportGlobs)) {
    if (!(await filesOf(projectRoot, pattern)).some((path) => taken.has(path)))
      diagnostics.push({ code: "no_reports", message: `no report of this build matches ${pattern}` });
    for (const link of await linksHidingReports(projectRoot, pattern, read)) {
      const path = projectPath(projectRoot, link);
      const message = `${path} is a link to a folder with reports, and ${pattern} follows none: name it in --reports`;
      diagnostics.push({ code: "linked_folder", message, path });
    }
  }
  return diagnostics;
}

/** The links to folders that hide a report which the pattern would match, and which was not read another way. */
async function linksHidingReports(projectRoot: string, pattern: string, read: string[]): Promise<string[]> {
  if (isFile(resolve(projectRoot, pattern))) return [];
  const waiting = (await linksOn(projectRoot, pattern)).map((it) => ({ ...it, top: it.link }));
  const known = new Set(waiting.length > 0 ? read.map(realPath) : []);
  const visited = new Set<string>();
  const hiding = new Set<string>();
  for (const { link, rest, top } of waiting) {
    const visit = `${realPath(link)}\n${rest}`;
    if (hiding.has(top) || visited.has(visit) || visited.size >= MOST_LINKS) continue;
    visited.add(visit);
    const behind = await filesOf(link, rest, DEPTH_BEHIND_LINK);
    if (behind.some((path) => !known.has(realPath(path)) && readReport(path).root === "known")) hiding.add(top);
    else for (const next of await linksOn(link, rest, DEPTH_BEHIND_LINK)) waiting.push({ ...next, top });
  }
  return [...hiding].sort(compareText);
}

/** The links to folders that a leading part of the pattern matches, each with what is left to match behind it. */
async function linksOn(cwd: string, pattern: string, deep?: number): Promise<{ link: string; rest: string }[]> {
  const parts = (statOf(resolve(cwd, pattern))?.isDirectory() ? `${pattern}/**` : pattern).split("/");
  const found: { link: string; rest: string }[] = [];
  for (const [at, part] of parts.entries()) {
    const [lead, rest] = [parts.slice(0, at + 1), parts.slice(part === "**" ? at : at + 1)].map((it) => it.join("/"));
    if (!lead || !rest) continue;
    for (const link of await entriesOf(cwd, lead, deep, false)) {
      if (lstatSync(link, { throwIfNoEntry: false })?.isSymbolicLink() && statOf(link)?.isDirectory())
        found.push({ link, rest });
    }
  }
  return found;
}

function realPath(path: string): string {
  return statOf(path) ? realpathSync.native(path) : path;
}
