// Where the files and tests that cargo names lie on disk.

import { dirname, join, resolve } from "node:path";
import type { Position } from "../../languages/printed-error.js";
import type { Location, Module } from "../../model/report.js";
import { createLocator } from "../../readers/locate/locator.js";
import { isFile, projectPath, readOrEmpty, walkFiles } from "../../system/files.js";
import { memoize, memoizeLast } from "../../text/memoize.js";
import { groupBy } from "../../text/order.js";
import { slashes } from "../../text/paths.js";
import type { Suite } from "./artifacts.js";
import { parseDoctest } from "./doctests.js";
import { packageFolderOf, packageNameIn, workspaceRootOf } from "./manifests.js";

export interface Places {
  projectRoot: string;
  /** The first of these that is in the project. `folder` is the package's, or else where cargo works. */
  locate(positions: Position[], folder?: string): Location | undefined;
  /** Where a test is declared, unless a macro generates it or its name is ambiguous. */
  declarationOf(suite: Suite, testName: string): Location | undefined;
  /** Whether an expression could start at this line and column. */
  isCode(location: Location): boolean;
  moduleAt(path: string): Module;
}

/** Files that a build script wrote. */
const GENERATED = /[\\/]build[\\/][\w-]+[\\/]out[\\/]/;

export function placesIn(projectRoot: string): Places {
  const locator = createLocator(projectRoot);
  const rootOf = memoize(workspaceRootOf);
  const isThere = memoize(isFile);
  const locate: Places["locate"] = (positions, folder = projectRoot) => {
    const resolved = positions.map((it) => {
      // A backtrace's `./` paths are relative to the package, and other paths to the workspace.
      const starts = /^\.[\\/]/.test(it.path) ? [folder] : [rootOf(folder), folder];
      return { ...it, path: starts.map((start) => resolve(start, slashes(it.path))).find(isThere) ?? it.path };
    });
    return locator.locate(resolved.filter(({ path }) => !GENERATED.test(path)));
  };
  const functionsBelow = memoize((folder: string) => {
    const files = [...walkFiles(folder, (name) => name !== "target" && !name.startsWith("."))];
    const found = files.filter((it) => it.endsWith(".rs")).flatMap((it) => functionsIn(join(folder, it)));
    return groupBy(found, ({ name }) => name);
  });
  const linesOfLast = memoizeLast(linesOf);
  return {
    projectRoot,
    locate,
    declarationOf({ source, folder }, testName) {
      const doctest = parseDoctest(testName);
      if (doctest || !source) return doctest && locate([{ path: doctest.file, line: doctest.line }], folder);
      const modules = testName.split("::");
      const named = functionsBelow(dirname(source)).get(modules.pop() as string) ?? [];
      const scored = named.map((it) => {
        const parts = projectPath(dirname(source), it.path)
          .replace(/(?:\/mod)?\.rs$/, "")
          .split("/");
        const isOnPath = parts.every((part, at) => part === modules[at]);
        return { ...it, depth: isOnPath ? parts.length : it.path === source ? 0 : -1 };
      });
      const [best, next] = scored.sort((a, b) => b.depth - a.depth);
      return best && best.depth !== next?.depth ? locate([best]) : undefined;
    },
    isCode({ file, line, column = 1 }) {
      const text = linesOfLast(join(projectRoot, file))[line - 1] ?? "";
      // A function's body is indented, and a doctest's code is not.
      return (
        column > 1 && !/^\s*(?:\/\/|\*)/.test(text) && /^\W\S/.test(text.slice(column - 2)) && file.endsWith(".rs")
      );
    },
    moduleAt: memoize((path) => {
      const folder = packageFolderOf(path) ?? projectRoot;
      return { name: packageNameIn(folder) ?? "workspace", path: projectPath(projectRoot, folder) };
    }),
  };
}

/** The functions that have an attribute with `test` in its name. */
function functionsIn(path: string): { name: string; path: string; line: number }[] {
  let isTest = false;
  return linesOf(path).flatMap((text, at) => {
    isTest ||= /#\[(?!cfg\b)[^\]]{0,200}test/.test(text);
    const name = isTest ? /\bfn ((?:r#)?\w+)/.exec(text)?.[1] : undefined;
    if (name) isTest = false;
    return name ? { name, path, line: at + 1 } : [];
  });
}

function linesOf(path: string): string[] {
  return readOrEmpty(path, Number.POSITIVE_INFINITY).split("\n");
}
