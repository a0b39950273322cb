// Finds a build's subprojects without running Gradle.

import { basename, join, posix, resolve } from "node:path";
import type { Module } from "../../model/report.js";
import { isFile, listFolder, projectPath, statOf } from "../../system/files.js";
import { readSource } from "../../system/read-text.js";
import { baseName } from "../../text/paths.js";

export interface GradleModule extends Module {
  /** Such as `:libs:core`, and empty for the root. Missing where only running the settings script would tell. */
  project?: string;
}

const SCRIPTS = ["build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"];
const COMMENT = /\/\*[\s\S]{0,5000}?\*\/|^[ \t]*\/\/.*/gm;
const INCLUDE = /\binclude\b[\s(]*((?:["'][^"'\n]+["'][\s,]*)+)/g;
const MOVED = /project\(\s*["']([^"'\n]+)["']\s*\)\.projectDir\s*=[^"'\n]*["'](?:\$\{?\w+\}?\/)?([^"'$\n]+)["']/g;
const HOLDS_NO_MODULE = /^(?:\..*|src|build|out|target|gradle|node_modules)$/;
const DEEPEST_MODULE = 5;

export function isGradleProject(folder: string): boolean {
  return scriptIn(folder) !== undefined;
}

function scriptIn(folder: string, names = SCRIPTS): string | undefined {
  return names.find((name) => isFile(join(folder, name)));
}

/** Some builds name each script after its folder. */
function scriptOfModule(folder: string): string | undefined {
  return scriptIn(folder, [...SCRIPTS, `${basename(folder)}.gradle`, `${basename(folder)}.gradle.kts`]);
}

/**
 * The subprojects, root first: those that the settings script includes by a literal name, and every other folder with a
 * build script.
 */
export function readLayout(projectRoot: string, folder = "."): [GradleModule, ...GradleModule[]] {
  const top = resolve(projectRoot, folder);
  const settingsFile = scriptIn(top, SCRIPTS.slice(2));
  const settings = settingsFile ? readSource(join(top, settingsFile)).replace(COMMENT, "") : "";
  const moduleAt = (path: string, name: string, project?: string): GradleModule => ({
    ...moduleIn(projectRoot, join(top, path), name),
    project,
  });
  const moved = new Map([...settings.matchAll(MOVED)].map(([, project = "", path = ""]) => [absolute(project), path]));
  const included = [...settings.matchAll(INCLUDE)]
    .flatMap(([, list = ""]) => list.match(/(?<=["'])[^"'\s,$]+(?=["'])/g) ?? [])
    .map(absolute)
    .map((project) => ({ project, path: moved.get(project) ?? project.slice(1).replaceAll(":", "/") }))
    .filter(({ path }) => statOf(join(top, path))?.isDirectory())
    .map(({ project, path }) => moduleAt(path, project.slice(project.lastIndexOf(":") + 1), project));
  const others = [...foldersWithScripts(top, "", 1)].map((path) => moduleAt(path, baseName(path)));
  const rootName = /\brootProject\.name\s*=\s*["']([^"'$\n]+)["']/.exec(settings)?.[1] ?? (basename(top) || "root");
  // Without a settings script, the folder may be a subproject of a build further up.
  const root = moduleAt(".", rootName, settingsFile ? "" : undefined);
  const byPath = new Map([...others, ...included].map((module) => [module.path, module]));
  byPath.delete(root.path);
  return [root, ...byPath.values()];
}

export function moduleIn(projectRoot: string, folder: string, name: string): Module {
  const [path, script] = [projectPath(projectRoot, folder), scriptOfModule(folder)];
  return { name, path, buildFile: script && posix.join(path, script) };
}

/** The module of a task that a log names. */
export function moduleOfTask(modules: [GradleModule, ...GradleModule[]], task: string): GradleModule {
  const project = task.slice(0, Math.max(0, task.lastIndexOf(":")));
  if (project === "") return modules[0];
  const name = project.slice(project.lastIndexOf(":") + 1);
  const path = project.slice(1).replaceAll(":", "/");
  const [named, another] = modules.filter((it) => it.project === undefined && it.name === name);
  const found = modules.find((it) => it.project === project) ?? modules.find((it) => it.path === path);
  return found ?? (another ? undefined : named) ?? { name, path, project };
}

/** Where a module's dependencies and plugins are declared: its script, the root's, and the version catalog. */
export function scriptsOf(modules: Module[], modulePath: string): string[] {
  const scripts = [modules.find(({ path }) => path === modulePath)?.buildFile, modules[0]?.buildFile];
  return [...scripts, "gradle/libs.versions.toml"].filter((it) => it !== undefined);
}

function absolute(project: string): string {
  return project.startsWith(":") ? project : `:${project}`;
}

function* foldersWithScripts(top: string, below: string, depth: number): Generator<string> {
  for (const entry of listFolder(join(top, below))) {
    if (!entry.isDirectory() || HOLDS_NO_MODULE.test(entry.name)) continue;
    const path = below + entry.name;
    // A folder with a settings script is a separate build, such as a sample or build logic.
    if (entry.name === "buildSrc" || scriptIn(join(top, path), SCRIPTS.slice(2))) continue;
    if (scriptOfModule(join(top, path))) yield path;
    if (depth < DEEPEST_MODULE) yield* foldersWithScripts(top, `${path}/`, depth + 1);
  }
}
