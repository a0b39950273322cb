// Which call of the user's script started a tool, and how to start the tool again if that call is not exact.
import { basename, delimiter, dirname, isAbsolute, join, resolve } from "node:path";
import type { Command } from "../../model/command.js";
import type { Opening } from "../../model/events.js";
import type { AttachRequest } from "../../model/runner.js";
import type { Call } from "../../model/script.js";
import { isFile, projectPath } from "../../system/files.js";
import type { Started } from "./events.js";
import type { PythonTool } from "./session.js";
import { wrapperOf } from "./wrappers.js";

/** What shells, make, npm and nox set for every program. */
const INCIDENTAL =
  /^(?:_|(?:OLD)?PWD|SHLVL|M(?:AKE)?FLAGS|MAKE(?:LEVEL|OVERRIDES|_TERM\w+)|npm_\w+|INIT_CWD|COLOR|LC_CTYPE|NOX_\w+|VIRTUAL_ENV|PYTEST_VERSION|NODE_OPTIONS|WHYFAIL_\w+)$/;

export interface Origin extends Pick<Opening, "call" | "command"> {
  /**
   * The tool's own command, behind a script that cannot be read. It is used unless that script built the code under
   * test.
   */
  direct?: Command;
}

export function originsOfStarts(tool: PythonTool, request: AttachRequest): (started: Started) => Origin {
  const { calls, projectRoot } = request;
  const taken = new Set<Call>();
  return (started) => {
    const { wrapper, args, folder } = started;
    const free = calls.filter((it) => !taken.has(it) && tool.claims(it, projectRoot));
    const here = free.filter(({ cwd = "." }) => resolve(projectRoot, cwd) === folder);
    const call = wrapper
      ? free.find(({ within }) => within.some(({ name, preparesItself }) => preparesItself && name === wrapper.name))
      : (here.find(({ argv }) => argv.slice(argv.length - args.length).join("\0") === args.join("\0")) ?? here[0]);
    if (call) taken.add(call);
    const seen = seenCommand(tool, started, request);
    if (wrapper) {
      const { command, takesNoArguments } = wrapperOf(wrapper, call ? [call] : calls, projectRoot) ?? {};
      return { call, command, direct: takesNoArguments ? seen : undefined };
    }
    if (call) return { call, command: call.isExact ? undefined : seen };
    // Any other program in the script may prepare something that the tests need.
    return { direct: calls.filter(({ argv }) => argv.length > 0).length <= 1 ? seen : undefined };
  };
}

function seenCommand(tool: PythonTool, started: Started, { projectRoot, scratch }: AttachRequest): Command | undefined {
  const { argv, variables, folder } = started;
  if (!argv || !variables) return undefined;
  const [python = "", script = ""] = argv;
  // A program such as bin/pytest names its Python itself.
  const [program = "", ...args] = isAbsolute(script) && dirname(script) === dirname(python) ? argv.slice(1) : argv;
  const folders = (process.env.PATH ?? "").split(delimiter);
  const isOnPath = folders.map((it) => join(it, basename(program))).find(isFile) === program;
  const near = program.startsWith(projectRoot) ? projectPath(folder, program).replace(/^[^/]*$/, "./$&") : program;

  const { PATH = "", ...others } = variables;
  const isKnown = (it: string): boolean => it === dirname(program) || it.startsWith(scratch()) || folders.includes(it);
  const own = PATH.split(delimiter).filter((it) => !it.startsWith(scratch()));
  const set = Object.entries({ ...others, ...(PATH && !own.every(isKnown) && { PATH: own.join(delimiter) }) }).filter(
    ([name, value]) => !INCIDENTAL.test(name) && !value.includes(scratch()),
  );
  const cwd = projectPath(projectRoot, folder);
  const command = {
    argv: [isOnPath ? basename(program) : near, ...args],
    ...(cwd !== "." && { cwd }),
    ...(set.length > 0 && { env: Object.fromEntries(set) }),
  };
  return tool.claims(command, projectRoot) ? command : undefined;
}
