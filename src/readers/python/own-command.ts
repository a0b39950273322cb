// Which call of the user's script a start of a tool was, and how to start it again where that call does not say.
import { basename, delimiter, dirname, isAbsolute, join, resolve } from "node:path";
import type { Command } from "../../model/command.js";
import type { Opening } from "../../model/events.js";
import type { AttachRequest } from "../../model/runner.js";
import type { Call } from "../../model/script.js";
import { isFile, projectPath } from "../../system/files.js";
import type { Started } from "./events.js";
import type { PythonTool } from "./session.js";
import { wrapperCommand } from "./wrappers.js";

/** What shells, make and npm set for every program. */
const INCIDENTAL =
  /^(?:_|(?:OLD)?PWD|SHLVL|M(?:AKE)?FLAGS|MAKE(?:LEVEL|OVERRIDES|_TERM\w+)|npm_\w+|INIT_CWD|COLOR|LC_CTYPE|PYTEST_VERSION|NODE_OPTIONS|WHYFAIL_\w+)$/;

export function commandsOfStarts(tool: PythonTool, { calls, projectRoot, scratch }: AttachRequest) {
  const taken = new Set<Call>();
  return (started: Started): Pick<Opening, "call" | "command"> => {
    const { wrapper, args, folder } = started;
    const free = calls.filter((it) => !taken.has(it) && tool.claims(it, projectRoot));
    const here = free.filter(({ cwd = "." }) => resolve(projectRoot, cwd) === folder);
    const call = wrapper
      ? free.find(({ within }) => within.some(({ name, preparesItself }) => preparesItself && name === wrapper.name))
      : (here.find(({ argv }) => argv.slice(argv.length - args.length).join("\0") === args.join("\0")) ?? here[0]);
    if (call) taken.add(call);
    const seen = (): Command | undefined => seenCommand(tool, started, projectRoot, scratch());
    if (wrapper) return { call, command: wrapperCommand(wrapper, call ? [call] : calls, projectRoot) };
    return { call, command: call && !call.isExact ? seen() : undefined };
  };
}

function seenCommand(
  tool: PythonTool,
  { argv, variables, folder }: Started,
  root: string,
  scratch: string,
): Command | undefined {
  if (!argv || !variables) return undefined;
  const [python = "", script = ""] = argv;
  // A program such as bin/pytest names its Python itself.
  const [program = "", ...args] = isAbsolute(script) && dirname(script) === dirname(python) ? argv.slice(1) : argv;
  const onPath = (process.env.PATH ?? "")
    .split(delimiter)
    .map((it) => join(it, basename(program)))
    .find(isFile);
  const near = projectPath(folder, program);
  const short =
    onPath === program ? basename(program) : program.startsWith(root) ? near.replace(/^[^/]*$/, "./$&") : program;
  const set = Object.entries(variables)
    .map(([name, value]) => [name, value.replace(`${join(scratch, "python-shims")}${delimiter}`, "")] as const)
    .filter(([name, value]) => !INCIDENTAL.test(name) && value !== process.env[name] && !value.includes(scratch));
  const cwd = projectPath(root, folder);
  const command = {
    argv: [short, ...args],
    ...(cwd !== "." && { cwd }),
    ...(set.length > 0 && { env: Object.fromEntries(set) }),
  };
  return tool.claims(command, root) ? command : undefined;
}
