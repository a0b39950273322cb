// Decides whether the tested code would notice an added `-json`. That flag turns `testing.Verbose()` on, and makes
// `os.Stderr` the same file as `os.Stdout`: https://github.com/golang/go/issues/40588
// The files are read directly, because `go list` is slower.

import { delimiter, dirname, join, resolve } from "node:path";
import { listFolder } from "../../system/files.js";
import { homeFolder } from "../../system/home.js";
import { folderIn, goFilesIn, type ModuleRoot, moduleRoots, textOfFile } from "./layout.js";

const ASKS_FLAG = /"test\.v"(?!\) *[!=]= *nil)/; // flag.Lookup("test.v").Value, but not a check that it exists
const COMPARES_STDERR =
  /[!=]= *os\.Stderr\b|\bos\.Stderr *[!=]=|(?:Equal|Same|Identical)\w{0,9}\([^\n]{0,200}\bos\.Stderr\b/;
const IMPORTS = /^import\s*(?:\([^)]*\)|.*)|^package \w+; *import.*/gm;
const IMPORT = /(?:import +)?([\w.]+ +)?"([^"\n]+)"/g;
const REQUIREMENT = /^\s*(?:require\s+)?([\w.~/-]+) (v\S+)/gm;

/** Follows imports through the project. Of the dependencies, it reads only those that test code imports. */
export function noticesJson(workFolder: string, patterns: string[], isVerbose: boolean): boolean {
  const own = moduleRoots(workFolder);
  const required = own.flatMap(requiredBy);
  const tested = new Set((patterns.length > 0 ? patterns : ["."]).flatMap((it) => foldersOf(it, workFolder, own)));
  const folders = new Map([...tested].map((folder) => [folder, "own"]));
  for (const [folder, origin] of folders) {
    for (const file of goFilesIn(folder)) {
      const isTest = file.endsWith("_test.go");
      if (isTest && !tested.has(folder)) continue;
      const text = textOfFile(file);
      const imports = [...(text.match(IMPORTS) ?? []).join("\n").matchAll(IMPORT)];
      const testing = imports.find(([, , path]) => path === "testing");
      if (isTest && has(text, "os.Stderr", COMPARES_STDERR)) return true;
      if (!isVerbose && (has(text, '"test.v"', ASKS_FLAG) || (testing && callsVerbose(text, testing[1]?.trim()))))
        return true;
      for (const [, , path = ""] of origin === "own" || testing ? imports : []) {
        const inProject = folderIn(own, path);
        const next = inProject ?? (isTest || testing ? folderIn(required, path) : undefined);
        if (next && !folders.has(next)) folders.set(next, inProject ? "own" : "library");
      }
    }
  }
  return false;
}

function callsVerbose(text: string, alias = "testing"): boolean {
  return has(text, "Verbose", new RegExp(`\\b${alias === "." ? "" : `${alias}\\.`}Verbose\\b`));
}

function has(text: string, cue: string, pattern: RegExp): boolean {
  return text.includes(cue) && pattern.test(text.replace(/^[ \t]*\/\/.*/gm, ""));
}

function foldersOf(pattern: string, workFolder: string, roots: ModuleRoot[]): string[] {
  if (pattern === "all" || pattern === "work") return roots.flatMap(({ folder }) => foldersBelow(folder));
  const [stem = "", wildcard] = pattern.split(/\/?\.\.\./);
  const folder = folderIn(roots, stem) ?? resolve(workFolder, stem);
  if (wildcard !== undefined) return foldersBelow(folder);
  return [pattern.endsWith(".go") ? dirname(folder) : folder];
}

function foldersBelow(folder: string): string[] {
  const inner = listFolder(folder).filter(
    (it) => it.isDirectory() && !/^(?:[._].*|vendor|testdata|node_modules)$/.test(it.name),
  );
  return [folder, ...inner.flatMap(({ name }) => foldersBelow(join(folder, name)))];
}

/** The module cache writes a capital as `!` and the small letter. */
function requiredBy({ folder }: ModuleRoot): ModuleRoot[] {
  const { GOMODCACHE, GOPATH } = process.env;
  const cache = GOMODCACHE || join(GOPATH?.split(delimiter)[0] || join(homeFolder(), "go"), "pkg", "mod");
  const isVendored = listFolder(join(folder, "vendor")).length > 0;
  return [...textOfFile(join(folder, "go.mod")).matchAll(REQUIREMENT)].map(([, name = "", version]) => {
    const cached = `${name}@${version}`.replace(/[A-Z]/g, (letter) => `!${letter.toLowerCase()}`);
    return { name, folder: isVendored ? join(folder, "vendor", name) : join(cache, cached) };
  });
}
