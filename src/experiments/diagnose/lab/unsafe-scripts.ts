// Finds scripts of a revision that would get past the copy and its guards.
import { relative } from "node:path";
import escapeRegExp from "escape-string-regexp";
import { ask, type Git } from "../../../system/git.js";
import { homeFolder } from "../../../system/home.js";
import { isInside } from "./mirror.js";

const SCRIPTS = [
  "*[Mm]akefile",
  "*.mk",
  "*.sh",
  "*package.json",
  "*tox.ini",
  "*noxfile.py",
  "*[Jj]ustfile",
  "*Taskfile.y*ml",
  "scripts/*",
  "bin/*",
];
const WORD_START = `(^|[[:space:]"'=:(])`;
/** These write to the user's packages, and no variable turns them elsewhere. */
const UNGUARDED = [
  // conda install numpy
  "(conda|mamba) +(install|develop|env +update)",
  // uv pip install --system .
  "pip +(install|sync) .*--system",
  // ~/envs/shop/bin/pip install -e .
  `${WORD_START}(/|~|\\$[({]?HOME)[^ ]*/bin/(pip[0-9.]*|python[0-9.]* -m pip) +(un)?install`,
  "yarn +link|mix +archive\\.install|publishToMavenLocal",
];
/** This is unsafe only without a virtual environment, since one is copied. */
const SETUP_PY = "setup\\.py +(develop|install)";

export interface Exposure {
  /** The user's project and packages. A script that names one would reach past the copy. */
  folders: string[];
  hasVirtualEnv: boolean;
  /** What runs besides the test tool. Unsafe installs are looked for in `preparation`, or if that is unknown, in every script. */
  scripts: "none" | "unknown" | { preparation: string };
}

/** Why a revision must not be run, if so. */
export async function whyUnsafe(
  git: Git,
  tree: string,
  { folders, hasVirtualEnv, scripts }: Exposure,
): Promise<string | undefined> {
  if (scripts === "none") return undefined;
  const home = homeFolder();
  const spellings = folders.flatMap((it) => {
    const belowHome = home && isInside(home, it) ? [`(~|HOME[)}"]*)/${escapeRegExp(relative(home, it))}`] : [];
    return [WORD_START + escapeRegExp(it), ...belowHome].map((path) => `${path}($|[^[:alnum:]_.-])`);
  });
  const installs = [...UNGUARDED, ...(hasVirtualEnv ? [] : [SETUP_PY])];
  if (scripts !== "unknown" && new RegExp(installs.join("|").replaceAll("[:space:]", "\\s")).test(scripts.preparation))
    return "it was not run, since its script could write to your own packages";
  const pattern = [...spellings, ...(scripts === "unknown" ? installs : [])].join("|").replaceAll("\\x2d", "-");
  const found = await ask(git, ["grep", "-I", "-l", "-E", "-e", pattern, tree, "--", ...SCRIPTS]).catch(() => "");
  const file = found.split("\n", 1)[0]?.slice(tree.length + 1);
  return file ? `it was not run, since ${file} could write to your own files or packages` : undefined;
}
