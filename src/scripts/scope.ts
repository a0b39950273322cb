// Shared by the script readers: the folder and variables in which a command runs, and ways to combine its calls.
import { resolve } from "node:path";
import type { Command } from "../model/command.js";
import type { Call, Part } from "../model/script.js";
import { projectPath } from "../system/files.js";

export interface Scope {
  projectRoot: string;
  cwd: string;
  env: Record<string, string>;
  /** Nothing but `cwd` and `env` differs from the user's shell. */
  isExact: boolean;
  /** The package manager whose script this is. It puts the package's programs on PATH. */
  manager?: string;
  depth: number;
  /** Whether a runner claims a command. A claimed command is never read as a script, even `./gradlew`. */
  isTool(command: Command): boolean;
  /** The calls of a command that a script holds. */
  read(argv: string[], scope: Scope): Call[];
}

/** Gives the calls of a command, or `undefined` if it is not this reader's kind of command. */
export type ScriptReader = (argv: string[], scope: Scope) => Call[] | undefined;

export function commandIn({ cwd, env }: Scope, argv: string[]): Command {
  return { argv, ...(cwd !== "." && { cwd }), ...(Object.keys(env).length > 0 && { env }) };
}

export function callIn(scope: Scope, argv: string[]): Call {
  return {
    ...commandIn(scope, argv),
    needs: [],
    within: [],
    canFailCommand: true,
    isSure: true,
    isExact: scope.isExact,
  };
}

/** Stands for a part of a script that may start anything, or end the script. */
export function unreadable(scope: Scope): Call {
  return { ...callIn(scope, []), isExact: false };
}

export function folderOf({ projectRoot, cwd }: Scope): string {
  return resolve(projectRoot, cwd);
}

export function inFolder(scope: Scope, folder: string): Scope {
  return { ...scope, cwd: projectPath(scope.projectRoot, resolve(folderOf(scope), folder)) };
}

/** Each runs only if those before it passed. */
export function inSequence(lists: Call[][]): Call[] {
  const passed: Call[] = [];
  return lists.flatMap((calls) => {
    for (const call of calls) call.needs.unshift(...passed);
    passed.push(...calls.filter(({ canFailCommand }) => canFailCommand));
    return calls;
  });
}

/** The lists run in parallel, and the first failure stops the others. Only a test tool shows that it finished. */
export function inRace(lists: Call[][], scope: Scope): Call[] {
  const calls = lists.flat();
  return lists.length < 2 || calls.every(scope.isTool) ? calls : [...calls, unreadable(scope)];
}

export function marked(calls: Call[], flags: Partial<Pick<Call, "canFailCommand" | "isSure" | "isExact">>): Call[] {
  return calls.map((call) => Object.assign(call, flags));
}

export function asPart(calls: Call[], scope: Scope, name: string, argv: string[], more: Partial<Part> = {}): Call[] {
  const part = { name, command: scope.isExact ? commandIn(scope, argv) : undefined, ...more };
  for (const call of calls) call.within.unshift(part);
  return calls;
}
