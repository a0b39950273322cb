import { realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { KnownDiagnostic } from "../../../model/diagnostics.js";
import { isFile, listFolder, projectPath } from "../../../system/files.js";
import { memoize } from "../../../text/memoize.js";
import { compareText, groupBy } from "../../../text/order.js";
import { givenPath } from "../../../text/paths.js";
import type { CommandLine } from "../command-line.js";
import { interpolate, type MavenModule } from "./module.js";
import { type Pom, type Profile, readPom } from "./pom.js";
import { readSettings, type Settings } from "./settings.js";
import { createUpstream, type Upstream } from "./upstream.js";

export const MAX_MODULES = 20_000;
const MOST_ANCESTORS = 100;
const ORPHAN_SEARCH_DEPTH = 3;

export interface Reactor extends Upstream {
  projectRoot: string;
  root: MavenModule;
  /** Sorted by path. */
  modules: MavenModule[];
  diagnostics: KnownDiagnostic[];
  withArtifactId(artifactId: string): MavenModule[];
  atPath(path: string): MavenModule | undefined;
}

/** Follows `<modules>` from the root POM, through every profile. Each module is read once, so a cycle ends. */
export function readReactor(projectRoot: string, commandLine: CommandLine): Reactor {
  const rootPom = pomAt(resolve(projectRoot, commandLine.cwd ?? ".", commandLine.pomFile ?? "."));
  const load = memoize(readPom);
  const settings = readSettings(join(projectRoot, commandLine.cwd ?? "."), dirname(rootPom), commandLine);
  // Most modules have the same parent.
  const parentAt = memoize((target: string) => (isFile(pomAt(target)) ? load(pomAt(target)) : undefined));
  const moduleAt = (path: string, profiles: Profile[]): MavenModule =>
    createModule(projectRoot, lineage(load(path), parentAt), settings, profiles);
  const diagnostics: KnownDiagnostic[] = [];
  const warn = (pom: string, reason: string): void => {
    const path = projectPath(projectRoot, pom);
    diagnostics.push({ code: "unreadable_pom", message: `${path} could not be read: ${reason}`, path });
  };

  const modules: MavenModule[] = [];
  const seen = new Set<string>();
  const queue = [{ path: rootPom, profiles: [] as Profile[] }];
  for (const { path, profiles } of queue) {
    const real = realFile(path);
    // A profile's module may be absent on purpose, for example if it is checked out separately.
    if (!real && profiles.length === 0 && path !== rootPom) warn(path, "there is no such file");
    if (!real || seen.has(real)) continue;
    seen.add(real);
    const module = moduleAt(path, profiles);
    modules.push(module);
    const [pom] = module.poms;
    const room = Math.max(0, MAX_MODULES - queue.length);
    if (pom.modules.length > room) warn(path, `with it the project lists more than ${MAX_MODULES} modules`);
    for (const { path: child, profile } of pom.modules.slice(0, room)) {
      const target = resolve(module.folder, givenPath(interpolate(module, child) ?? child));
      queue.push({ path: pomAt(target), profiles: profile ? [...profiles, profile] : profiles });
    }
    if (pom.problem) warn(path, pom.problem);
    const depth = pom.problem ? ORPHAN_SEARCH_DEPTH : Number(pom.findsModules);
    for (const unlisted of pomsBelow(module.folder, depth)) queue.push({ path: unlisted, profiles });
  }

  const root = modules[0] ?? { ...moduleAt(rootPom, []), pom: undefined };
  if (modules.length === 0) modules.push(root);
  modules.sort((a, b) => compareText(a.path, b.path));
  const byArtifactId = groupBy(modules, ({ name }) => name);
  const withArtifactId = (artifactId: string): MavenModule[] => byArtifactId.get(artifactId) ?? [];
  const byPath = groupBy(modules, ({ path }) => path);
  const atPath = (path: string): MavenModule | undefined => byPath.get(path)?.[0];
  for (const module of modules) adoptParent(module, withArtifactId);
  return {
    projectRoot,
    root,
    modules,
    diagnostics,
    withArtifactId,
    atPath,
    ...createUpstream(modules, withArtifactId),
  };
}

/** Only a regular file counts, since reading a pipe or a device would never end. */
function realFile(path: string): string | undefined {
  try {
    return isFile(path) ? realpathSync.native(path) : undefined;
  } catch {
    return undefined;
  }
}

function pomAt(target: string): string {
  return isFile(target) ? target : join(target, "pom.xml");
}

/** The POMs that a damaged POM may have listed, or that Maven 4 finds by itself. */
function pomsBelow(folder: string, depth: number): string[] {
  if (depth === 0) return [];
  return listFolder(folder)
    .filter((entry) => entry.isDirectory() && !/^(?:\..*|src|target|node_modules)$/.test(entry.name))
    .flatMap(({ name }) => {
      const pom = join(folder, name, "pom.xml");
      return isFile(pom) ? [pom] : pomsBelow(join(folder, name), depth - 1);
    });
}

function lineage(pom: Pom, parentAt: (target: string) => Pom | undefined): MavenModule["poms"] {
  const poms: MavenModule["poms"] = [pom];
  for (let child = pom; child.parent && poms.length <= MOST_ANCESTORS; ) {
    const parent = parentAt(resolve(dirname(child.path), givenPath(child.parent.relativePath)));
    // Maven 4 lets a child leave out its parent's coordinates.
    if (!parent || poms.includes(parent) || parent.artifactId !== (child.parent.artifactId ?? parent.artifactId)) break;
    poms.push(parent);
    child = parent;
  }
  return poms;
}

function createModule(
  projectRoot: string,
  poms: MavenModule["poms"],
  settings: Settings,
  profiles: Profile[],
): MavenModule {
  const [pom] = poms;
  const folder = dirname(pom.path);
  return {
    name: interpolate({ folder, poms, settings }, pom.artifactId ?? "") || basename(folder) || "root",
    path: projectPath(projectRoot, folder),
    pom: projectPath(projectRoot, pom.path),
    folder,
    poms,
    partlyKnown: false,
    settings,
    profiles,
  };
}

/** Maven also finds a parent in the reactor when `relativePath` does not lead to it. */
function adoptParent(module: MavenModule, withArtifactId: Reactor["withArtifactId"]): void {
  const missing = (): Pom["parent"] => module.poms.at(-1)?.parent;
  while (missing() && module.poms.length <= MOST_ANCESTORS) {
    const parent = withArtifactId(missing()?.artifactId ?? "")[0]?.poms[0];
    if (!parent || module.poms.includes(parent)) break;
    module.poms.push(parent);
  }
  module.partlyKnown = missing() !== undefined || module.poms.some(({ problem }) => problem);
}
