// The calls of a make command.

import { join, resolve } from "node:path";
import type { Call } from "../model/script.js";
import { parseAssignments } from "../shell/env-prefix.js";
import { flagValues, flagWords, hasFlag, onlyFlags, parseFlags } from "../shell/flags.js";
import { isFile, statOf } from "../system/files.js";
import { unique } from "../text/order.js";
import { baseName } from "../text/paths.js";
import { assign, expand, type Makefile, type Rule, readMakefile } from "./makefile.js";
import { asPart, folderOf, inFolder, inSequence, marked, type Scope, unreadable } from "./scope.js";
import { scriptCalls } from "./shell.js";

const FLAGS = {
  values: ["directory", "file", "makefile", "include-dir", "old-file", "what-if"],
  letters: {
    C: "directory",
    f: "file",
    I: "include-dir",
    k: "keep-going",
    i: "ignore-errors",
    j: "jobs",
    n: "dry-run",
  },
};

export function makeCalls([program = "", ...args]: string[], outer: Scope): Call[] | undefined {
  if (!/^g?make$/.test(baseName(program))) return undefined;
  const flags = parseFlags(args, FLAGS);
  const inside = flagValues(flags, "directory").reduce(inFolder, outer);
  const path = [...flagValues(flags, "file", "makefile"), "GNUmakefile", "makefile", "Makefile"]
    .map((name) => resolve(folderOf(inside), name))
    .find(isFile);
  if (!path || hasFlag(flags, "dry-run", "ignore-errors")) return undefined;

  const words = flagValues(flags, "").filter((word) => !/^\d+$/.test(word));
  const overrides = words.filter((word) => word.includes("="));
  const makefile = readMakefile(path, parseAssignments(overrides));
  const named = words.filter((word) => !word.includes("="));
  const usual = makefile.variables.get(".DEFAULT_GOAL") ?? [...makefile.rules.keys()].find((it) => !/^\.|%/.test(it));
  const goals = named.length > 0 ? named : [usual ?? ""];
  if (!goals.every((goal) => makefile.rules.has(goal))) return undefined;

  const scope = { ...inside, isExact: inside.isExact && !makefile.isPartial };
  const own = [program, ...flagWords(onlyFlags(flags, "directory", "file", "makefile")), ...overrides];
  const phony = makefile.rules.get(".PHONY")?.prerequisites ?? [];
  const recipes: Call[][] = [];
  const made = new Map<string, Call[]>();
  /** Gives the calls of a target and of all that it is made from. */
  const make = (target: string, inherited: Makefile): Call[] => {
    const rule = makefile.rules.get(target);
    if (!rule || made.has(target)) return made.get(target) ?? [];
    made.set(target, []);
    const local = { ...inherited, variables: new Map(inherited.variables), exported: new Set(inherited.exported) };
    for (const line of rule.assignments) assign(local, line);
    const before = unique(rule.prerequisites.flatMap((it) => make(it, local)));
    const failureLine = { printer: "make", text: `${target}] Error ` };
    const calls = asPart(recipeCalls(target, rule, local, scope), outer, target, [...own, target], { failureLine });
    // make skips the recipe of a file that exists and is up to date.
    if (!phony.includes(target) && statOf(join(folderOf(scope), target))) marked(calls, { isSure: false });
    for (const call of calls) call.needs.unshift(...before.filter(({ canFailCommand }) => canFailCommand));
    recipes.push(calls);
    made.set(target, [...before, ...calls]);
    return [...before, ...calls];
  };
  for (const goal of goals) make(goal, makefile);

  const [goesOn, isParallel] = [hasFlag(flags, "keep-going"), hasFlag(flags, "jobs")];
  const calls = goesOn || isParallel ? recipes.flat() : inSequence(recipes);
  return makefile.isPartial || (isParallel && !goesOn) ? [...calls, unreadable(scope)] : calls;
}

function recipeCalls(target: string, { recipe, prerequisites }: Rule, makefile: Makefile, outer: Scope): Call[] {
  const automatic = { "@": target, "<": prerequisites[0] ?? "", "^": prerequisites.join(" ") };
  const local = { ...makefile, variables: new Map([...makefile.variables, ...Object.entries(automatic)]) };
  const set = [...makefile.exported].filter((name) => makefile.variables.has(name) && name !== "SHELL");
  const env = Object.fromEntries(set.map((name) => [name, expand(`$(${name})`, local)]));
  const isExact = outer.isExact && !Object.values(env).some((value) => value.includes("$"));
  const scope = { ...outer, env: { ...outer.env, ...env }, isExact };
  const lines = recipe.map((line) => /^([-@+\s]*)(.*)/s.exec(expand(line, local)) as string[]);
  if (makefile.rules.has(".ONESHELL")) return scriptCalls(lines.map(([, , line]) => line).join("\n"), scope);
  return inSequence(
    lines.map(([, marks = "", line = ""]) =>
      marked(scriptCalls(line, scope), marks.includes("-") ? { canFailCommand: false } : {}),
    ),
  );
}
