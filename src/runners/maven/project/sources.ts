import { join } from "node:path";
import { classPaths, framePath, isPlatformClass, type JavaFrame, javaFrames } from "../../../languages/jvm.js";
import type { Location } from "../../../model/report.js";
import { pathEndings } from "../../../readers/locate/foreign-path.js";
import { listFolder, projectPath } from "../../../system/files.js";
import { memoize } from "../../../text/memoize.js";
import { groupBy, unique } from "../../../text/order.js";
import { mainSourceFolders, testSourceFolders } from "./folders.js";
import type { MavenModule } from "./module.js";
import type { Reactor } from "./reactor.js";

/** Finds a module's source files by package path, from folder listings that are each read once. */
export interface Sources {
  /** `path` is relative to a source root, such as `shop/api/Cart.java`. */
  find(module: MavenModule, path: string): string | undefined;
  testClassFile(module: MavenModule, className: string): string | undefined;
  /** Also looks in the modules that this one depends on. */
  classFile(module: MavenModule, className: string): string | undefined;
  withTestClass(className: string): MavenModule[];
  /** The first frame in the project's own source. */
  locate(module: MavenModule, trace: string): Location | undefined;
  /** The frames of a trace that lie in the module's tests, innermost first. */
  testFrames(module: MavenModule, trace: string): JavaFrame[];
}

export function createSources(reactor: Reactor): Sources {
  const namesIn = memoize((folder: string) => new Set(listFolder(folder).map(({ name }) => name)));
  const holds = (folder: string, path: string): boolean => {
    let at = folder;
    return path.split("/").every((name) => {
      const found = namesIn(at).has(name);
      at = `${at}/${name}`;
      return found;
    });
  };
  const finder = (foldersOf: (module: MavenModule) => string[]) =>
    memoize((module: MavenModule) => {
      const isThere = (folder: string): boolean =>
        !folder.startsWith(`${module.folder}/`) || holds(module.folder, folder.slice(module.folder.length + 1));
      const folders = foldersOf(module).filter(isThere);
      return memoize((path: string) => {
        for (const folder of folders) {
          const found = placesOf(path).find((candidate) => holds(folder, candidate));
          if (found) return projectPath(reactor.projectRoot, join(folder, found));
        }
        return undefined;
      });
    });
  const inTests = finder(testSourceFolders);
  const inMain = finder(mainSourceFolders);
  const find = (module: MavenModule, path: string): string | undefined => inTests(module)(path) ?? inMain(module)(path);
  const mainHolders = holderIndex(reactor.modules, mainSourceFolders, namesIn);
  const testHolders = holderIndex(reactor.modules, testSourceFolders, namesIn);
  const elsewhere = (module: MavenModule, path: string): string | undefined => {
    // An upstream module's tests are on the class path only as a test-jar, so main sources come first.
    const [main, tests] = [mainHolders(path), testHolders(path)];
    if (main.length + tests.length === 0) return undefined;
    const upstream = main.length + tests.length > 1 ? reactor.upstreamOf(module) : [...main, ...tests];
    for (const search of [inMain, inTests]) {
      const found = upstream.find((other) => search(other)(path));
      if (found) return search(found)(path);
    }
    return main[0] && main.length === 1 ? inMain(main[0])(path) : undefined;
  };
  const reachable = memoize((module: MavenModule) =>
    memoize((path: string) => find(module, path) ?? elsewhere(module, path)),
  );
  const testFiles = memoize((module: MavenModule) =>
    memoize((className: string) => {
      const path = classPaths(className).find(inTests(module));
      return path && inTests(module)(path);
    }),
  );

  return {
    find,
    classFile: (module, className) => classPaths(className).map(reachable(module)).find(Boolean),
    testClassFile: (module, className) => testFiles(module)(className),
    withTestClass: (className) => unique(classPaths(className).flatMap(testHolders)),
    locate(module, trace) {
      for (const frame of javaFrames(trace)) {
        const file = frame.line > 0 && !isPlatformClass(frame.className) && reachable(module)(framePath(frame));
        if (file) return { file, line: frame.line };
      }
      return undefined;
    },
    testFrames: (module, trace) => [...javaFrames(trace)].filter((frame) => inTests(module)(framePath(frame))),
  };
}

/** Kotlin may leave out the leading folders of its package. */
function placesOf(path: string): string[] {
  return path.endsWith(".kt") ? pathEndings(path) : [path];
}

/** Finds the modules that hold a path. All source roots are walked as one tree, to avoid trying each module in turn. */
function holderIndex(
  modules: MavenModule[],
  foldersOf: (module: MavenModule) => string[],
  namesIn: (folder: string) => Set<string>,
): (path: string) => MavenModule[] {
  type Place = { module: MavenModule; folder: string };
  const roots = memoize((): Place[] =>
    modules.flatMap((module) => foldersOf(module).map((folder) => ({ module, folder }))),
  );
  const childrenOf = memoize((places: Place[]) =>
    groupBy(
      places.flatMap(({ module, folder }) =>
        [...namesIn(folder)].map((name) => ({ module, name, folder: `${folder}/${name}` })),
      ),
      ({ name }) => name,
    ),
  );
  const nowhere: Place[] = [];
  const placesAt = (path: string): Place[] =>
    path.split("/").reduce((places, name) => childrenOf(places).get(name) ?? nowhere, roots(undefined));
  return memoize((path) =>
    unique(
      placesOf(path)
        .flatMap(placesAt)
        .map(({ module }) => module),
    ),
  );
}
