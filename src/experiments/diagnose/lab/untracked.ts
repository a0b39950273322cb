// What a build needs and Git does not have: installed packages, and loose files that it ignores.

import { basename, delimiter, dirname, isAbsolute, join, resolve } from "node:path";
import type { Command } from "../../../model/command.js";
import { foldersUp, isFile, statOf } from "../../../system/files.js";
import { ask } from "../../../system/git.js";
import { unique } from "../../../text/order.js";
import { isInside } from "./mirror.js";
import type { Repository } from "./repository.js";

/** `web/node_modules/`, `vendor/`, `.yarn/cache/`, `.pnp.cjs` */
const PACKAGE_FOLDER = /(?:^|\/)(?:node_modules|vendor|\.yarn(?:\/(?:cache|unplugged))?|\.pnp\.[\w.]+)\/?$/;
/** What an editable install builds among the sources: `shop/_version.py`, `shop/fast.so`, `shop.egg-info/` */
const BUILT_IN_PLACE = /(?:^|\/)_version\.py$|\.(?:so|pyd)$|\.egg-info\/$/;
/** Variables that name general folders, which must not be copied. */
const GENERAL_FOLDERS = /^(?:HOME|TMPDIR|TE?MP|XDG_\w+|PWD|OLDPWD|_|GIT_\w+)$/;
/** These name installed packages, which may lie anywhere. */
const PACKAGE_VARIABLES = ["NODE_PATH", "MIX_DEPS_PATH"];
const INSTALLERS = ["python", "python3", "python.exe", "pip", "pip3"];
const MOST_IGNORED_FILES = 200;
const LARGEST_IGNORED_FILE = 64 << 20;

export interface Untracked {
  /** Absolute paths, inside the repository or not. */
  packages: string[];
  /** Those of them that are Python's, the one in use first. */
  virtualEnvs: string[];
  /** Files that the failing run wrote, relative to the repository. They are no work of the user's. */
  written: string[];
  /** `written`, and ignored files such as local settings. Whole ignored folders count as build products, and are left out. */
  loose: string[];
}

export const isVirtualEnv = (folder: string): boolean => isFile(join(folder, "pyvenv.cfg"));

/** `during` is when the failing run began and ended. */
export async function findUntracked(
  { git, root, folder }: Repository,
  command: Command,
  virtualEnv: string | undefined,
  during?: [number, number],
): Promise<Untracked> {
  const list = async (...options: string[]): Promise<string[]> =>
    (await ask(git, ["ls-files", "-z", ...options])).split("\0").filter(Boolean);
  const ignored = await list("--others", "--ignored", "--exclude-standard", "--directory");
  const added = await list("--others", "--exclude-standard", "--directory");
  const inside = [
    ...[...ignored, ...added].filter(
      (it) => PACKAGE_FOLDER.test(it) && (!/vendor\/$/.test(it) || ignored.includes(it)),
    ),
    ...[...ignored, ...added].filter((it) => isVirtualEnv(join(root, it))),
    ...ignored.filter((it) => BUILT_IN_PLACE.test(it)),
  ].map((it) => resolve(root, it));

  const usesPython = virtualEnv || (await list("*.py", "*requirements*.txt", "*pyproject.toml")).length > 0;
  const named = pathsNamedBy(command, resolve(root, folder, command.cwd ?? "."));
  const variables = { ...process.env, ...command.env };
  const onPath = (variables.PATH ?? "")
    .split(delimiter)
    .filter(isAbsolute)
    .map((it) => resolve(it));
  // Only the first Python on the PATH gets installs, so the other environments there are not copied.
  const installers = INSTALLERS.flatMap((name) => onPath.find((it) => isFile(join(it, name))) ?? []);
  const inUse = [...named.filter((it) => !onPath.includes(it)), ...installers];
  const active = [virtualEnv ?? [], inUse.flatMap((it) => [it, dirname(it), dirname(dirname(it))])].flat();
  const virtualEnvs = unique([...(usesPython ? active : []), ...inside].filter(isVirtualEnv));
  const above = foldersUp(dirname(root)).map((it) => join(it, "node_modules"));
  const elsewhere = PACKAGE_VARIABLES.flatMap((name) => variables[name]?.split(delimiter) ?? [])
    .filter((it) => isAbsolute(it) && !isInside(root, it))
    .map((it) => resolve(it));
  // Such as a tool that is installed in an ignored folder.
  const ignoredFolders = ignored.filter((it) => it.endsWith("/")).map((it) => resolve(root, it));
  const tools = named.filter((path) => ignoredFolders.some((it) => isInside(it, path)));
  const packages = unique([...virtualEnvs, ...inside, ...above, ...tools, ...elsewhere]).filter((it) => statOf(it));

  const isOwn = (path: string): boolean => !packages.some((it) => isInside(it, join(root, path)));
  const wasWritten = (path: string): boolean => {
    const time = statOf(join(root, path))?.mtimeMs ?? 0;
    return during !== undefined && time >= during[0] && time <= during[1];
  };
  const written = (await list("--others", "--modified", "--exclude-standard")).filter(
    (it) => isOwn(it) && wasWritten(it),
  );
  const files = ignored.filter((path) => {
    const stats = statOf(join(root, path));
    const isInFolder = ignoredFolders.some((it) => isInside(it, join(root, path)));
    return stats?.isFile() && stats.size <= LARGEST_IGNORED_FILE && isOwn(path) && !isInFolder;
  });
  const loose = [...written, ...(files.length <= MOST_IGNORED_FILES ? files : [])];
  return { packages, virtualEnvs, written, loose };
}

/** The paths in a command's words, and in its variables or those that it inherits. */
function pathsNamedBy({ argv, env }: Command, cwd: string): string[] {
  const values = Object.entries({ ...process.env, ...env }).flatMap(([name, value = ""]) =>
    GENERAL_FOLDERS.test(name) ? [] : value.split(delimiter).filter(isAbsolute),
  );
  const words = argv.flatMap((it) => it.split(/[\s='"]/)).filter((it) => basename(it) !== it);
  return [...words.map((it) => resolve(cwd, it)), ...values.map((it) => resolve(it))];
}
