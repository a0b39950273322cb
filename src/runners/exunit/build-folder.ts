// Where Mix builds, and what a scratch copy of the project needs from there.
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

/**
 * `deps` is copied because Mix writes into it. The apps' products are removed because Mix takes a source with the same
 * time and size as unchanged:
 * https://github.com/elixir-lang/elixir/blob/v1.19.0/lib/mix/lib/mix/compilers/elixir.ex#L439
 */
export function copyNeeds(project: MixProject, copyRoot: string): CopyNeeds {
  const folder = project.modules[0].path;
  const top = posix.join(folder, topOf(join(project.root, folder)));
  const own = buildFolder(join(project.root, folder));
  const usual = isAbsolute(own) ? own : posix.join(folder, own);
  // A build folder outside the project must not be touched, so the copy gets its own.
  const build = isAbsolute(usual) ? "_build/copy" : usual;
  const apps = [...project.modules.map(({ name }) => name), ...pathDependencies(project).keys()];
  return {
    copied: [posix.join(top, "deps"), build],
    products: apps.map((name) => posix.join(build, "lib", name)),
    env: build === usual ? undefined : { MIX_BUILD_PATH: join(copyRoot, build) },
  };
}
