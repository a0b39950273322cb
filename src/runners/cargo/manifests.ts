// What the Cargo.toml files say of a project's packages.

import { dirname, join } from "node:path";
import { parse } from "smol-toml";
import { foldersUp, folderWith, readOrEmpty, walkFiles } from "../../system/files.js";
import { baseName } from "../../text/paths.js";

interface Target {
  name?: string;
  harness?: boolean;
}

export interface Manifest extends Partial<Record<"bin" | "test" | "example" | "bench", Target[]>> {
  package?: { name?: string };
  workspace?: object;
  lib?: Target;
}

function manifestText(folder: string): string {
  return readOrEmpty(join(folder, "Cargo.toml"));
}

export function mentionsFeatures(folder: string): boolean {
  return /\bfeatures\b/.test(manifestText(folder));
}

/** A manifest that does not parse counts as empty. */
export function manifestIn(folder: string): Manifest {
  try {
    return parse(manifestText(folder));
  } catch {
    return {};
  }
}

/** Does not use the parser, so that an error in a broken manifest still gets its package. */
export function packageNameIn(folder: string): string | undefined {
  const table = manifestText(folder)
    .split(/^\s*\[\s*package\s*\]/m)[1]
    ?.split(/^\s*\[/m)[0];
  return /^\s*name\s*=\s*["']([^"']+)/m.exec(table ?? "")?.[1];
}

/** Whether libtest runs the target, rather than a `main` of its own. */
export function usesLibtest(folder: string, kind: "lib" | "bin" | "test" | "example" | "bench", name: string): boolean {
  const manifest = manifestIn(folder);
  const target = kind === "lib" ? manifest.lib : [manifest[kind] ?? []].flat().find((it) => it.name === name);
  return target?.harness !== false;
}

/** The folders of all packages, for output that names none. */
export function packageFoldersIn(projectRoot: string): string[] {
  const files = [...walkFiles(projectRoot, (name) => !/^(?:\..*|target|vendor|node_modules)$/.test(name))];
  return files.flatMap((file) => (baseName(file) === "Cargo.toml" ? join(projectRoot, dirname(file)) : []));
}

export function packageFolderOf(path: string): string | undefined {
  return folderWith("Cargo.toml", path);
}

/** The compiler's paths, and those in panics, start here. */
export function workspaceRootOf(start: string): string {
  return foldersUp(start).find((folder) => manifestIn(folder).workspace) ?? packageFolderOf(start) ?? start;
}
