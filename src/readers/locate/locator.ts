// Finds the project's source file for a path that a tool printed.

import { join, resolve, sep } from "node:path";
import type { Position } from "../../languages/printed-error.js";
import type { Location } from "../../model/report.js";
import { isFile, projectPath } from "../../system/files.js";
import { memoize } from "../../text/memoize.js";
import { isAbsoluteAnywhere, slashes } from "../../text/paths.js";
import { anyOf } from "../../text/patterns.js";
import { normalPath } from "./foreign-path.js";
import { createSourceIndex } from "./source-index.js";

const LIBRARY = anyOf([
  /(?:^|\/)(?:node_modules|(?:site|dist)-packages|vendor|gems)\//, // node_modules/chai/index.js
  /\/lib(?:64)?\/(?:python|pypy)[\d.]*t?\//, // /usr/lib/python3.11/json/decoder.py
  /\.cargo\/(?:registry|git)\/|^\/rustc\//, // /rustc/59807616e/library/core/src/panicking.rs
  /\/pkg\/mod\/|\/go\/src\/(?:runtime|testing|reflect)\//, // /usr/local/go/src/testing/testing.go
  /^node:|^internal\/.*\.js$|^</, // node:internal/process/task_queues, <frozen importlib._bootstrap>
]);
/** The folders in which a Python project keeps the sources of the packages that it installs. */
const SOURCE_FOLDERS = [".", "src", "lib", "python"];

/** `cwd` is the folder that the tool ran in, relative to the project. */
export interface Locator {
  /** The project's file for a path, which may be from another machine or from an installed copy of the project. */
  file(path: string, cwd?: string): string | undefined;
  /** The first of these places that is in the project. */
  locate(positions: Position[] | undefined, cwd?: string): Location | undefined;
  /** Makes the paths in a text relative to the project, so that it is the same in every checkout. */
  shorten(text: string): string;
}

export function isLibraryFile(path: string): boolean {
  return LIBRARY.test(slashes(path));
}

export function createLocator(projectRoot: string): Locator {
  const search = createSourceIndex(projectRoot);
  const prefix = join(projectRoot, sep);

  function find(given: string, cwd: string): string | undefined {
    const path = normalPath(given);
    const absolute = resolve(projectRoot, cwd, path);
    const own = projectPath(projectRoot, absolute);
    const isInside = !own.startsWith("../") && !isAbsoluteAnywhere(own);
    if (isLibraryFile(isInside ? own : path)) return sourceOfInstalled(path, cwd);
    if (isFile(absolute)) return isInside ? own : undefined;
    return search(path, [cwd]);
  }

  function sourceOfInstalled(path: string, cwd: string): string | undefined {
    const installed = /.*-packages\/(.+)/.exec(path)?.[1];
    const candidates = installed ? SOURCE_FOLDERS.map((folder) => resolve(projectRoot, cwd, folder, installed)) : [];
    const source = candidates.find((it) => it.startsWith(prefix) && isFile(it));
    return source && projectPath(projectRoot, source);
  }

  const finderIn = memoize((cwd: string) => memoize((path: string) => find(path, cwd)));
  const file = (path: string, cwd = "."): string | undefined => finderIn(cwd)(path);
  return {
    file,
    locate(positions = [], cwd) {
      for (const { path, line, column } of positions) {
        const found = line > 0 && file(path, cwd);
        if (found) return { file: found, line, column: column || undefined };
      }
      return undefined;
    },
    shorten: (text) => (prefix === sep ? text : text.replaceAll(`file://${prefix}`, "").replaceAll(prefix, "")),
  };
}
