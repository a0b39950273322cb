// What go printed for the packages that it could not build or vet.
import { posix } from "node:path";
import type { Position } from "../../languages/printed-error.js";
import type { Emit, Problem } from "../../model/events.js";
import type { FailureKind } from "../../model/report.js";
import { createLocator } from "../../readers/locate/locator.js";
import { baseName } from "../../text/paths.js";
import { folderWith, type Layout } from "./layout.js";
import { buildNode } from "./names.js";
import type { PackageRun } from "./package-run.js";

/** `# example.com/shop [example.com/shop.test]`, and vet's `# [example.com/shop]` */
export const BUILD_HEADING = /^# (?:\[[\w.~+/-]+\]|[\w.~+/-]+(?: \[[\w.~+/-]+\])?)$/;
/** `./shop.go:4:9: undefined: cents` */
export const PLACED = /^(?:vet: |go: )?((?:[A-Za-z]:)?[^\s:][^:]{0,400}\.\w{1,4}):(\d{1,9})(?::(\d{1,9}))?: (.+)/s;
const NO_ERROR = /^(?:warning|note): |^too many errors/;
const CHATTER = /^(?:# |go: (?:downloading|finding|extracting|warning:) |FAIL\b)/;
/** gotestsum leaves out the heading that tells vet's complaints from the compiler's. These are of go test's checks. */
const OF_VET =
  /: \S+ (?:format %|call has|call needs|arg list ends)|non-constant format string|: (?:redundant|suspect) (?:or|and)|second argument to errors\.As|refers to unknown|yields a string of one rune/;
const UNRESOLVED =
  /no required module|missing go\.sum|cannot find (?:module|package)|is not in (?:std|GOROOT)|module lookup disabled|unknown revision|updates to go\.mod needed|inconsistent vendoring|@v\S+: /;

/**
 * One problem for each error, though go builds a package both with its tests and without. `texts` is by `ImportPath`;
 * under "" is what came as no event. Gives the folders at fault.
 */
export function emitBuildErrors(
  texts: Map<string, string>,
  unbuilt: PackageRun[],
  layout: Layout,
  emit: Emit,
): string[] {
  const locator = createLocator(layout.projectRoot);
  const found = new Map<string, { problem: Problem; victim?: string; folder: string }>();
  for (const { text, victim } of outputsOf(texts, unbuilt)) {
    const isVet = /^# \[/m.test(text) || (!text.startsWith("# ") && OF_VET.test(text));
    const own = victim === undefined ? undefined : layout.moduleOf(victim);
    const home = victim && layout.folderOf(victim);
    for (const { message: said, kind, position } of errorsIn(text)) {
      const positions = layout.resolve(
        position ? [position] : [],
        layout.workFolder,
        home,
        home && folderWith("go.mod", home),
      );
      const location = locator.locate(positions);
      const place = location ?? (home ? undefined : position && { ...position, file: position.path });
      const message = position && !place ? `${position.path}:${position.line}: ${said}` : said;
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
      found.set(key, { problem, victim, folder });
    }
  }
  for (const { problem, victim } of found.values())
    emit({ type: "problem", node: victim === undefined ? undefined : buildNode(victim), phase: "build", problem });
  return [...found.values()].map(({ folder }) => folder);
}

/** `victim` is a package whose tests needed what failed. Without one, go gave up before it came to any. */
function outputsOf(texts: Map<string, string>, unbuilt: PackageRun[]): { text: string; victim?: string }[] {
  if (unbuilt.length > 0 && unbuilt.every(({ failedBuild }) => failedBuild))
    return unbuilt.map(({ failedBuild = "", importPath }) => ({
      text: texts.get(failedBuild) ?? "",
      victim: importPath,
    }));
  // Without events a heading tells whose errors follow, and without that the file's folder does.
  const partsOf = (text: string): string[] =>
    text.split(/^# /m.test(text) || unbuilt.length === 0 ? /\n(?=# [^[])/ : /\n(?=\S+\.go:\d)/);
  return [...texts.values()].flatMap(partsOf).map((text) => {
    const heading = /^# (\S+)/.exec(text)?.[1]?.replace(/_test$/, "");
    const folder = posix.dirname(PLACED.exec(text)?.[1] ?? ".");
    const named = unbuilt.find(({ importPath }) =>
      heading ? importPath === heading : `/${importPath}`.endsWith(`/${folder}`),
    );
    return { text, victim: (named ?? (unbuilt.length === 1 ? unbuilt[0] : undefined))?.importPath };
  });
}

function errorsIn(text: string): { message: string; kind: FailureKind; position?: Position }[] {
  const passages = text.split(/\n(?=\S)/).filter((it) => it.trim() && !CHATTER.test(it));
  const placed = passages.flatMap((passage) => {
    const [, path, line, column, message = ""] = PLACED.exec(passage.trim()) ?? [];
    if (!path || NO_ERROR.test(message)) return [];
    const position = { path, line: Number(line), column: column ? Number(column) : undefined };
    return { message, kind: /\.(?:mod|work)$/.test(path) ? ("build" as const) : ("compile" as const), position };
  });
  return placed.length > 0 || passages.length === 0 ? placed : [{ message: passages.join("\n").trim(), kind: "build" }];
}
