// The calls of a command of npm, pnpm, Yarn or Bun.
import { resolve } from "node:path";
import type { Call } from "../model/script.js";
import { type Flag, flagValues, flagWords, hasFlag, parseFlags } from "../shell/flags.js";
import { quoteWord } from "../shell/posix.js";
import { baseName } from "../text/paths.js";
import { nearestPackage, type Package, scriptWords, workspacesOf } from "./packages.js";
import { asPart, folderOf, inFolder, inRace, inSequence, marked, type Scope } from "./scope.js";
import { scriptCalls } from "./shell.js";

const FOLDER_FLAGS = ["prefix", "dir", "cwd"];
const FILTER_FLAGS = ["workspace", "filter", "include"];
const OTHERS_WITH_VALUE = ["loglevel", "package", "workspace-concurrency", "reporter", "jobs", "exclude", "from"];
const VALUES = [...FOLDER_FLAGS, ...FILTER_FLAGS, ...OTHERS_WITH_VALUE];
const EXEC = ["exec", "x", "dlx"];
const VERBS = [...EXEC, "run", "run-script", "workspaces", "foreach"];

/** What a package manager's command line asks for. */
interface Request {
  manager: string;
  /** A script, or a program of a dependency. */
  name: string;
  verbs: string[];
  /** The manager's own flags and words. */
  own: Flag[];
  /** The arguments for the script or program. */
  args: string[];
  filters: string[];
}

export function packageScriptCalls([program = "", ...rest]: string[], outer: Scope): Call[] | undefined {
  const manager = /^(npm|pnpm|yarn|bun)(?:\.cmd)?$/.exec(baseName(program))?.[1];
  const request = manager && parseRequest(manager, rest);
  if (!request) return undefined;
  const { name, verbs, own, args, filters } = request;
  const isExec = verbs.some((verb) => EXEC.includes(verb));
  // pnpm 9 drops or refuses the flags after `pnpm test`. Only `pnpm run test` is sure to pass them on.
  const isPnpmTest = manager === "pnpm" && name === "test" && verbs.length === 0;
  const isExact = outer.isExact && !(isPnpmTest && args.some((word) => word.startsWith("-")));
  const scope = {
    ...inFolder(outer, flagValues(own, ...FOLDER_FLAGS).at(-1) ?? "."),
    manager,
    ...(!isExact && { isExact }),
  };
  const home = nearestPackage(folderOf(scope));
  const ownWords = isPnpmTest ? [...flagWords(own.slice(0, -1)), "run", name] : flagWords(own);
  const asOwnPart = (calls: Call[]): Call[] => asPart(calls, outer, name, [program, ...ownWords]);

  if (filters.length === 0 && !verbs.includes("workspaces") && !hasFlag(own, "workspaces", "recursive")) {
    const isScript = !isExec && home?.scripts[name] && (manager !== "bun" || name !== "test" || verbs.length > 0);
    if (isScript) return asOwnPart(packageCalls(home, name, args, scope));
    // With `--prefix` or `--dir`, the program runs in that folder.
    return scope.cwd !== outer.cwd && (isExec || manager !== "npm") ? scope.read([name, ...args], scope) : undefined;
  }
  const packages = [
    ...(home && hasFlag(own, "include-workspace-root") ? [home] : []),
    ...filteredPackages(folderOf(scope), filters),
  ];
  const lists = packages.flatMap((owner) => {
    const inside = inFolder(scope, owner.folder);
    if (isExec) return [inside.read([name, ...args], inside)];
    if (!owner.scripts[name]) return [];
    const failureLine = manager === "npm" ? { printer: "npm", text: `location ${owner.folder}\n` } : undefined;
    return [asPart(packageCalls(owner, name, args, inside), inside, name, scriptWords(manager, name), { failureLine })];
  });
  const goesOn = manager === "npm" || hasFlag(own, "no-bail");
  // A filter is matched only roughly here, so these packages may not all have run.
  const calls = marked(goesOn ? lists.flat() : inRace(lists, scope), filters.length > 0 ? { isSure: false } : {});
  return calls.length > 0 ? asOwnPart(calls) : undefined;
}

function parseRequest(manager: string, words: string[]): Request | undefined {
  // pnpm's `-w` means the workspace's root, while npm's names a workspace.
  const letters = { C: "dir", F: "filter", r: "recursive", w: manager === "npm" ? "workspace" : "workspace-root" };
  const spelt = words.map((word) => (word === "-ws" || word === "--ws" ? "--workspaces" : word));
  const flags = parseFlags(spelt, { values: VALUES, letters });
  const bare = flags.filter(({ name }) => name === "");
  const named = manager === "yarn" && bare[0]?.value === "workspace" ? 2 : 0;
  const count = bare.findIndex(({ value = "" }, at) => at >= named && !VERBS.includes(value));
  const subject = bare[count];
  if (!subject?.value) return undefined;

  const at = flags.indexOf(subject);
  const dashes = flags.findIndex(({ name }) => name === "--");
  // npm keeps every flag before `--` for itself. The other managers pass on all that follows the script's name.
  const isOwn = ({ name }: Flag, index: number): boolean =>
    index <= at || (manager === "npm" && name !== "" && (dashes < 0 || index < dashes));
  const own = flags.filter(isOwn);
  const args =
    manager === "npm"
      ? flagWords(flags.filter((it, index) => !isOwn(it, index)))
      : words.slice(words.indexOf(subject.value) + 1);
  const mark = manager === "npm" ? args.indexOf("--") : manager !== "pnpm" && args[0] === "--" ? 0 : -1;
  return {
    manager,
    name: count === 0 && /^t(?:st)?$/.test(subject.value) ? "test" : subject.value,
    verbs: flagValues(bare.slice(0, count), ""),
    own,
    args: args.filter((_, index) => index !== mark),
    filters: [...flagValues(own, ...FILTER_FLAGS), ...flagValues(bare.slice(1, named), "")],
  };
}

/** A script with its `pre` and `post` scripts. */
export function packageCalls({ folder, scripts }: Package, name: string, args: string[], outer: Scope): Call[] {
  const scope = inFolder(outer, folder);
  const hook = (hookName: string): Call[] =>
    asPart(scriptCalls(scripts[hookName] ?? "", scope), scope, hookName, scriptWords(scope.manager ?? "npm", hookName));
  const main = scriptCalls([scripts[name], ...args.map(quoteWord)].join(" "), scope);
  return inSequence([hook(`pre${name}`), main, hook(`post${name}`)]);
}

/** The packages that the filters select. A filter that is not a plain name or path may select any of them. */
export function filteredPackages(folder: string, filters: string[]): Package[] {
  const all = workspacesOf(folder);
  const found = filters.map((filter) => all.find((it) => it.name === filter || it.folder === resolve(folder, filter)));
  return found.length > 0 && found.every((it) => it !== undefined) ? found : all;
}
