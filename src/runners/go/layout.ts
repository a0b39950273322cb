// Where the packages and files that go names lie on disk.

import { dirname, join, posix, resolve } from "node:path";
import type { Position } from "../../languages/printed-error.js";
import type { Location, Module } from "../../model/report.js";
import { folderWith, isFile, listFolder, projectPath, readOrEmpty, statOf, walkFiles } from "../../system/files.js";
import { memoize } from "../../text/memoize.js";
import { baseName } from "../../text/paths.js";
import { topLevelOf } from "./package-run.js";

export interface ModuleRoot {
  name: string;
  folder: string;
}

export interface Layout {
  projectRoot: string;
  workFolder: string;
  /** Absolute. None for a package that is not on this disk. */
  folderOf(importPath: string): string | undefined;
  /** A package that is not on this disk gets its import path as its path. */
  moduleOf(importPath: string): Module;
  /** gotestsum names a package by its folder in the module that it runs in. */
  importPathOf(shortName: string): string;
  /** Makes absolute what it can. A relative path starts at one of the folders. */
  resolve(positions: Position[], ...folders: (string | undefined)[]): Position[];
  /** The lines of each Go file in a package, by absolute path. */
  sourcesOf(importPath: string): Map<string, string[]>;
  /** Where a test function starts. */
  declarationOf(importPath: string, testName: string): Location | undefined;
}

export function layoutOf(projectRoot: string, workFolder: string, packageWords: string[] = []): Layout {
  const near = moduleRoots(workFolder);
  let all: ModuleRoot[] | undefined;
  // A script may have changed to any folder, so every module of the project is a candidate.
  const everyRoot = (): ModuleRoot[] => {
    all ??= [...walkFiles(projectRoot, (name) => !/^(?:[._].*|vendor|testdata|node_modules|target)$/.test(name))]
      .filter((file) => baseName(file) === "go.mod")
      .flatMap((file) => rootAt(join(projectRoot, dirname(file))));
    return all;
  };
  const folderOf = memoize((importPath: string) => {
    if (importPath === "command-line-arguments") return resolve(workFolder, dirname(packageWords[0] ?? "."));
    const nearest = folderIn(near, importPath);
    return nearest && statOf(nearest) ? nearest : (folderIn(everyRoot(), importPath) ?? nearest);
  });
  const sourcesOf = memoize((importPath: string) => {
    const folder = folderOf(importPath);
    return new Map((folder ? goFilesIn(folder) : []).map((file) => [file, textOfFile(file).split("\n")]));
  });
  const declarations = memoize((importPath: string) => {
    const found = new Map<string, Location>();
    for (const [file, lines] of sourcesOf(importPath)) {
      for (const [at, text] of file.endsWith("_test.go") ? lines.entries() : []) {
        const name = /^func (\S+?)\(/.exec(text)?.[1];
        if (name && !found.has(name)) found.set(name, { file: projectPath(projectRoot, file), line: at + 1 });
      }
    }
    return found;
  });
  const isThere = memoize(isFile);
  return {
    projectRoot,
    workFolder,
    folderOf,
    sourcesOf,
    moduleOf: memoize((importPath) => {
      const folder = folderOf(importPath);
      return { name: importPath, path: folder ? projectPath(projectRoot, folder) : importPath || "." };
    }),
    importPathOf(shortName) {
      const has = ({ folder }: ModuleRoot): boolean => goFilesIn(join(folder, shortName)).length > 0;
      const root = near.find(has) ?? everyRoot().find(has);
      return root ? posix.join(root.name, shortName) : shortName;
    },
    resolve: (positions, ...folders) =>
      positions.map((position) => {
        const { path } = position;
        // With -trimpath, a file's folder is printed as its package's import path.
        const trimmed = /^\w[\w-]*\.\w.*\//.test(path) ? folderOf(posix.dirname(path)) : undefined;
        const files = [
          ...folders.flatMap((it) => (it ? resolve(it, path) : [])),
          trimmed && join(trimmed, baseName(path)),
        ];
        return { ...position, path: files.find((it) => it && isThere(it)) ?? path };
      }),
    declarationOf: (importPath, testName) => declarations(importPath).get(topLevelOf(testName)),
  };
}

export function folderIn(roots: ModuleRoot[], importPath: string): string | undefined {
  const holders = roots.filter(({ name }) => `${importPath}/`.startsWith(`${name}/`));
  const [root] = holders.sort((a, b) => b.name.length - a.name.length);
  return root && join(root.folder, importPath.slice(root.name.length));
}

/** The module that holds the folder, those of its workspace, and those that it replaces with a folder. */
export function moduleRoots(start: string): ModuleRoot[] {
  const folders = ["go.mod", "go.work"].flatMap((name) => {
    const home = folderWith(name, start);
    return home ? [home, ...foldersNamedIn(join(home, name)).map((it) => resolve(home, it))] : [];
  });
  return folders.flatMap(rootAt);
}

function rootAt(folder: string): ModuleRoot[] {
  const name = /^\s*module[\s(]+"?([^\s"]+)/m.exec(textOfFile(join(folder, "go.mod")))?.[1];
  return name ? [{ name, folder }] : [];
}

/** The folders after `use` and `=>`. */
export function foldersNamedIn(path: string): string[] {
  const lines = textOfFile(path).split("\n");
  return lines.flatMap((line) => /(?:^\s*(?:use\s+)?|=>\s*)"?(\.[^\s"]*|\/[^\s"/][^\s"]*)/.exec(line)?.[1] ?? []);
}

export function goFilesIn(folder: string): string[] {
  return listFolder(folder).flatMap(({ name }) => (name.endsWith(".go") ? join(folder, name) : []));
}

/** Generated Go files can be very large, and must still be read. */
export function textOfFile(path: string): string {
  return readOrEmpty(path, Number.POSITIVE_INFINITY);
}
