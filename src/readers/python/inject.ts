// Puts the probe's `sitecustomize` on the PYTHONPATH of a command, without changing what the command's scripts make of it.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join, resolve, sep } from "node:path";
import type { Command } from "../../model/command.js";
import type { AttachRequest } from "../../model/runner.js";
import { textOf } from "../../scripts/packages.js";
import { quoteWord } from "../../shell/posix.js";
import { isFile } from "../../system/files.js";
import { packageFile } from "../../system/package.js";
import { unique } from "../../text/order.js";
import type { PythonTool } from "./session.js";

/** Tells the probe where editable installs point, so that it turns them to a scratch copy of the project. */
export const HOME_VARIABLE = "WHYFAIL_PYTEST_HOME";
const RUN_VARIABLE = "WHYFAIL_PYTHON";
/** `PYTHONPATH ?= src` and `${PYTHONPATH:-src}` */
const SETS_IF_UNSET = /PYTHONPATH\s*\?=|\$\{PYTHONPATH:?[-=][^}]/;

/** Gives nothing where its files cannot be written. pytest and unittest both call it, and share the probe. */
export function withProbe(tool: PythonTool, command: Command, request: AttachRequest): Command | undefined {
  try {
    const folder = request.scratch();
    const isAttached = command.env?.[RUN_VARIABLE] === folder;
    writeRequest(tool, command, request, isAttached);
    return withShims(tool, isAttached ? command : withVariables(command, request), request);
  } catch {
    return undefined;
  }
}

function writeRequest(tool: PythonTool, command: Command, request: AttachRequest, isAttached: boolean): void {
  const { projectRoot, target, calls } = request;
  const path = join(request.scratch(), "python-request.json");
  const inherited = { ...process.env, ...request.given.env };
  const asked = isAttached
    ? JSON.parse(readFileSync(path, "utf8"))
    : { root: projectRoot, original: command.env?.[HOME_VARIABLE] };
  if (target) Object.assign(asked, { isRerun: true, inOrder: target.inOrder });
  if (target?.tests?.every(({ key, keyPrefix }) => key && keyPrefix === undefined))
    asked.tests = [...(asked.tests ?? []), ...target.tests.map(({ key = "" }) => tool.probeKey(key, projectRoot))];
  if (calls.some((call) => !call.isExact && tool.claims(call, projectRoot)))
    asked.variables = Object.fromEntries(Object.entries(inherited).map(([name, it = ""]) => [name, adler32(it)]));
  writeFileSync(path, JSON.stringify(asked));
}

/** Enough to see that a value changed, without writing a secret down. */
function adler32(text: string): number {
  let [low, high] = [1, 0];
  for (const byte of Buffer.from(text)) {
    low = (low + byte) % 65521;
    high = (high + low) % 65521;
  }
  return high * 65536 + low;
}

function withVariables(command: Command, request: AttachRequest): Command {
  const { projectRoot, calls, fresh, target } = request;
  const own = { ...process.env, ...command.env }.PYTHONPATH;
  const site = packageFile("probe", "python", "site");
  const env: Record<string, string> = { ...command.env, [RUN_VARIABLE]: request.scratch() };
  if (fresh || env[HOME_VARIABLE]) env.WHYFAIL_PYTHON_FRESH = "1";
  // `coverage run` would write over the first run's data.
  if (target && calls.some(({ argv }) => argv.slice(0, 5).some((word) => /(?:^|\/)coverage[\d.-]*$/.test(word))))
    env.COVERAGE_FILE = join(request.scratch(), "coverage");
  const scripts = ["Makefile", ...calls.flatMap(({ within }) => within.map(({ name }) => name))];
  const hasDefault = (): boolean => unique(scripts).some((it) => SETS_IF_UNSET.test(textOf(resolve(projectRoot, it))));
  // sitecustomize.py says why there are two spellings.
  if (own) env.PYTHONPATH = site + delimiter + own;
  else if (!calls.some(({ within }) => within.length > 0) || !hasDefault()) env.PYTHONPATH = `${site}${sep}.`;
  // As `env PYTHONPATH=src pytest` sets it.
  const isEnv = /(?:^|\/)env$/.test(command.argv[0] ?? "");
  const argv = command.argv.map((word) => (isEnv ? word.replace(/^PYTHONPATH=(?=.)/, `$&${site}${delimiter}`) : word));
  return { ...command, argv, env };
}

/** Where a script sets a PYTHONPATH of its own for the tests, their program is started through one that adds to it. */
function withShims(
  { claims }: PythonTool,
  command: Command,
  { calls, projectRoot, scratch, given }: AttachRequest,
): Command {
  const { PATH = "", PYTHONPATH } = { ...process.env, ...command.env };
  const programs = calls
    .filter(
      (it) => (it.env?.PYTHONPATH !== given.env?.PYTHONPATH || !it.isExact || !PYTHONPATH) && it.within.length > 0,
    )
    .filter((it) => claims(it, projectRoot) && !it.within.some(({ preparesItself }) => preparesItself))
    .map(({ argv: [name = ""] }) => name)
    .filter((name) => /^[\w.-]+$/.test(name) && PATH.split(delimiter).some((folder) => isFile(join(folder, name))));
  if (programs.length === 0 || process.platform === "win32") return command;
  const folder = join(scratch(), "python-shims");
  mkdirSync(folder, { recursive: true });
  for (const name of programs) writeFileSync(join(folder, name), shimOf(name, folder), { mode: 0o755 });
  return PATH.includes(folder) ? command : { ...command, env: { ...command.env, PATH: folder + delimiter + PATH } };
}

function shimOf(program: string, folder: string): string {
  return `#!/bin/sh
shims=${quoteWord(`${folder}:`)} site=${quoteWord(packageFile("probe", "python", "site"))}
case $PATH in *"$shims"*) PATH=\${PATH%%"$shims"*}\${PATH#*"$shims"} ;; esac
case $PYTHONPATH in *"$site"*) ;; *) export PYTHONPATH="$site\${PYTHONPATH:+:$PYTHONPATH}" ;; esac
exec ${program} "$@"
`;
}
