// Reads the errors of the packages that go could not build or vet.
import { posix } from "node:path";
import type { Position } from "../../languages/printed-error.js";
import type { Emit, Problem } from "../../model/events.js";
import type { FailureKind } from "../../model/report.js";
import { createLocator } from "../../readers/locate/locator.js";
import { folderWith } from "../../system/files.js";
import { baseName } from "../../text/paths.js";
import type { Layout } from "./layout.js";
import { buildNode } from "./names.js";
import type { PackageRun } from "./package-run.js";

/** `# example.com/shop [example.com/shop.test]`, and vet's `# [example.com/shop]` */
export const BUILD_HEADING = /^# (?:\[[\w.~+/-]+\]|[\w.~+/-]+(?: \[[\w.~+/-]+\])?)$/;
/** `./shop.go:4:9: undefined: cents` */
export const ERROR_LINE = /^(?:vet: |go: )?((?:[A-Za-z]:)?[^\s:][^:]{0,400}\.\w{1,4}):(\d{1,9})(?::(\d{1,9}))?: (.+)/s;
const NO_ERROR = /^(?:warning|note): |^too many errors/;
const NOISE = /^(?:# |go: (?:downloading|finding|extracting|warning:) |FAIL\b)/;
/** The messages of the vet checks that `go test` runs. gotestsum drops the heading that would identify them. */
const VET_MESSAGE =
  /: \S+ (?:format %|call has|call needs|arg list ends)|non-constant format string|: (?:redundant|suspect) (?:or|and)|second argument to errors\.As|refers to unknown|yields a string of one rune/;
const UNRESOLVED =
  /no required module|missing go\.sum|cannot find (?:module|package)|is not in (?:std|GOROOT)|module lookup disabled|unknown revision|updates to go\.mod needed|inconsistent vendoring|@v\S+: /;

/**
 * Emits each error once, although go builds a package both with and without its tests. `texts` is keyed by
 * `ImportPath`, with "" for text that came as no event. Returns the folders at fault.
 */
export function emitBuildErrors(
  texts: Map<string, string>,
  unbuilt: PackageRun[],
  layout: Layout,
  emit: Emit,
): string[] {
  const locator = createLocator(layout.projectRoot);
  const found = new Map<string, { problem: Problem; blocked?: string; folder: string }>();
  for (const { text, blocked } of outputsOf(texts, unbuilt)) {
    const isVet = /^# \[/m.test(text) || (!text.startsWith("# ") && VET_MESSAGE.test(text));
    const own = blocked === undefined ? undefined : layout.moduleOf(blocked);
    const home = blocked && layout.folderOf(blocked);
    for (const { message: errorText, kind, position } of errorsIn(text)) {
      const positions = layout.resolve(
        position ? [position] : [],
        layout.workFolder,
        home,
        home && folderWith("go.mod", home),
      );
      const location = locator.locate(positions);
      const place = location ?? (home ? undefined : position && { ...position, file: position.path });
      const message = position && !place ? `${position.path}:${position.line}: ${errorText}` : errorText;
      const failureKind = UNRESOLVED.test(message) && !isVet ? "dependency" : kind;
      const folder = location ? posix.dirname(location.file) : (own?.path ?? ".");
      const key = JSON.stringify([place, message]);
      if (found.has(key) && folder !== own?.path) continue;
      const overrides = {
        module: folder === own?.path ? own.name : folder,
        modulePath: folder,
        reportKind: isVet ? "go-vet" : "go-build",
        testClass: place?.file ?? own?.name ?? "",
        testName: place ? `line ${place.line}` : "",
        idWords: [...(place ? [baseName(place.file), `line ${place.line}`] : []), isVet ? "vet" : failureKind],
        ...{ identity: undefined, junitNames: undefined, ref: undefined },
      };
      const problem = { kind: failureKind, type: isVet ? "vet" : undefined, message, positions, part: key, overrides };
      found.set(key, { problem, blocked, folder });
    }
  }
  for (const { problem, blocked } of found.values())
    emit({ type: "problem", node: blocked === undefined ? undefined : buildNode(blocked), phase: "build", problem });
  return [...found.values()].map(({ folder }) => folder);
}

/** `blocked` is a package whose tests could not be built. It is missing if go gave up before reaching any package. */
function outputsOf(texts: Map<string, string>, unbuilt: PackageRun[]): { text: string; blocked?: string }[] {
  if (unbuilt.length > 0 && unbuilt.every(({ failedBuild }) => failedBuild))
    return unbuilt.map(({ failedBuild = "", importPath }) => ({
      text: texts.get(failedBuild) ?? "",
      blocked: importPath,
    }));
  // In plain text, a `# package` heading says whose errors follow. Without one, the file's folder does.
  const partsOf = (text: string): string[] =>
    text.split(/^# /m.test(text) || unbuilt.length === 0 ? /\n(?=# [^[])/ : /\n(?=\S+\.go:\d)/);
  return [...texts.values()].flatMap(partsOf).map((text) => {
    const heading = /^# (\S+)/.exec(text)?.[1]?.replace(/_test$/, "");
    const folder = posix.dirname(ERROR_LINE.exec(text)?.[1] ?? ".");
    const named = unbuilt.find(({ importPath }) =>
      heading ? importPath === heading : `/${importPath}`.endsWith(`/${folder}`),
    );
    return { text, blocked: (named ?? (unbuilt.length === 1 ? unbuilt[0] : undefined))?.importPath };
  });
}

function errorsIn(text: string): { message: string; kind: FailureKind; position?: Position }[] {
  const passages = text.split(/\n(?=\S)/).filter((it) => it.trim() && !NOISE.test(it));
  const placed = passages.flatMap((passage) => {
    const [, path, line, column, message = ""] = ERROR_LINE.exec(passage.trim()) ?? [];
    if (!path || NO_ERROR.test(message)) return [];
    const position = { path, line: Number(line), column: column ? Number(column) : undefined };
    return { message, kind: /\.(?:mod|work)$/.test(path) ? ("build" as const) : ("compile" as const), position };
  });
  return placed.length > 0 || passages.length === 0 ? placed : [{ message: passages.join("\n").trim(), kind: "build" }];
}
