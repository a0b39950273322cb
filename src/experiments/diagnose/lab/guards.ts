// Keeps a build in the copy away from what the user has installed.
import { homedir } from "node:os";
import { delimiter, join, relative, resolve } from "node:path";
import escapeRegExp from "escape-string-regexp";
import type { Command } from "../../../model/command.js";
import { statOf } from "../../../system/files.js";
import { ask, type Git } from "../../../system/git.js";
import { isInside, type Mirror } from "./mirror.js";

const STAYS = /^(?:HOME|TMPDIR|TE?MP|XDG_\w+)$/;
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
/** Commands that write to the user's packages, and that no variable turns elsewhere. */
const UNGUARDED =
  "setup\\.py +(develop|install)|(conda|mamba) +(install|develop|env +update)|pip +(install|sync) .*--system|publishToMavenLocal";

/** Sends what a build installs for the whole machine to `folder`, or makes the install fail. */
function guardsFor(folder: string, env: NodeJS.ProcessEnv): Record<string, string> {
  const bin = join(folder, "bin");
  return {
    PATH: [bin, env.PATH].join(delimiter),
    npm_config_prefix: folder,
    NPM_CONFIG_PREFIX: folder,
    npm_config_global_dir: join(folder, "pnpm"),
    npm_config_global_bin_dir: bin,
    // Yarn 1 takes its settings from npm's variables too.
    npm_config_global_folder: join(folder, "yarn"),
    npm_config_link_folder: join(folder, "yarn-links"),
    BUN_INSTALL_GLOBAL_DIR: join(folder, "bun"),
    BUN_INSTALL_BIN: bin,
    PIP_REQUIRE_VIRTUALENV: "true",
    PIPX_HOME: join(folder, "pipx"),
    PIPX_BIN_DIR: bin,
    UV_TOOL_DIR: join(folder, "uv"),
    UV_TOOL_BIN_DIR: bin,
    UV_SYSTEM_PYTHON: "false",
    // uv and Poetry would install anew, which needs the network.
    UV_NO_SYNC: "1",
    POETRY_VIRTUALENVS_CREATE: "false",
    // Two revisions of a file may share their size and their second.
    PYTHONDONTWRITEBYTECODE: "1",
    GOBIN: bin,
    CARGO_INSTALL_ROOT: folder,
    MIX_ESCRIPTS: bin,
    MAVEN_OPTS: `${env.MAVEN_OPTS ?? ""} -Dmaven.install.skip=true -Dmaven.deploy.skip=true`.trim(),
  };
}

/** The command for the copy: every path in it, and in the variables that it inherits, leads there. */
export function guarded(command: Command, mirror: Mirror, projectRoot: string, globalFolder: string): Command {
  const moved = Object.entries({ ...process.env, ...command.env }).flatMap(([name, value]) =>
    value !== undefined && !STAYS.test(name) && mirror.move(value) !== value ? [[name, mirror.move(value)]] : [],
  );
  const env = { ...command.env, ...Object.fromEntries(moved) };
  const [program = "", ...args] = command.argv.map(mirror.move);
  // A tool beside the repository, named by a relative path.
  const atHome = resolve(projectRoot, command.cwd ?? ".", program);
  const isOnlyAtHome = program.startsWith("../") && mirror.move(atHome) === atHome && statOf(atHome);
  return {
    argv: [isOnlyAtHome ? atHome : program, ...args],
    cwd: command.cwd && mirror.move(command.cwd),
    env: { ...env, ...guardsFor(globalFolder, { ...process.env, ...env }) },
  };
}

/**
 * Why a revision's scripts must not be run, if so: they spell out a folder of the user's, which the copy cannot stand in
 * for. `unguardedToo` also looks for installs that go by no variable.
 */
export async function whyUnsafe(
  git: Git,
  tree: string,
  folders: string[],
  unguardedToo: boolean,
): Promise<string | undefined> {
  const spellings = folders.flatMap((it) => {
    const belowHome = isInside(homedir(), it) ? [`(~|HOME[)}"]*)/${escapeRegExp(relative(homedir(), it))}`] : [];
    return [`(^|[[:space:]"'=:(])${escapeRegExp(it)}`, ...belowHome].map((path) => `${path}($|[^[:alnum:]_.-])`);
  });
  const pattern = [...spellings, ...(unguardedToo ? [UNGUARDED] : [])].join("|").replaceAll("\\x2d", "-");
  const found = await ask(git, ["grep", "-I", "-l", "-E", "-e", pattern, tree, "--", ...SCRIPTS]).catch(() => "");
  const file = found.split("\n", 1)[0]?.slice(tree.length + 1);
  return file ? `it was not run, since ${file} could write to your own files or packages` : undefined;
}
