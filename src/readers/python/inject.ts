// Puts the probe's `sitecustomize` on a command's PYTHONPATH, without changing how its scripts use that variable.

import { readFileSync, writeFileSync } from "node:fs";
import { delimiter, join, resolve, sep } from "node:path";
import type { Command } from "../../model/command.js";
import type { AttachRequest } from "../../model/runner.js";
import { readOrEmpty } from "../../system/files.js";
import { packageFile } from "../../system/package.js";
import { unique } from "../../text/order.js";
import type { PythonTool } from "./session.js";
import { withShims } from "./shims.js";

/** Names the user's project, so that the probe can redirect editable installs from it to a scratch copy. */
export const HOME_VARIABLE = "WHYFAIL_PYTEST_HOME";
const RUN_VARIABLE = "WHYFAIL_PYTHON";
const SCRIPT_FILES = ["Makefile", "makefile", "GNUmakefile", "package.json"];
/** `PYTHONPATH ?= src` and `${PYTHONPATH:-src}` */
const SETS_IF_UNSET = /PYTHONPATH\s*\?=|\$\{PYTHONPATH:?[-=][^}]/;

/**
 * Gives `undefined` if the probe's files cannot be written. pytest and unittest both call this, and share one probe.
 */
export function withProbe(tool: PythonTool, command: Command, request: AttachRequest): Command | undefined {
  try {
    const folder = request.scratch();
    const isAttached = command.env?.[RUN_VARIABLE] === folder;
    writeRequest(tool, command, request, isAttached);
    const site = packageFile("probe", "python", "site");
    const script = scriptTextOf(request);
    const attached = isAttached ? command : withVariables(command, request, site, SETS_IF_UNSET.test(script));
    const programs = request.calls
      .filter((it) => script.includes("PYTHONPATH") || it.env?.PYTHONPATH !== request.given.env?.PYTHONPATH)
      .filter((it) => tool.claims(it, request.projectRoot) && !it.within.some(({ preparesItself }) => preparesItself))
      .map(({ argv: [name = ""] }) => name);
    return withShims(attached, programs, folder, site);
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
    : { root: projectRoot, startedAt: Date.now() / 1000, original: command.env?.[HOME_VARIABLE] };
  if (target) Object.assign(asked, { isRerun: true, inOrder: target.inOrder });
  if (target?.tests?.every(({ key, keyPrefix }) => key && keyPrefix === undefined))
    asked.tests = [...(asked.tests ?? []), ...target.tests.map(({ key = "" }) => tool.probeKey(key, projectRoot))];
  if (calls.some((call) => !call.isExact || !tool.claims(call, projectRoot)))
    asked.variables = Object.fromEntries(Object.entries(inherited).map(([name, it = ""]) => [name, adler32(it)]));
  writeFileSync(path, JSON.stringify(asked));
}

/** A checksum, so that the probe can see that a value changed without a secret being written to disk. */
function adler32(text: string): number {
  let [low, high] = [1, 0];
  for (const byte of Buffer.from(text)) {
    low = (low + byte) % 65521;
    high = (high + low) % 65521;
  }
  return high * 65536 + low;
}

function withVariables(command: Command, request: AttachRequest, site: string, hasDefault: boolean): Command {
  const { calls, fresh, target } = request;
  const own = { ...process.env, ...command.env }.PYTHONPATH;
  const env: Record<string, string> = { ...command.env, [RUN_VARIABLE]: request.scratch() };
  if (fresh || env[HOME_VARIABLE]) env.WHYFAIL_PYTHON_FRESH = "1";
  // `coverage run` would overwrite the first run's data.
  if (target && calls.some(({ argv }) => argv.slice(0, 5).some((word) => /(?:^|\/)coverage[\d.-]*$/.test(word))))
    env.COVERAGE_FILE = join(request.scratch(), "coverage");
  // sitecustomize.py says why there are two spellings.
  if (own) env.PYTHONPATH = site + delimiter + own;
  else if (!hasDefault) env.PYTHONPATH = `${site}${sep}.`;
  // `env PYTHONPATH=src pytest` would override the variable, so change that word too.
  const isEnv = /(?:^|\/)env$/.test(command.argv[0] ?? "");
  const argv = command.argv.map((word) => (isEnv ? word.replace(/^PYTHONPATH=(?=.)/, `$&${site}${delimiter}`) : word));
  return { ...command, argv, env };
}

/** The text of the command and of the scripts that it starts. */
function scriptTextOf({ given, calls, projectRoot }: AttachRequest): string {
  const parts = calls.flatMap(({ within }) => within);
  const folders = [".", ...calls.flatMap(({ cwd }) => cwd ?? [])];
  const files = [
    ...folders.flatMap((it) => SCRIPT_FILES.map((name) => join(it, name))),
    ...parts.map(({ name }) => name),
  ];
  const texts = parts.length > 0 ? unique(files).map((it) => readOrEmpty(resolve(projectRoot, it))) : [];
  return [...given.argv, ...texts].join("\n");
}
