// What the Cargo.toml files say of a project's packages.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parse } from "smol-toml";
import { isFile, walkFiles } from "../../system/files.js";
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
  const path = join(folder, "Cargo.toml");
  return isFile(path) ? readFileSync(path, "utf8").replace(/^\ufeff/, "") : "";
}

export function speaksOfFeatures(folder: string): boolean {
  return /\bfeatures\b/.test(manifestText(folder));
}

/** One that cargo would refuse says nothing. */
export function manifestIn(folder: string): Manifest {
  try {
    return parse(manifestText(folder));
  } catch {
    return {};
  }
}

/** A finding of a broken manifest belongs to its package too, so this does without the parser. */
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

function upwardsFrom(folder: string): string[] {
  return folder === dirname(folder) ? [folder] : [folder, ...upwardsFrom(dirname(folder))];
}

export function packageFolderOf(path: string): string | undefined {
  return upwardsFrom(path).find((folder) => isFile(join(folder, "Cargo.toml")));
}

/** The compiler's paths, and those in panics, start here. */
export function workspaceRootOf(start: string): string {
  return upwardsFrom(start).find((folder) => manifestIn(folder).workspace) ?? packageFolderOf(start) ?? start;
}
