// The project in a scratch folder, where it can be any revision, and where nothing leads back to the user's things.

import { constants, copyFileSync, existsSync, mkdirSync, realpathSync, rmSync } from "node:fs";
import { dirname, join, posix, relative } from "node:path";
import type { Command } from "../../../model/command.js";
import type { CopyNeeds } from "../../../model/runner.js";
import { foldersUp, statOf } from "../../../system/files.js";
import { ask } from "../../../system/git.js";
import { memoize } from "../../../text/memoize.js";
import { slashes } from "../../../text/paths.js";
import { createCheckout, patternOf } from "./checkout.js";
import { guarded } from "./guards.js";
import { findInstalledProject, useCopysSources } from "./installed-project.js";
import { createMirror, isInside } from "./mirror.js";
import type { Repository } from "./repository.js";
import { type Exposure, whyUnsafe } from "./unsafe-scripts.js";
import { findUntracked } from "./untracked.js";

/** Kept between two runs of the same code, so that it is not built again. */
const BUILD_FOLDERS = ["build/", "target/", ".gradle/", "_build/"];

export interface CopyRequest {
  repository: Repository;
  scratch: string;
  command: Command;
  needsOf(copyRoot: string): CopyNeeds;
  scripts: Exposure["scripts"];
  /** When the failing run began and ended. */
  during?: [number, number];
  signal?: AbortSignal;
}

export type Copy = Awaited<ReturnType<typeof openCopy>>;

export async function openCopy({ repository, scratch, command, needsOf, scripts, during, signal }: CopyRequest) {
  const { root: home, folder } = repository;
  const mirror = createMirror(scratch, home, signal);
  const checkout = await createCheckout(repository, mirror.pathOf(home), scratch, signal);
  const projectRoot = join(checkout.root, folder);
  const needs = needsOf(projectRoot);
  const inRepository = (paths: string[] = []): string[] =>
    paths.map((it) => posix.join(folder, it, ".")).filter((it) => !/^\.\.?(?:\/|$)/.test(it));
  const [copied, products] = [inRepository(needs.copied), inRepository(needs.products)];
  const { packages, virtualEnvs, written, loose } = await findUntracked(repository, command, needs.virtualEnv, during);
  const installed = packages.filter((it) => isInside(home, it)).map((it) => slashes(relative(home, it)));
  const uncommitted = await checkout.snapshot([...installed, ...copied, ...products, ...written]);
  const present = uncommitted ?? repository.head;
  const files = (await ask(checkout.git, ["ls-tree", "-r", "-z", "--name-only", present])).split("\0").filter(Boolean);
  const ownPackages = findInstalledProject(home, files, virtualEnvs);
  let current: string | undefined;

  /** False if the revision has a file where a parent folder should be, or a link that leads out of the copy. */
  const hasPlaceFor = (path: string): boolean => {
    const parent = foldersUp(dirname(join(checkout.root, path))).find(statOf) ?? "/";
    return statOf(parent)?.isDirectory() === true && isInside(scratch, realpathSync.native(parent));
  };

  async function restorePackages(): Promise<void> {
    mirror.markStale();
    for (const path of packages)
      if (!isInside(home, path) || hasPlaceFor(relative(home, path))) await mirror.sync(path);
  }

  return {
    checkout,
    projectRoot,
    uncommitted,
    /** Those of the present, relative to the repository. */
    files,
    loose,
    virtualEnv: virtualEnvs[0] && mirror.pathOf(virtualEnvs[0]),
    whyUnsafe: memoize((tree: string) =>
      whyUnsafe(checkout.git, tree, {
        folders: [home, ...packages.filter((it) => !isInside(home, it))],
        hasVirtualEnv: virtualEnvs.length > 0,
        scripts,
      }),
    ),
    /**
     * Checks out `tree`, and removes what earlier runs wrote, except in the folders that the runner asked to have copied.
     * By default the packages are restored for each new tree. Returns the LFS files that have no content.
     */
    async switchTo(tree: string, head: string, withLoose: boolean, ofPackages?: "keep" | "restore"): Promise<string[]> {
      const isNew = tree !== current;
      current = undefined;
      const kept = [...installed, ...copied].map(patternOf);
      const same = [...BUILD_FOLDERS, ...products.map(patternOf)];
      const { links, pointers } = await checkout.switchTo(tree, head, isNew ? kept : [...kept, ...same]);
      if (ofPackages === "restore" || (isNew && !ofPackages)) await restorePackages();
      useCopysSources(ownPackages, home, mirror);
      for (const path of links) await mirror.redirectLink(join(home, path));
      for (const path of copied) {
        if (hasPlaceFor(path) && !existsSync(join(checkout.root, path))) await mirror.sync(join(home, path));
      }
      for (const path of isNew ? products.filter(hasPlaceFor) : [])
        rmSync(join(checkout.root, path), { recursive: true, force: true });
      for (const path of withLoose ? loose.filter(hasPlaceFor) : []) {
        mkdirSync(dirname(join(checkout.root, path)), { recursive: true });
        rmSync(join(checkout.root, path), { force: true });
        copyFileSync(join(home, path), join(checkout.root, path), constants.COPYFILE_FICLONE);
      }
      current = tree;
      return pointers;
    },
    /** The command with its paths pointed at the copy, and with global installs blocked. */
    moved(original: Command, unset: string[] = []): Command {
      const active = needs.virtualEnv && { VIRTUAL_ENV: needs.virtualEnv, UV_PROJECT_ENVIRONMENT: needs.virtualEnv };
      const wanted = { ...original, env: { ...original.env, ...active } };
      const moved = guarded(wanted, unset, mirror, join(home, folder), join(scratch, "global"));
      return { ...moved, env: { ...moved.env, ...needs.env } };
    },
  };
}
