// Which call of the user's script started a tool, and how to start it again.
import { resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Opening } from "../../model/events.js";
import type { AttachRequest } from "../../model/runner.js";
import type { Call } from "../../model/script.js";
import type { Launch } from "./probe-events.js";
import type { NodeTool } from "./tool.js";

/** Variables that shells, package managers and task runners set by themselves. */
const INCIDENTAL =
  /^(?:npm_|PNPM_|YARN_|BERRY_|BUN_|COREPACK_|TURBO_|NX_|LERNA_|MAKE|MFLAGS|WHYFAIL_|NYC_|NODE_V8_)|^(?:_|PWD|OLDPWD|SHLVL|INIT_CWD|PROJECT_CWD|NODE|NODE_PATH|COLOR|FORCE_COLOR|EDITOR)$/;

/** `taken` has the calls that earlier runs of the tool matched. Without a call, the fold uses the whole command. */
export function originOf(
  nodeTool: NodeTool,
  launch: Launch,
  cwd: string,
  request: AttachRequest,
  taken: Set<Call>,
): Pick<Opening, "call" | "command"> & { isWrapped?: boolean } {
  const [script = "", ...scriptArgs] = launch.argv;
  const args = nodeTool.isNodeItself ? [...launch.execArgv, ...launch.argv] : scriptArgs;
  const here = request.calls.filter((it) => (it.cwd ?? ".") === cwd && !taken.has(it));
  const own = here.filter(({ argv }) => nodeTool.argsAt(argv) !== undefined);
  const argsOf = ({ argv }: Call): string[] => argv.slice(nodeTool.argsAt(argv));
  const startsScript = ({ argv }: Call): boolean =>
    argv.slice(1).some((word) => [word, `${word}.js`].some((it) => resolve(launch.cwd, it) === script));
  const call =
    own.find((it) => isDeepStrictEqual(argsOf(it), args)) ??
    own[0] ??
    (launch.takesArgs ? here.find(startsScript) : undefined);
  if (!call) return {};
  taken.add(call);
  if (!own.includes(call)) return { call, isWrapped: true };
  // The script's text does not give the exact command, so build it from the arguments and variables that the probe saw.
  const isKnown = launch.added.every((name) => INCIDENTAL.test(name) || name in (call.env ?? {}));
  const start = call.argv.slice(0, nodeTool.argsAt(call.argv));
  if (call.isExact || !isKnown || /[$`]/.test([...start, ...Object.values(call.env ?? {})].join())) return { call };
  const changed = Object.entries(launch.env).filter(([name, value]) => value !== process.env[name]);
  const env = { ...call.env, ...Object.fromEntries(changed) };
  return {
    call,
    command: { argv: [...start, ...args], cwd: call.cwd, env: Object.keys(env).length > 0 ? env : undefined },
  };
}
