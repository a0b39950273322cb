// The calls of programs that run a package's scripts: npm-run-all, Turborepo and Nx.

import { join } from "node:path";
import picomatch from "picomatch";
import type { Call } from "../model/script.js";
import { flagValues, hasFlag, onlyFlags, parseFlags } from "../shell/flags.js";
import { readOrEmpty } from "../system/files.js";
import { unique } from "../text/order.js";
import { baseName } from "../text/paths.js";
import { filteredPackages, packageCalls } from "./package-scripts.js";
import { execWords, managerOf, nearestPackage, scriptWords } from "./packages.js";
import { asPart, callIn, folderOf, inFolder, inRace, inSequence, marked, type Scope, unreadable } from "./scope.js";

const LAUNCHER = /^(?:npx|bunx|pnpm|yarn|exec)$/;

export function taskRunnerCalls(argv: string[], outer: Scope): Call[] | undefined {
  const [program = "", ...args] = argv.slice(argv.findIndex((word) => !LAUNCHER.test(word)));
  const read = { "run-s": runAll, "run-p": runAll, "npm-run-all": runAll, turbo, nx }[baseName(program)];
  if (typeof read !== "function") return undefined;
  const calls = read(args, { ...outer, manager: outer.manager ?? managerOf(folderOf(outer)) }, baseName(program));
  return calls.length > 0 ? calls : undefined;
}

function runAll(args: string[], scope: Scope, program: string): Call[] {
  const letters = { c: "continue-on-error", p: "parallel" };
  const flags = parseFlags(args, { values: ["max-parallel", "npm-path"], letters });
  const scripts = Object.keys(nearestPackage(folderOf(scope))?.scripts ?? {});
  const asPath = (name: string): string => name.replaceAll(":", "/");
  const lists = flagValues(flags, "").flatMap((task) => {
    const [pattern = "", ...passed] = task.split(" ");
    return scripts
      .filter((name) => pattern && picomatch.isMatch(asPath(name), asPath(pattern)))
      .map((name) => scope.read([...scriptWords(scope.manager ?? "npm", name), ...passed], scope));
  });
  if (hasFlag(flags, "continue-on-error")) return lists.flat();
  return program === "run-p" || hasFlag(flags, "parallel") ? inRace(lists, scope) : inSequence(lists);
}

function turbo(args: string[], scope: Scope): Call[] {
  const dashes = args.includes("--") ? args.indexOf("--") : args.length;
  const values = ["filter", "concurrency", "cache-dir", "output-logs", "log-order", "log-prefix", "ui", "env-mode"];
  const flags = parseFlags(args.slice(0, dashes), { values, letters: { F: "filter" } });
  const tasks = flagValues(flags, "").filter((word, at) => at > 0 || word !== "run");
  const turboRun = [...execWords(scope.manager), "turbo", "run"];
  const lists = filteredPackages(folderOf(scope), flagValues(flags, "filter")).flatMap((owner) =>
    tasks
      .filter((task) => owner.scripts[task])
      .map((task) => {
        const earlier = tasksBefore(task, "turbo.json", scope);
        // `name...` is the package with those that it depends on.
        const build = earlier.length > 0 ? [callIn(scope, [...turboRun, ...earlier, `--filter=${owner.name}...`])] : [];
        const calls = packageCalls(owner, task, args.slice(dashes + 1), scope);
        const own = asPart(calls, inFolder(scope, owner.folder), task, scriptWords(scope.manager ?? "npm", task), {
          failureLine: { printer: "Failed:", text: `${owner.name}#${task}` },
        });
        return inSequence([build, own]);
      }),
  );
  // A task whose result is cached does not run.
  return marked(hasFlag(flags, "continue") ? lists.flat() : inRace(lists, scope), { isSure: false });
}

/** Reads only targets that are package scripts. Nx drops the quotes of extra arguments, so those are not followed. */
function nx(args: string[], scope: Scope): Call[] {
  const lists = ["target", "targets", "projects"];
  const flags = parseFlags(args, { values: ["base", "head"], lists, letters: { t: "targets", p: "projects" } });
  const listed = (...names: string[]): string[] =>
    onlyFlags(flags, ...names).flatMap(({ value = "", words }) =>
      [value, ...words.slice(2)].flatMap((it) => it.split(",")),
    );
  const [verb = "", operand = ""] = flagValues(flags, "");
  const [project = "", ...target] = verb === "run" ? operand.split(":") : [operand, verb];
  const isMany = verb === "run-many" || verb === "affected";
  const tasks = isMany ? listed("target", "targets") : [target.join(":")];
  const owners = filteredPackages(folderOf(scope), isMany ? listed("projects") : [project]);
  const nxRun = [...execWords(scope.manager), "nx", "run-many"];
  const calls = owners.flatMap((owner) =>
    tasks
      .filter((task) => owner.scripts[task] && (isMany || owner.name === project))
      .flatMap((task) => {
        const earlier = tasksBefore(task, "nx.json", scope);
        // With `^build`, the dependencies must be built too, so the target is run for every project.
        const only = readOrEmpty(join(folderOf(scope), "nx.json")).includes('"^') ? [] : [`--projects=${owner.name}`];
        const build = earlier.length > 0 ? [callIn(scope, [...nxRun, `--targets=${earlier.join()}`, ...only])] : [];
        const own = scriptWords(scope.manager ?? "npm", task);
        return inSequence([
          build,
          asPart(packageCalls(owner, task, [], scope), inFolder(scope, owner.folder), task, own),
        ]);
      }),
  );
  // Plugins and project.json add targets that no script shows.
  return calls.length > 0 ? [...marked(calls, { isSure: false }), unreadable(scope)] : [];
}

/** A task's `dependsOn`. The file may hold comments, so it is searched and not parsed. */
function tasksBefore(task: string, file: string, scope: Scope): string[] {
  const config = readOrEmpty(join(folderOf(scope), file)).replace(/\s+/g, "");
  const entry = config.split(`"${task}":{`)[1]?.split("}", 1)[0] ?? "";
  const names = /"dependsOn":\[([^\]]*)/.exec(entry)?.[1]?.match(/[\w:#@/.-]+/g) ?? [];
  return unique(names).filter((name) => name !== task);
}
