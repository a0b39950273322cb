// Helpers for the commands of tools that have a console reader but no probe.
import { join, posix } from "node:path";
import type { Command } from "../../model/command.js";
import type { TestRef } from "../../model/report.js";
import type { Project, Target } from "../../model/runner.js";
import { isFile } from "../../system/files.js";
import { baseName, isAbsoluteAnywhere, slashes } from "../../text/paths.js";

const MOST_LAUNCHER_WORDS = 8;
/** `bundle exec rspec`, `php -d memory_limit=1G vendor/bin/phpunit`, `pnpm exec playwright` */
const LAUNCHER = /^(?:bundle|php[\d.]*|ruby|composer|npx|npm|pnpm|yarn|bunx?)$/;

/** The number of words that start the program, or 0 if the command starts another. */
export function launcherLength(argv: string[], program: RegExp): number {
  const names = argv.slice(0, MOST_LAUNCHER_WORDS).map((word) => baseName(word).replace(/\.(?:bat|cmd|exe)$/i, ""));
  const at = names.findIndex((name) => program.test(name));
  const isInstall = names.slice(0, at).some((name) => /^(?:add|install|i|require|update|remove)$/.test(name));
  return at === 0 || (at > 0 && LAUNCHER.test(names[0] as string) && !isInstall) ? at + 1 : 0;
}

/** A path from a log cannot be trusted. It is given to a tool only if it stays in the project and is not an option. */
export function safePath(path: string | undefined): string | undefined {
  const isSafe = path && /^[\p{L}\p{N}_.]/u.test(path) && !isAbsoluteAnywhere(path);
  return isSafe && !slashes(path).split("/").includes("..") ? path : undefined;
}

/** A test's file, from the folder that the tool runs in. */
export function fileArgument({ file }: TestRef, { cwd = "." }: Command): string | undefined {
  return safePath(file && posix.relative(`/${cwd}`, `/${file}`));
}

export function inBundle(projectRoot: string, ...argv: string[]): string[] {
  return isFile(join(projectRoot, "Gemfile")) ? ["bundle", "exec", ...argv] : argv;
}

/** A project that can only select tests. `narrow` gives the argv for some tests, or `undefined` if it cannot. */
export function selectingProject(
  usual: string[],
  narrow: (tests: TestRef[], own: Command, seed: Target["seed"]) => string[] | undefined,
): Project {
  const unseen = "the console does not say which tests ran before";
  return {
    cannot: { order: unseen },
    command: ({ tests, seed }, own = { argv: usual }) => ({
      ...own,
      argv: (tests?.length ? narrow(tests, own, seed) : undefined) ?? own.argv,
    }),
  };
}
