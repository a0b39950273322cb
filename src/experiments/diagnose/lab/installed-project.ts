// After `pip install .` the tests import the project from its environment, and so would run today's code in every revision.
import { readFileSync, rmSync, symlinkSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isFile, listFolder } from "../../../system/files.js";
import { groupBy } from "../../../text/order.js";
import type { Mirror } from "./mirror.js";

export interface InstalledPackage {
  /** In the user's environment. */
  installed: string;
  /** Its folder or file in the repository. */
  source: string;
}

/** The top-level packages and modules of the repository, of which an environment has a copy. */
export function findInstalledProject(root: string, files: string[], virtualEnvs: string[]): InstalledPackage[] {
  const all = new Set(files);
  const isPackage = (folder: string): boolean => all.has(`${folder}/__init__.py`);
  const topOf = (path: string): string => (isPackage(dirname(path)) ? topOf(dirname(path)) : path);
  const tops = groupBy(
    files.filter((it) => it.endsWith(".py")),
    topOf,
  );
  return virtualEnvs.flatMap(sitePackagesOf).flatMap((site) => {
    const names = new Set(listFolder(site).map(({ name }) => name));
    return [...tops].flatMap(([source, own]) => {
      const installed = join(site, basename(source));
      const isCopy = (path: string): boolean => {
        const copy = installed + path.slice(source.length);
        return isFile(copy) && isFile(join(root, path)) && readFileSync(copy).equals(readFileSync(join(root, path)));
      };
      return names.has(basename(source)) && 2 * own.filter(isCopy).length >= own.length ? [{ installed, source }] : [];
    });
  });
}

function sitePackagesOf(virtualEnv: string): string[] {
  const versions = listFolder(join(virtualEnv, "lib")).map(({ name }) => join(virtualEnv, "lib", name));
  return [...versions, join(virtualEnv, "Lib")].map((it) => join(it, "site-packages"));
}

/** Makes the copied environment import the revision's own sources. */
export function useCopysSources(packages: InstalledPackage[], root: string, mirror: Mirror): void {
  for (const { installed, source } of packages) {
    rmSync(mirror.pathOf(installed), { recursive: true, force: true });
    symlinkSync(mirror.pathOf(join(root, source)), mirror.pathOf(installed), "junction");
  }
}
