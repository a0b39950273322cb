import { join } from "node:path";
import { classPaths, framePath, isPlatformClass, javaFrames } from "../../languages/jvm.js";
import type { Location, Module } from "../../model/report.js";
import { walkFiles } from "../../system/files.js";
import { readSource } from "../../system/read-text.js";
import { memoize } from "../../text/memoize.js";
import { groupBy } from "../../text/order.js";
import { baseName, moduleOfPath } from "../../text/paths.js";

/** Finds source files by name and package anywhere in the project, since source sets are defined by code. */
export interface Sources {
  /** `path` is relative to a source root, such as `shop/Cart.java`. */
  find(modulePath: string, path: string): string | undefined;
  classFile(modulePath: string, className: string): string | undefined;
  /** The first frame in the project's own source. */
  locate(modulePath: string, trace: string): Location | undefined;
  /** Where a method is declared, for a failure whose trace does not pass through it. */
  declaration(modulePath: string, className: string, method: string): Location | undefined;
  readSource(file: string): string;
}

/** Gives a function from a test task's name to the sources as that task sees them. */
export function createSources(projectRoot: string, modules: Module[]): (taskName: string) => Sources {
  const text = memoize((file: string) => readSource(join(projectRoot, file)));
  let byName: Map<string, string[]> | undefined;
  const named = (name: string): string[] => {
    byName ??= groupBy(
      walkFiles(projectRoot, (folder) => !/^\.|^node_modules$/.test(folder)),
      baseName,
    );
    return byName.get(name) ?? [];
  };
  return memoize((taskName: string) => sourcesOfTask(taskName, modules, named, text));
}

function sourcesOfTask(
  taskName: string,
  modules: Module[],
  named: (name: string) => string[],
  text: (file: string) => string,
): Sources {
  // `integrationTest` runs src/integrationTest, or else a set other than main and test. Android's `testDebugUnitTest`
  // runs src/test.
  const ownSet = new RegExp(`(?:^|/)src/${taskName.replace(/\W/g, ".")}/`);
  const likelySet = /^test(?:$|\w*UnitTest$)/.test(taskName) ? /(?:^|\/)src\/test\// : /(?:^|\/)src\/(?!test\/|main\/)/;
  const findIn = memoize((modulePath: string) =>
    memoize((path: string) => {
      // A file need not be in its package's folder, and Kotlin files seldom are.
      const packageName = path.split("/").slice(0, -1).join(".");
      const fits = named(baseName(path)).filter(
        (file) => `/${file}`.endsWith(`/${path}`) || /^package\s+([\w.]+)/m.exec(text(file))?.[1] === packageName,
      );
      const own = fits.filter((file) => moduleOfPath(modules, file)?.path === modulePath);
      return own.length > 0
        ? theOne(own, [/(?:^|\/)src\//, ownSet, likelySet])
        : theOne(fits, [/(?:^|\/)src\//, /(?:^|\/)src\/main\//]);
    }),
  );
  const classFile = (modulePath: string, className: string): string | undefined => {
    const found = classPaths(className).flatMap((path) => findIn(modulePath)(path) ?? []);
    return found.find((file) => moduleOfPath(modules, file)?.path === modulePath) ?? found[0];
  };
  return {
    find: (modulePath, path) => findIn(modulePath)(path),
    classFile,
    readSource: text,
    locate(modulePath, trace) {
      for (const frame of javaFrames(trace)) {
        const file = frame.line > 0 && !isPlatformClass(frame.className) && findIn(modulePath)(framePath(frame));
        if (file) return { file, line: frame.line };
      }
      return undefined;
    },
    declaration(modulePath, className, method) {
      const file = method && classFile(modulePath, className);
      if (!file) return undefined;
      const heads = [`void ${method}(`, `fun ${method}(`, `fun \`${method}\`(`, `"${method}"(`];
      const lines = text(file)
        .split("\n")
        .flatMap((line, at) => (heads.some((head) => line.includes(head)) ? [at + 1] : []));
      return lines.length === 1 ? { file, line: lines[0] as number } : undefined;
    },
  };
}

/** Narrows the files by each preference in turn. A tie gives none, which is better than a guess. */
function theOne(files: string[], preferences: RegExp[]): string | undefined {
  const left = preferences.reduce(
    (all, it) => (all.some((file) => it.test(file)) ? all.filter((file) => it.test(file)) : all),
    files,
  );
  return left.length === 1 ? left[0] : undefined;
}
