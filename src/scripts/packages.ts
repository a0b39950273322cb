// What package.json and its neighbours say about a JavaScript package and its workspace.

import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { LOCKS } from "package-manager-detector/constants";
import { foldersUp, folderWith, isFile, readOrEmpty } from "../system/files.js";

export interface Package {
  folder: string;
  name?: string;
  scripts: Record<string, string>;
  dependencies: string[];
  workspaces: string[];
  manager?: string;
}

/** Most commands need neither a glob nor YAML, and each library takes long to load. */
const requireLate = createRequire(import.meta.filename);

/** None where package.json is missing or broken. The package manager will say what is wrong with it. */
export function readPackage(folder: string): Package | undefined {
  try {
    const json = JSON.parse(readOrEmpty(join(folder, "package.json")));
    const scripts = Object.entries(json.scripts ?? {}).filter(([, script]) => typeof script === "string");
    return {
      folder,
      name: typeof json.name === "string" ? json.name : undefined,
      scripts: Object.assign(Object.create(null), Object.fromEntries(scripts)),
      dependencies: Object.keys({ ...json.dependencies, ...json.devDependencies }),
      workspaces: [json.workspaces?.packages ?? json.workspaces ?? []].flat().map(String),
      manager: /^(?:npm|pnpm|yarn|bun)(?=@)/.exec(json.packageManager ?? "")?.[0],
    };
  } catch {
    return undefined;
  }
}

export function nearestPackage(folder: string): Package | undefined {
  const found = folderWith("package.json", folder);
  return found ? readPackage(found) : undefined;
}

export function managerOf(folder: string): string {
  for (const each of foldersUp(folder)) {
    const locked = Object.entries(LOCKS).find(
      ([file, name]) => /^(?:npm|pnpm|yarn|bun)$/.test(name) && isFile(join(each, file)),
    );
    const manager = readPackage(each)?.manager ?? locked?.[1];
    if (manager) return manager;
  }
  return "npm";
}

/** What starts a program of a package from the user's shell. */
export function execWords(manager = "npm"): string[] {
  return { pnpm: ["pnpm", "exec"], yarn: ["yarn"], bun: ["bunx"] }[manager] ?? ["npx"];
}

/** `bun test` is Bun's own runner, and pnpm 9 takes the flags after `pnpm test` for its own. */
export function scriptWords(manager: string, script: string): string[] {
  return script === "test" && (manager === "npm" || manager === "yarn") ? [manager, script] : [manager, "run", script];
}

/** The packages of the workspace that a folder lies in. */
export function workspacesOf(folder: string): Package[] {
  for (const cwd of foldersUp(folder)) {
    const patterns = [...(readPackage(cwd)?.workspaces ?? []), ...pnpmPatterns(cwd)];
    if (patterns.length === 0) continue;
    const { globSync } = requireLate("tinyglobby") as typeof import("tinyglobby");
    const manifests = patterns.map((it) => `${it.replace(/\/$/, "")}/package.json`);
    return globSync(manifests, { cwd, ignore: ["**/node_modules/**"], expandDirectories: false })
      .sort()
      .flatMap((it) => readPackage(dirname(join(cwd, it))) ?? []);
  }
  return [];
}

function pnpmPatterns(folder: string): string[] {
  const text = readOrEmpty(join(folder, "pnpm-workspace.yaml"));
  try {
    return text ? [(requireLate("yaml") as typeof import("yaml")).parse(text).packages ?? []].flat().map(String) : [];
  } catch {
    return [];
  }
}
