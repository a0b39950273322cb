import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import type { Module } from "../model/report.js";
import { WhyfailError } from "../system/errors.js";
import { statOf } from "../system/files.js";
import { findModule } from "../text/paths.js";

const MODULES_LISTED = 15;

/** The real path, since that is what build tools print and what names the project's cache. */
export function projectRootOf(project = "."): string {
  const stats = statOf(project);
  if (stats?.isDirectory()) return realpathSync.native(project);
  const hint = stats ? "Give --project the project's folder, not a file in it." : "Check the path given to --project.";
  throw new WhyfailError(`there is no folder ${resolve(project)}`, hint);
}

export function requireModule(modules: Module[], wanted: string): Module {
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
    `Give a module's path or artifactId: ${listed.slice(0, MODULES_LISTED).join(", ")}${more}`,
  );
}
