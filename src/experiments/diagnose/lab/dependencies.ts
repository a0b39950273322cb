// How a revision's dependencies differ from those that are installed, and the commands that install its own.
import { join, posix } from "node:path";
import type { Agent } from "package-manager-detector";
import { resolveCommand } from "package-manager-detector/commands";
import type { Command } from "../../../model/command.js";
import { managerOf } from "../../../scripts/packages.js";
import { isFile } from "../../../system/files.js";
import { ask, type Git } from "../../../system/git.js";
import { groupBy, unique } from "../../../text/order.js";
import { type Declared, declaredIn, declaresPackages } from "./declared-packages.js";
import type { TestSources } from "./test-sources.js";

/** An upgrade of these changes how a test runs, and hardly what the project's code computes. */
const TEST_TOOLS = /^(?:pytest|vitest|jest|@jest\/globals|mocha)$/;
/** Python packages whose name has nothing of what is imported. */
const IMPORTED_AS: Record<string, string> = {
  pil: "pillow",
  bs4: "beautifulsoup4",
  sklearn: "scikit-learn",
  cv2: "opencv",
};
const NODE_LOCKS = ["package-lock.json", "npm-shrinkwrap.json", "yarn.lock", "pnpm-lock.yaml", "bun.lock"];

const LOWER_BOUND = /^>=?[\w.]+$/;

const normal = (name: string): string => name.toLowerCase().replace(/[._]/g, "-");

export type Dependencies = ReturnType<typeof openDependencies>;

export function openDependencies(git: Git, present: string, sources: TestSources) {
  const show = (tree: string, path: string): Promise<string> =>
    ask(git, ["cat-file", "blob", `${tree}:${path}`]).catch(() => "");
  const isDeclaration = (path: string): boolean =>
    declaresPackages(path) && !/(?:^|\/)(?:docs?|examples?|node_modules)\//.test(path);

  /** The manifests and lockfiles of a tree that are not as today, with their blobs. */
  async function differing(tree: string): Promise<{ path: string; blob: string }[]> {
    const fields = (await ask(git, ["diff-tree", "-r", "-z", present, tree])).split("\0");
    return fields.flatMap((path, at) =>
      at % 2 === 1 && isDeclaration(path) ? [{ path, blob: fields[at - 1]?.split(" ")[3] ?? "" }] : [],
    );
  }

  async function declared(tree: string, paths: string[]): Promise<Map<string, Declared[]>> {
    const found: Declared[] = [];
    for (const path of paths) found.push(...declaredIn(path, await show(tree, path)));
    return groupBy(found, ({ name }) => normal(name));
  }

  return {
    differing,
    /** The packages that `files` use, directly or not, and of which the revision asks for another version. */
    async changedFor(revision: string, files: string[], blamedText?: string): Promise<string[]> {
      const paths = (await differing(revision)).map(({ path }) => path);
      if (paths.length === 0) return [];
      const [then, now] = [await declared(revision, paths), await declared(present, paths)];
      const imports = [];
      for (const path of files) imports.push(sources.importsOf(path, await show(revision, path)));
      const reached = sources.closureOf(imports.flatMap((it) => it.files)).map((it) => sources.importsOf(it));
      const imported = unique([...imports, ...reached].flatMap((it) => it.packages)).map(normal);
      const isImported = (name: string): boolean =>
        imported.some((it) =>
          [it, `py${it}`, `${it}s`].some((form) => `-${name}-`.includes(`-${IMPORTED_AS[it] ?? form}-`)),
        );
      const used = new Set(
        [...now.keys()].filter((name) => isImported(name) && !TEST_TOOLS.test(name) && !name.startsWith("pytest-")),
      );
      for (const name of used)
        for (const it of now.get(name)?.flatMap(({ uses = [] }) => uses) ?? []) used.add(normal(it));
      const versions = (entries: Declared[] = []): string =>
        unique(entries.map(({ version }) => version))
          .sort()
          .join();
      // Today's version satisfies a mere lower bound. That is not trusted if the blamed change names the package.
      const isSatisfied = (name: string): boolean =>
        blamedText !== undefined &&
        LOWER_BOUND.test(versions(then.get(name))) &&
        !imported.some((it) => name.includes(it) && normal(blamedText).includes(it));
      return [...used].filter(
        (name) =>
          then.has(name) && now.has(name) && versions(then.get(name)) !== versions(now.get(name)) && !isSatisfied(name),
      );
    },
  };
}

/** Installs what the files at `paths` declare, in the checkout `root`. Or why that cannot be done. */
export function installCommands(root: string, paths: string[], virtualEnv: string | undefined): Command[] | string {
  const commands = new Map<string, Command>();
  for (const path of paths.filter((it) => isFile(join(root, it)))) {
    const cwd = join(root, posix.dirname(path));
    const command = /\.json$|yarn|pnpm|bun/.test(posix.basename(path))
      ? nodeInstall(cwd)
      : path.endsWith("mix.lock")
        ? { argv: ["mix", "deps.get"], cwd }
        : virtualEnv && pythonInstall(cwd, posix.basename(path), virtualEnv);
    if (!command) return "its Python packages are in no virtual environment, so its own cannot be installed";
    commands.set(JSON.stringify(command), command);
  }
  return [...commands.values()];
}

function nodeInstall(cwd: string): Command {
  const isLocked = NODE_LOCKS.some((it) => isFile(join(cwd, it)));
  const { command = "npm", args = [] } =
    resolveCommand(managerOf(cwd) as Agent, isLocked ? "frozen" : "install", []) ?? {};
  return { argv: [command, ...args], cwd };
}

function pythonInstall(cwd: string, file: string, virtualEnv: string): Command {
  const env = { VIRTUAL_ENV: virtualEnv, UV_PROJECT_ENVIRONMENT: virtualEnv };
  const locked = { uv: ["sync", "--frozen", "--inexact"], poetry: ["install"], pdm: ["sync"] };
  const [manager, args] = Object.entries(locked).find(([name]) => isFile(join(cwd, `${name}.lock`))) ?? [];
  if (manager && args) return { argv: [manager, ...args], cwd, env };
  if (file.startsWith("Pipfile")) return { argv: ["pipenv", "sync", "--dev"], cwd, env };
  // An environment that uv made has no pip.
  const pip = isFile(join(virtualEnv, "bin/pip")) ? [join(virtualEnv, "bin/python"), "-m", "pip"] : ["uv", "pip"];
  return { argv: [...pip, "install", ...(file.endsWith(".txt") ? ["-r", file] : ["-e", "."])], cwd, env };
}
