// Keeps a build in the copy away from what the user has installed.
import { delimiter, join, resolve } from "node:path";
import type { Command } from "../../../model/command.js";
import { statOf } from "../../../system/files.js";
import type { Mirror } from "./mirror.js";

/** These keep their values, even where those lie inside a copied folder. */
const STAYS = /^(?:HOME|TMPDIR|TE?MP|XDG_\w+)$/;

/** Sends what a build installs for the whole machine to `folder`, or makes the install fail. */
function guardsFor(folder: string, env: NodeJS.ProcessEnv): Record<string, string> {
  const bin = join(folder, "bin");
  return {
    PATH: [bin, env.PATH].join(delimiter),
    npm_config_prefix: folder,
    NPM_CONFIG_PREFIX: folder,
    npm_config_global_dir: join(folder, "pnpm"),
    npm_config_global_bin_dir: bin,
    pnpm_config_global_dir: join(folder, "pnpm"),
    pnpm_config_global_bin_dir: bin,
    // Yarn 1 takes its settings from npm's variables too.
    npm_config_global_folder: join(folder, "yarn"),
    BUN_INSTALL_GLOBAL_DIR: join(folder, "bun"),
    BUN_INSTALL_BIN: bin,
    PIP_REQUIRE_VIRTUALENV: "true",
    PIPX_HOME: join(folder, "pipx"),
    PIPX_BIN_DIR: bin,
    UV_TOOL_DIR: join(folder, "uv"),
    UV_TOOL_BIN_DIR: bin,
    UV_SYSTEM_PYTHON: "false",
    // uv and Poetry would make a new environment, which needs the network: https://docs.astral.sh/uv/reference/environment/
    UV_NO_SYNC: "1",
    POETRY_VIRTUALENVS_CREATE: "false",
    // A .pyc is matched to its source by size and time, which two revisions may share: https://peps.python.org/pep-0552/
    PYTHONDONTWRITEBYTECODE: "1",
    GOBIN: bin,
    CARGO_INSTALL_ROOT: folder,
    MIX_ESCRIPTS: bin,
    MAVEN_OPTS: `${env.MAVEN_OPTS ?? ""} -Dmaven.install.skip=true -Dmaven.deploy.skip=true`.trim(),
  };
}

/** The command for the copy: every path in it, and in the variables that it inherits, leads there. */
export function guarded(
  command: Command,
  unset: string[],
  mirror: Mirror,
  projectRoot: string,
  globalFolder: string,
): Command {
  const moved = Object.entries({ ...process.env, ...command.env }).flatMap(([name, value]) =>
    value !== undefined && !unset.includes(name) && !STAYS.test(name) && mirror.move(value) !== value
      ? [[name, mirror.move(value)]]
      : [],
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
