// What it takes for Maven to build from scratch: no cached results, and no old build folders.

import { join } from "node:path";
import type { CopyNeeds } from "../../model/runner.js";
import { isFile, projectPath } from "../../system/files.js";
import { readSource } from "../../system/read-text.js";
import { unique } from "../../text/order.js";
import { buildFolders } from "./project/folders.js";
import type { Reactor } from "./project/reactor.js";

/** Maven itself caches no results, but these extensions do. */
const CACHES: [extension: string, turnOff: string[]][] = [
  ["maven-build-cache-extension", ["maven.build.cache.enabled"]],
  ["develocity-maven-extension", ["develocity.cache.local.enabled", "develocity.cache.remote.enabled"]],
  ["gradle-enterprise-maven-extension", ["gradle.cache.local.enabled", "gradle.cache.remote.enabled"]],
];

export function flagsAgainstCaches({ root }: Reactor): string[] {
  const declared = [join(root.settings.topFolder, ".mvn/extensions.xml"), root.poms[0].path].map(readSource).join();
  return CACHES.flatMap(([extension, names]) =>
    declared.includes(extension) ? names.map((it) => `-D${it}=false`) : [],
  );
}

/** Maven keeps the classes and resources of deleted sources, so each revision starts without build folders. */
export function copyNeeds({ projectRoot, modules }: Reactor): CopyNeeds {
  const sources = new Set(modules.map(({ path }) => path));
  const products = unique(modules.flatMap(buildFolders))
    .map((folder) => projectPath(projectRoot, folder))
    .filter((path) => !path.startsWith("..") && path !== "." && !sources.has(path));
  // Git often ignores the wrapper's jar. Copying it saves a download.
  return { products, copied: [".mvn/wrapper/maven-wrapper.jar"].filter((path) => isFile(join(projectRoot, path))) };
}
