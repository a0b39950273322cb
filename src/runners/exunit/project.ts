import { isAbsolute, join, posix, resolve } from "node:path";
import type { Module } from "../../model/report.js";
import { folderModule } from "../../readers/reports/empty-run.js";
import { isFile, listFolder, projectPath } from "../../system/files.js";
import { readText } from "../../system/read-text.js";

const PATH_DEPENDENCY = /\{\s*:(\w+),[^{}]{0,300}?\bpath: *(?:Path\.expand\()?"([^"]+)"/g;

export interface MixProject {
  root: string;
  /** The Mix project, which may lie in a subfolder, and then an umbrella's apps. */
  modules: [Module, ...Module[]];
  /** `test_coverage` names a file to export to. */
  exportsCoverage: boolean;
}

/** `mix.exs` is a program, so this reads only a few options that are nearly always literal. */
export function readMixProject(root: string, folder = "."): MixProject {
  const source = mixFileOf(join(root, folder));
  const appsPath = /^[^#\n]*\bapps_path: *"([^"]+)"/m.exec(source)?.[1];
  const apps = (appsPath ? listFolder(join(root, folder, appsPath)) : [])
    .map(({ name }) => ({ name, path: posix.join(folder, appsPath ?? "", name) }))
    .filter(({ path }) => isFile(join(root, path, "mix.exs")));
  const name = /(?:\bapp:|@app) +:(\w+)/.exec(source)?.[1];
  return {
    root,
    modules: [{ name: name ?? folderModule(join(root, folder)).name, path: folder }, ...apps],
    exportsCoverage: /^[^#\n]*\bexport: /m.test(source),
  };
}

function mixFileOf(folder: string): string {
  return isFile(join(folder, "mix.exs")) ? readText(join(folder, "mix.exs")) : "";
}

/** The folders of `path:` dependencies, direct or not, by name. */
export function pathDependencies({ root, modules }: MixProject): Map<string, string> {
  const found = new Map<string, string>();
  const folders = new Set(modules.map(({ path }) => path));
  for (const folder of folders) {
    for (const [, name = "", path = ""] of mixFileOf(join(root, folder)).matchAll(PATH_DEPENDENCY)) {
      if (found.has(name)) continue;
      found.set(name, projectPath(root, resolve(root, folder, path)));
      folders.add(found.get(name) as string);
    }
  }
  return found;
}

export function findInDependency(project: MixProject, name: string, path: string): string | undefined {
  const { root } = project;
  const file = projectPath(
    root,
    resolve(root, pathDependencies(project).get(name) ?? join(project.modules[0].path, "deps", name), path),
  );
  return !file.startsWith("../") && isFile(join(root, file)) ? file : undefined;
}

export function moduleOfFolder({ root, modules }: MixProject, folder: string): Module {
  const path = projectPath(root, folder || root);
  return modules.find((module) => module.path === path) ?? modules[0];
}

/** The project's file for a path that Elixir prints, which is relative to one of the apps. */
export function findSource(
  { root, modules }: MixProject,
  path: string,
  likely: Module | undefined,
): string | undefined {
  const candidates = isAbsolute(path)
    ? [projectPath(root, path)]
    : [likely ?? modules[0], ...modules].map((it) => posix.join(it.path, path));
  return candidates.find(
    (file) => !/^\.\.\/|(?:^|\/)(?<!(?:lib|test)\/)(?:deps|_build)\//.test(file) && isFile(join(root, file)),
  );
}
