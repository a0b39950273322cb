// Guesses from their text which files and packages a source file loads. A wrong guess usually costs only runs.
import { posix } from "node:path";
import { groupBy } from "../../../text/order.js";

export const INTERPRETED = /\.(?:py|[cm]?[jt]sx?)$/;
const JS_ENDINGS = ["", ".js", ".ts", ".tsx", ".jsx", ".mjs", ".cjs", ".mts", ".json"];
/** `from a.b import (c, d)` */
const PYTHON_FROM = /^([ \t]*)from[ \t]+([\w.]+)[ \t]+import[ \t]+(\([^)]{0,4000}|.*)/gm;
/** `import a.b, c as d` */
const PYTHON_IMPORT = /^([ \t]*)import[ \t]+(.+)/gm;
/** `from "./a"`, `import "a"`, `require("a")` */
const JS_IMPORT = /\b(?:from|import|require)[ (]{1,3}["']([^"'\n]{1,200})["']/g;
/** `// require("a")`, or ` * require("a")` in an example of a doc comment */
const JS_COMMENT_LINE = /^[ \t]*(?:\/\/|\* ).*/gm;

export interface Imports {
  files: string[];
  /** Those that are loaded as soon as the file is. */
  eager: string[];
  /** The names of other people's packages. */
  packages: string[];
}

/** `files` are the repository's, and `read` gives the text of one. */
export function createImportReader(files: string[], read: (path: string) => string) {
  const all = new Set(files);
  const byName = groupBy(files, (path) => posix.basename(path.replace(/\/__init__\.py$/, ".py")));
  const workspaces = new Map(
    (byName.get("package.json") ?? []).map((it) => [/"name"\s*:\s*"(.*?)"/.exec(read(it))?.[1], posix.dirname(it)]),
  );

  function pythonModule(name: string, importer: string): string[] {
    const dots = /^\.*/.exec(name)?.[0].length ?? 0;
    const parts = name.slice(dots).split(".").filter(Boolean);
    const roots = dots
      ? [posix.join(importer, ...Array(dots).fill(".."))]
      : (byName.get(`${parts[0]}.py`) ?? [])
          .map((it) => posix.dirname(it.replace(/\/__init__\.py$/, ".py")))
          .filter((it) => !all.has(posix.join(it, "__init__.py")) || it === ".");
    const paths = roots.flatMap((root) =>
      [root, ...parts].map((_, at) => posix.join(root, ...parts.slice(0, at))).slice(dots ? 0 : 1),
    );
    return paths.flatMap((it) => [`${it}.py`, `${it}/__init__.py`]).filter((it) => all.has(it));
  }

  function jsModule(path: string): string[] {
    const stem = posix.normalize(path).replace(/\/$/, "");
    const main = /"main"\s*:\s*"(.*?)"/.exec(read(posix.join(stem, "package.json")))?.[1];
    const stems = [
      stem,
      stem.replace(/\.[cm]?js$/, ""),
      ...[main ?? [], "index", "src/index"].flat().map((it) => posix.join(stem, it)),
    ];
    return stems
      .flatMap((it) => JS_ENDINGS.map((end) => it + end))
      .filter((it) => all.has(it))
      .slice(0, 1);
  }

  return (path: string, text = read(path)): Imports => {
    const found: Imports = { files: [], eager: [], packages: [] };
    const add = (own: string[], name: string | undefined, isEager: boolean): void => {
      found.files.push(...own);
      if (isEager) found.eager.push(...own);
      if (own.length === 0 && name) found.packages.push(name);
    };
    if (path.endsWith(".py")) {
      const namesIn = (list: string): string[] => list.split(",").flatMap((it) => /[\w.]+/.exec(it) ?? []);
      for (const [, indent, from = "", names = ""] of text.matchAll(PYTHON_FROM)) {
        const modules = [from, ...namesIn(names).map((it) => `${from}${from.endsWith(".") ? "" : "."}${it}`)];
        add(
          modules.flatMap((it) => pythonModule(it, path)),
          from.split(".")[0],
          !indent,
        );
      }
      for (const [, indent, names = ""] of text.matchAll(PYTHON_IMPORT))
        for (const name of namesIn(names)) add(pythonModule(name, path), name.split(".")[0], !indent);
    } else if (INTERPRETED.test(path)) {
      for (const [, name = ""] of text.replace(JS_COMMENT_LINE, "").matchAll(JS_IMPORT)) {
        const owner = /^(?:@[^/]+\/)?[^./][^/]*/.exec(name)?.[0];
        const workspace = owner && workspaces.get(owner);
        const inWorkspace = workspace ? jsModule(workspace + name.slice(owner.length)) : [];
        add(owner ? inWorkspace : jsModule(posix.join(path, "..", name)), owner, true);
      }
    }
    return found;
  };
}
