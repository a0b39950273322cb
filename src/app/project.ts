import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import type { Module } from "../model/report.js";
import { WhyfailError } from "../system/errors.js";
import { statOf } from "../system/files.js";
import { findModule } from "../text/paths.js";

const MODULES_LISTED = 15;

/** Resolves links, since build tools print the real path and the project's cache is named by it. */
export function projectRootOf(project = "."): string {
  const stats = statOf(project);
  if (stats?.isDirectory()) return realpathSync.native(project);
  const hint = stats ? "Give --project the project's folder, not a file in it." : "Check the path given to --project.";
  throw new WhyfailError(`there is no folder ${resolve(project)}`, hint);
}

/** Gives nothing for a runner that knows its modules only after a run. */
export function requireModule(modules: Module[] | undefined, wanted: string): Module | undefined {
  // An unset variable gives an empty name, which would match the root and hide every other module's failures.
  if (wanted.trim() === "") throw new WhyfailError("the module's name is empty", "Name a module, or leave it out.");
  if (!modules) return undefined;
  const module = findModule(modules, wanted);
  if (module) return module;
  const needle = wanted.toLowerCase();
  const alike = modules.filter(({ name, path }) => `${name} ${path}`.toLowerCase().includes(needle));
  const listed = (alike.length > 0 ? alike : modules).map(({ name, path }) =>
    name === path ? path : `${path} (${name})`,
  );
  const more = listed.length > MODULES_LISTED ? ", …" : "";
  throw new WhyfailError(
    `there is no module ${wanted}`,
    `Give a module's path or name: ${listed.slice(0, MODULES_LISTED).join(", ")}${more}`,
  );
}
