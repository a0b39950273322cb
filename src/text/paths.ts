import { posix } from "node:path";
import type { Module } from "../model/report.js";

const LONGEST_PATH = 4096;

export function slashes(path: string): string {
  return path.replaceAll("\\", "/");
}

/** A path that a file gave us, with `/`. No real one is this long, and Node takes quadratic time to normalize one. */
export function givenPath(path: string): string {
  return slashes(path.slice(-LONGEST_PATH));
}

export function baseName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
}

/** Absolute on any system, since a report may come from another one. */
export function isAbsoluteAnywhere(path: string): boolean {
  return /^(?:[\\/]|[A-Za-z]:[\\/])/.test(path);
}

/** The deepest module that holds a path of the project. */
export function moduleOfPath<T extends Pick<Module, "path">>(modules: T[], path: string): T | undefined {
  let deepest: T | undefined;
  for (const module of modules) {
    if (module.path === ".") deepest ??= module;
    else if (path.startsWith(`${module.path}/`) && module.path.length >= (deepest?.path.length ?? 0)) deepest = module;
  }
  return deepest;
}

/** The module that a user names by path or artifactId. A path wins, since it is unique. */
export function findModule<T extends Module>(modules: T[], wanted: string): T | undefined {
  const path = posix.normalize(slashes(wanted)).replace(/(.)\/$/, "$1");
  return (
    modules.find((module) => module.path === path) ?? modules.find(({ name }) => name === wanted.replace(/^:/, ""))
  );
}
