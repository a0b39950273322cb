// Reads a command, without running anything, for the programs that it starts.

import { join } from "node:path";
import type { Command } from "../model/command.js";
import type { Runner } from "../model/runner.js";
import type { Call } from "../model/script.js";
import { ASSIGNMENT, parseAssignments } from "../shell/env-prefix.js";
import { foldersUp, isFile } from "../system/files.js";
import { coverageWrapperCalls } from "./coverage-wrappers.js";
import { makeCalls } from "./make.js";
import { packageScriptCalls } from "./package-scripts.js";
import { execWords, nearestPackage } from "./packages.js";
import { callIn, commandIn, folderOf, type Scope, type ScriptReader, unreadable } from "./scope.js";
import { shellCalls } from "./shell.js";
import { taskRunnerCalls } from "./task-runners.js";
import { toxCalls } from "./tox.js";

const READERS: ScriptReader[] = [
  shellCalls,
  packageScriptCalls,
  taskRunnerCalls,
  coverageWrapperCalls,
  makeCalls,
  toxCalls,
];
const SETS_VARIABLES = /^(?:\/usr\/bin\/)?(?:env|cross-env)$/;
const DEEPEST = 10;
/** Scripts that call each other can multiply. */
const MOST_CALLS = 500;

/** The whole of a command, as it was read. */
export interface Script {
  calls: Call[];
  /** The command is one test tool, with no script around it. */
  isOneTool: boolean;
  /** The calls that the runner of this name claims. */
  claimedBy(runner: string): Call[];
  /** Whether any runner claims a command. */
  isTool(command: Command): boolean;
  /** Reads another command in the same project. */
  callsOf(command: Command): Call[];
}

export function readScript(command: Command, projectRoot: string, runners: Runner[]): Script {
  const claims = (runner: Runner, it: Command): boolean => it.argv.length > 0 && runner.claims(it, projectRoot);
  const isTool = (it: Command): boolean => runners.some((runner) => claims(runner, it));
  const calls = callsOf(command, projectRoot, isTool);
  const claimed = new Map(runners.map((runner) => [runner.name, calls.filter((it) => claims(runner, it))]));
  return {
    calls,
    isOneTool: calls.length === 1 && [...claimed.values()].some((own) => own.length > 0),
    claimedBy: (runner) => claimed.get(runner) ?? [],
    isTool,
    callsOf: (it) => callsOf(it, projectRoot, isTool),
  };
}

function callsOf(command: Command, projectRoot: string, isTool: Scope["isTool"]): Call[] {
  let left = MOST_CALLS;
  const read = (argv: string[], scope: Scope): Call[] => {
    if (left-- > 0 && scope.depth < DEEPEST) return readCommand(argv, { ...scope, depth: scope.depth + 1 });
    return left < -1 ? [] : [unreadable(scope)];
  };
  const { argv, cwd = ".", env = {} } = command;
  return read(argv, { projectRoot, cwd, env, isExact: true, depth: 0, isTool, read });
}

function readCommand(argv: string[], scope: Scope): Call[] {
  const [program = "", ...args] = argv;
  const end = SETS_VARIABLES.test(program) ? args.findIndex((word) => !ASSIGNMENT.test(word)) : -1;
  if (end >= 0 && !args[end]?.startsWith("-")) {
    const variables = parseAssignments(args.slice(0, end));
    return scope.read(args.slice(end), { ...scope, env: { ...scope.env, ...variables } });
  }
  if (!scope.isTool(commandIn(scope, argv))) {
    for (const reader of READERS) {
      const calls = reader(argv, scope);
      if (calls) return calls;
    }
  }
  return [callIn(scope, scope.manager && isOfPackage(program, scope) ? [...execWords(scope.manager), ...argv] : argv)];
}

function isOfPackage(program: string, scope: Scope): boolean {
  return (
    /^[\w.-]+$/.test(program) &&
    (foldersUp(folderOf(scope)).some((folder) => isFile(join(folder, "node_modules", ".bin", program))) ||
      (nearestPackage(folderOf(scope))?.dependencies.includes(program) ?? false))
  );
}
