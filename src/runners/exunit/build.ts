import { basename, isAbsolute, join, posix, resolve } from "node:path";
import type { CopyNeeds } from "../../model/runner.js";
import { isFile } from "../../system/files.js";
import { type MixProject, pathDependencies } from "./project.js";

/** Where `_build` and `deps` are: an umbrella's app uses the umbrella's. */
function topOf(root: string): string {
  return isFile(join(root, "../../mix.exs")) && basename(resolve(root, "..")) === "apps" ? "../.." : ".";
}

/** Relative to the project, unless a variable makes it absolute. */
export function buildFolder(root: string): string {
  const { MIX_BUILD_PATH, MIX_BUILD_ROOT, MIX_ENV } = process.env;
  return MIX_BUILD_PATH || posix.join(MIX_BUILD_ROOT || posix.join(topOf(root), "_build"), MIX_ENV || "test");
}

/** Mix writes into `deps`, and takes a source of the same time and size for unchanged. */
export function copyNeeds(project: MixProject, copyRoot: string): CopyNeeds {
  const folder = project.modules[0].path;
  const top = posix.join(folder, topOf(join(project.root, folder)));
  const own = buildFolder(join(project.root, folder));
  const usual = isAbsolute(own) ? own : posix.join(folder, own);
  // A build folder that lies elsewhere is the user's alone.
  const build = isAbsolute(usual) ? "_build/copy" : usual;
  const apps = [...project.modules.map(({ name }) => name), ...pathDependencies(project).keys()];
  return {
    copied: [posix.join(top, "deps"), build],
    products: apps.map((name) => posix.join(build, "lib", name)),
    env: build === usual ? undefined : { MIX_BUILD_PATH: join(copyRoot, build) },
  };
}
