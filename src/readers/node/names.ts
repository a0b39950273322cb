// The nodes of a test file, and what reports call them.

import { basename, isAbsolute, relative, resolve } from "node:path";
import type { Names, Node } from "../../model/events.js";
import type { Module, TestRef } from "../../model/report.js";
import { readPackage } from "../../scripts/packages.js";
import { projectPath, readOrEmpty } from "../../system/files.js";
import { memoize } from "../../text/memoize.js";
import { compareText, unique } from "../../text/order.js";
import { isAbsoluteAnywhere, slashes } from "../../text/paths.js";
import type { Config, RawTest, TestFile } from "./probe-events.js";
import { rowOf, steadyStart } from "./rows.js";
import { hintsOf, SEPARATOR, selectorOf } from "./selector.js";
import type { NodeTool } from "./tool.js";

type Titled = Pick<RawTest, "names" | "line" | "depth">;

interface TitledNode extends Node {
  of: TestFile;
  titled: Titled;
  /** Counts from 1, if several tests of a file have the same names. */
  occurrence?: number;
  lost?: string[][];
  /** All tests of its file. */
  siblings?: RawTest[];
}

/** What naming needs to know of one run of a tool. It is filled in while the tool runs. */
export interface Naming {
  nodeTool: NodeTool;
  projectRoot: string;
  config: Config;
  isProbed?: boolean;
  /** If false, tests that pass are only counted. */
  keepsTests?: boolean;
  /** Every test file that the tool found. */
  planned?: string[];
  /** The tool is started by a project's own script, which passes its arguments on. */
  isWrapped?: boolean;
  /** The path from the project's folder for a file as the tool gave it. */
  pathOf(file: string, cwd: string): string;
}

function pathOfFile({ file, project = "", projectIndex = 0 }: TestFile): string {
  return `${file}\n${project}\n${projectIndex}`;
}

export function testNode(of: TestFile, titled: Titled, occurrence?: number, siblings?: RawTest[]): Node {
  const path = [pathOfFile(of), ...titled.names, ...(occurrence ? [`#${occurrence}`] : [])];
  return { kind: "test", path, file: of.file, of, titled, occurrence, siblings } as TitledNode;
}

/** `part` keeps it apart from a test of the same names, and from other failures of the group. */
export function groupNode(of: TestFile, titled: Titled, lost?: string[][], part = ""): Node {
  const path = [pathOfFile(of), ...titled.names, `\n${part}`];
  return { kind: titled.names.length > 0 ? "group" : "file", path, file: of.file, of, titled, lost } as TitledNode;
}

export function moduleOf(projectRoot: string, cwd: string): Module {
  const folder = resolve(projectRoot, cwd);
  return { name: readPackage(folder)?.name ?? basename(folder), path: projectPath(projectRoot, folder) };
}

export function namer(naming: Naming): (node: Node, cwd: string) => Names {
  const { nodeTool, projectRoot } = naming;
  const sourceOf = memoize((path: string) =>
    path.startsWith("../") || isAbsolute(path) ? "" : readOrEmpty(resolve(projectRoot, path)),
  );
  const moduleIn = memoize((cwd: string) => moduleOf(projectRoot, cwd));
  const fromRoot = (file: string): string =>
    isAbsolute(file) ? slashes(relative(naming.config.root ?? projectRoot, file)) : file;
  const planned = memoize(() => (naming.planned ?? []).map(fromRoot));
  const lookalikesOf = memoize((file: string) => {
    const own = fromRoot(file);
    const others = planned(null).filter((it) => it !== own && it.toLowerCase().includes(own.toLowerCase()));
    return others.length > 0 ? unique(others).sort(compareText) : undefined;
  });

  return (node, cwd) => {
    const { of, titled, occurrence, siblings, lost = [] } = node as TitledNode;
    const { names, depth } = titled;
    const { hasProjects, covers, version } = naming.config;
    const path = naming.pathOf(of.file, cwd);
    const name = names.join(SEPARATOR);
    const project = hasProjects ? (of.project ?? "") : undefined;
    const keyPrefix = [path, of.project ?? "", ...names, ""].join("\n");
    const key = node.kind === "test" ? `${keyPrefix}#${occurrence ?? 1}` : undefined;
    const selecting = {
      project,
      covers,
      version,
      depth,
      lookalikes: lookalikesOf(of.file),
      isWrapped: naming.isWrapped,
    };
    const start = key && steadyStart(names.at(-1) ?? "", sourceOf(path));
    const selected = start === undefined ? names : names.with(-1, start);
    const isHere = sourceOf(path) !== "";
    const isElsewhere = (!isHere && !naming.isProbed && isAbsoluteAnywhere(of.file)) || undefined;
    return {
      module: moduleIn(cwd),
      testClass: path,
      name,
      file: isHere || naming.isProbed ? path : undefined,
      line: titled.line ?? declarationLine(sourceOf(path), names),
      ...(key ? { key } : { keyPrefix }),
      identity: [key ?? keyPrefix],
      occurrence,
      row: siblings && rowOf(titled, siblings, sourceOf(path)),
      selector: selectorOf(
        Object.assign(selecting, { wasRun: true, isElsewhere, isStart: start !== undefined || undefined }),
        of.isTypes ? [] : selected,
      ),
      junitNames: [names, ...lost].flatMap((it) => nodeTool.junitNames(fromRoot(of.file), it)),
      idWords: [path && slashes(relative(`/${cwd}`, `/${path}`)), project ?? "", name].filter(Boolean),
    };
  };
}

/** For a test whose title changes on each run: selects all tests whose titles start the same way. */
export function refOfChangingTitle({
  module,
  testClass,
  name,
  file,
  key = "",
  selector = [],
}: Names): TestRef | undefined {
  const ref = { modulePath: module?.path ?? ".", testClass, name, file, selector };
  const keyPrefix = [...key.split("\n", 2), ...selector.slice(1)].join("\n");
  return hintsOf(ref).isStart ? { ...ref, keyPrefix } : undefined;
}

/** The line of a test or group, if its title is a literal. Asking the tools for lines would slow every test. */
function declarationLine(source: string, names: string[]): number | undefined {
  let at = -1;
  for (const name of names) {
    const places = ['"', "'", "`"].map((quote) => source.indexOf(quote + name + quote, at + 1));
    at = Math.min(...places.filter((place) => place >= 0));
  }
  return at >= 0 && Number.isFinite(at) ? source.slice(0, at).split("\n").length : undefined;
}
