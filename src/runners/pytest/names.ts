// How reports name pytest's tests and files, and the node ids that select them.
import { existsSync } from "node:fs";
import { devNull } from "node:os";
import { dirname, join, posix, resolve, sep } from "node:path";
import type { Names } from "../../model/events.js";
import { CONFIGS } from "../../readers/python/project.js";
import type { Session, TestNode } from "../../readers/python/session.js";
import { projectPath } from "../../system/files.js";
import { isAbsoluteAnywhere, slashes } from "../../text/paths.js";
import type { SelectorOptions } from "./selector.js";

interface FileNames {
  file: string;
  traits: SelectorOptions;
  /** The file as an argument for pytest, if it can be one. */
  argument?: string;
}

const known = new WeakMap<Session, Map<string, FileNames>>();

export function nameOf(session: Session, { kind, path, nodeId, row }: TestNode, cwd: string): Names {
  const [given = "", ...names] = path;
  const { file } = fileNames(session, given, cwd);
  const selector = selectorOf(session, path, cwd);
  if (kind === "file") return { testClass: "", name: "", file, selector };
  const [testClass, name] = [dottedName(file, names.slice(0, -1)), names.at(-1) ?? ""];
  const junitNames = [junitName(session, nodeId ?? path.join("::"))];
  return { testClass, name, file, key: [file, ...names].join("::"), selector, row, junitNames };
}

export function selectorOf(
  session: Session,
  [given = "", ...names]: string[],
  cwd: string,
  more?: SelectorOptions,
): string[] {
  const { traits, argument } = fileNames(session, given, cwd);
  return [JSON.stringify({ ...traits, ...more }), ...(argument ? [[argument, ...names].join("::")] : [])];
}

/** A path as reports give it. */
export function fileOf({ folder, root, locator }: Session, path: string, cwd: string): string {
  if (folder) return projectPath(root, resolve(folder, path));
  return locator.file(path, cwd) ?? (isAbsoluteAnywhere(path) ? slashes(path) : posix.join(cwd, slashes(path)));
}

function fileNames(session: Session, path: string, cwd: string): FileNames {
  const files = known.get(session) ?? new Map<string, FileNames>();
  const names = files.get(path) ?? readFileNames(session, path, cwd);
  known.set(session, files.set(path, names));
  return names;
}

function readFileNames(session: Session, path: string, cwd: string): FileNames {
  const { root, folder = resolve(root, cwd), options = {} } = session;
  const {
    rootdir = folder,
    ini,
    paths,
    environment,
    isDistributed,
    measuresCoverage,
    stopsEarly,
    shuffles,
    seed,
  } = options;
  const config =
    session.folder && hasNearerConfig(path, ini ? dirname(ini) : rootdir)
      ? ["-c", ini ? projectPath(folder, ini) : devNull, `--rootdir=${projectPath(folder, rootdir)}`]
      : undefined;
  const file = fileOf(session, path, cwd);
  // A path from a log must stay in the project. pytest refuses a path with a bracket:
  // https://github.com/pytest-dev/pytest/blob/9.1.1/src/_pytest/main.py#L1131
  const isUsable = !file.includes("[") && (session.folder || !(file.startsWith("..") || isAbsoluteAnywhere(file)));
  return {
    file,
    traits: { paths, environment, isDistributed, measuresCoverage, stopsEarly, shuffles, seed, config },
    argument: isUsable ? projectPath(folder, resolve(root, file)).replace(/^[-@]/, "./$&") : undefined,
  };
}

/**
 * Whether naming this path would make pytest find another configuration, since it searches upwards from its arguments:
 * https://docs.pytest.org/en/stable/reference/customize.html#finding-the-rootdir
 */
function hasNearerConfig(path: string, top: string): boolean {
  for (let folder = path; folder.startsWith(join(top, sep)); folder = dirname(folder)) {
    if (folder === dirname(folder)) break;
    if (CONFIGS.some((name) => existsSync(join(folder, name)))) return true;
  }
  return false;
}

/** `tests/test_cart.py` and `["TestTotal"]` give `tests.test_cart.TestTotal`, as in pytest's JUnit files. */
export function dottedName(file: string, classes: string[] = []): string {
  return [file.replace(/\.py$/, "").replaceAll("/", "."), ...classes].join(".");
}

/** A node id's file and names. A parameter may hold `::` too. */
export function splitId(nodeId: string): string[] {
  const bracket = nodeId.includes("[") ? nodeId.indexOf("[") : nodeId.length;
  const parts = nodeId.slice(0, bracket).split("::");
  return [...parts.slice(0, -1), parts.at(-1) + nodeId.slice(bracket)];
}

/** As `--junitxml` names a node: https://github.com/pytest-dev/pytest/blob/9.1.1/src/_pytest/junitxml.py#L445 */
export function junitName({ options }: Session, nodeId: string): { className: string; name: string } {
  const [file = "", ...names] = splitId(nodeId);
  const parts = [options?.junitPrefix || [], dottedName(file), names].flat();
  const name = parts.pop() as string;
  // A JUnit reader takes the suite's name for a missing class.
  return { className: parts.length > 0 ? parts.join(".") : "pytest", name };
}
