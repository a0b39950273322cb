// Identifies a suite from cargo's plain text, which names its file or its flags, but seldom its package.
import { join } from "node:path";
import { flagValues, hasFlag } from "../../shell/flags.js";
import { isFile } from "../../system/files.js";
import { memoize } from "../../text/memoize.js";
import { slashes } from "../../text/paths.js";
import { cargoFlags } from "./arguments.js";
import type { Suite } from "./artifacts.js";
import { parseDoctest } from "./doctests.js";
import { manifestIn, packageFolderOf, packageFoldersIn, packageNameIn, workspaceRootOf } from "./manifests.js";
import { HEADING, type SuiteRun, underscored } from "./output.js";

const KINDS = ["lib", "doc", "bin", "test", "example", "bench"] as const;
const FOLDERS = { bin: "src/bin", test: "tests", example: "examples", bench: "benches" };
const SAFE_NAME = /^\w[\w-]*$/;

export interface Clues {
  kind: Suite["kind"];
  /** The target's name. */
  name?: string;
  packageName?: string;
  /** Relative to the package's folder. */
  source?: string;
}

export type FindSuite = (clues: Clues) => Suite;

export function cluesOf({ suite, heading = "", hint = "", transcript }: SuiteRun): Clues {
  if (suite) return { kind: suite.kind, name: suite.name, packageName: suite.packageName };
  const [, executable, crate] = HEADING.exec(heading) ?? [];
  const source = / (\S+\.rs) \(/.exec(heading)?.[1];
  const flags = cargoFlags(hint.split(" "));
  const [firstName = ""] = transcript.sessions[0]?.results.keys() ?? [];
  const kind =
    crate || parseDoctest(firstName)
      ? "doc"
      : (KINDS.find((it) => hasFlag(flags, it)) ?? kindOf(slashes(source ?? ""), heading));
  const safe = (name: string | undefined): string | undefined => (name && SAFE_NAME.test(name) ? name : undefined);
  return {
    kind,
    name: safe(flagValues(flags, kind)[0] ?? executable ?? crate),
    packageName: safe(flagValues(flags, "package")[0]),
    source,
  };
}

function kindOf(source: string, heading: string): Suite["kind"] {
  if (source === "src/main.rs") return "bin";
  const named = KINDS.find((kind) => kind !== "lib" && kind !== "doc" && source.startsWith(`${FOLDERS[kind]}/`));
  return named ?? (source && !heading.includes(" unittests ") ? "test" : "lib");
}

/** As nextest names a binary: `shop`, `shop::api` or `shop::bin/cli`. */
export function cluesOfLabel(label: string): Clues {
  const [packageName, target] = label.split("::");
  const [name, kind = "test"] = target?.split("/").reverse() ?? [];
  return { packageName, name, kind: KINDS.find((it) => target && it === kind) ?? "lib" };
}

/**
 * Suites must be looked up in the order in which they ran. `builtLast` is the fallback package for a log without its
 * project.
 */
export function suiteFinder(projectRoot: string, workFolder: string | undefined, builtLast?: string): FindSuite {
  const all = memoize(() => packageFoldersIn(projectRoot).flatMap(describePackage));
  const home = workFolder && packageFolderOf(workFolder);
  const own = home ? describePackage(home) : [];
  const rootOf = memoize(workspaceRootOf);
  let last: Suite | undefined;

  return ({ kind, name, packageName, source }) => {
    const sourceIn = (folder: string): string | undefined =>
      [source ?? [], usualSources(kind, name)]
        .flat()
        .map((it) => join(folder, it))
        .find(isFile);
    const fits = (it: (typeof own)[number]): boolean => {
      if (packageName) return it.name === packageName;
      const isLibrary = kind === "lib" || kind === "doc";
      return isLibrary && name
        ? it.crate === underscored(name) || (!source && sourceOf(it.folder, name) !== undefined)
        : sourceIn(it.folder) !== undefined;
    };
    const near = own.filter(fits);
    const candidates =
      near.length > 0 ? near : all(undefined).filter((it) => fits(it) && (!home || rootOf(it.folder) === rootOf(home)));
    const found =
      candidates.find(({ folder }) => folder === last?.folder) ?? candidates[0] ?? (packageName ? undefined : own[0]);
    // With -v cargo names only the executable.
    const actualKind =
      found && kind === "lib" && name && found.crate !== underscored(name) && !source
        ? sourceOf(found.folder, name)
        : undefined;
    const isLibrary = !actualKind && (kind === "lib" || kind === "doc");
    const guess = isLibrary && name && underscored(builtLast ?? "") !== name ? name : (last?.packageName ?? builtLast);
    const owner = found?.name ?? packageName ?? guess ?? "crate";
    const file = found && sourceIn(found.folder);
    last = {
      packageName: owner,
      folder: found?.folder,
      kind: actualKind ?? kind,
      name: isLibrary
        ? (found?.crate ?? name ?? underscored(owner))
        : found
          ? targetName(name ?? owner, kind, found, file)
          : (name ?? owner),
      source: file,
    };
    return last;
  };
}

function describePackage(folder: string): { folder: string; name: string; crate: string }[] {
  const name = packageNameIn(folder);
  return name ? [{ folder, name, crate: underscored(manifestIn(folder).lib?.name ?? name) }] : [];
}

function usualSources(kind: Suite["kind"], name = ""): string[] {
  if (kind === "lib" || kind === "doc") return ["src/lib.rs"];
  return [
    `${FOLDERS[kind]}/${name}.rs`,
    `${FOLDERS[kind]}/${name}/main.rs`,
    ...(kind === "bin" ? ["src/main.rs"] : []),
  ];
}

function sourceOf(folder: string, name: string): "test" | undefined {
  return usualSources("test", name).some((it) => isFile(join(folder, it))) ? "test" : undefined;
}

/** The target's real name. An executable has `_` where its target has `-`. */
function targetName(
  name: string,
  kind: Suite["kind"],
  { folder, name: packageName }: { folder: string; name: string },
  file = "",
): string {
  const declared =
    kind === "lib" || kind === "doc" ? [] : [manifestIn(folder)[kind] ?? []].flat().map((it) => it.name ?? "");
  const stem = /([^\\/]+?)(?:[\\/]main)?\.rs$/.exec(file)?.[1] ?? "";
  return (
    [name === stem ? name : "", ...declared, stem, packageName].find((it) => underscored(it) === underscored(name)) ??
    name
  );
}
