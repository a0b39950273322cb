// Loads probe/node into every Node process of a command, through NODE_OPTIONS. No argument changes.

import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import type { Command } from "../../model/command.js";
import type { AttachRequest } from "../../model/runner.js";
import type { Call } from "../../model/script.js";
import { quoteWord } from "../../shell/posix.js";
import { isFile, readOrEmpty } from "../../system/files.js";
import { packageFile } from "../../system/package.js";
import { uniqueFromEnd } from "../../text/order.js";
import { slashes } from "../../text/paths.js";

/** Names a test file, from the project's folder, that the probe runs after all others. The tests never see it. */
export const LAST_FILE = "WHYFAIL_LAST";
/** Under the permission model, Node 20 may not read the file of a `--require`, and exits. */
const PERMISSION_MODEL = /--(?:experimental-)?permission\b/;

/** The first Node runner adds the probe for all of them. Gives `undefined` if the build must run without it. */
export function withProbe(
  command: Command,
  { calls, scratch, target, projectRoot, fresh }: AttachRequest,
): Command | undefined {
  const own = command.env ?? {};
  const lastFile = [command, ...calls].map(({ env }) => env?.[LAST_FILE]).find(Boolean);
  const inherited = { ...process.env, ...own };
  const options = inherited.NODE_OPTIONS ?? "";
  if (PERMISSION_MODEL.test(options) || calls.some((call) => isRestricted(call, projectRoot))) return undefined;
  try {
    // This path encodes the scratch folder, but leads to the installed file even after that folder is gone.
    const detour = `whyfail-${Buffer.from(scratch()).toString("base64url")}/..`;
    const flag = `--require ${JSON.stringify(`${slashes(packageFile("probe", "node"))}/${detour}/preload.cjs`)}`;
    if (options.includes(flag)) return command;
    const losesOptions =
      calls.some(({ env }) => env?.NODE_OPTIONS !== own.NODE_OPTIONS) ||
      /^node-options\b/m.test(readOrEmpty(join(projectRoot, ".npmrc")));
    const shim =
      losesOptions && process.platform !== "win32" ? writeShim(join(scratch(), "node-bin"), flag) : undefined;
    const ordered = target?.inOrder ? target.tests?.flatMap(({ file }) => file ?? []) : lastFile && [lastFile];
    const last = ordered ? uniqueFromEnd(ordered).map((file) => resolve(projectRoot, file)) : undefined;
    const settings = {
      pid: process.pid,
      variables: Object.keys(inherited),
      shim,
      last,
      isRerun: target?.tests !== undefined,
    };
    writeFileSync(join(scratch(), "node-settings.json"), JSON.stringify(settings));
    const hasCache = (file: string): boolean => fresh && isFile(join(projectRoot, file));
    const env = {
      ...own,
      NODE_OPTIONS: `${options} ${flag}`.trim(),
      ...(shim && { PATH: shim + delimiter + inherited.PATH }),
      ...(hasCache("nx.json") && { NX_SKIP_NX_CACHE: "true" }),
      ...(hasCache("turbo.json") && { TURBO_FORCE: "true" }),
    };
    return { ...command, env };
  } catch {
    return undefined;
  }
}

/**
 * Whether a call uses the permission model. The probe checks Node's own children, so only other scripts are read here.
 */
function isRestricted({ argv, cwd = ".", env }: Call, projectRoot: string): boolean {
  const scripts =
    argv[0] === "node" ? [] : argv.slice(0, 2).map((word) => readOrEmpty(resolve(projectRoot, cwd, word)));
  return PERMISSION_MODEL.test([...argv, env?.NODE_OPTIONS, ...scripts].join(" "));
}

/** A script that sets NODE_OPTIONS drops the probe. This `node` shim adds it again, and starts the real one. */
function writeShim(folder: string, flag: string): string {
  const lines = [
    "#!/bin/sh",
    `export WHYFAIL_NODE_SHIM=${quoteWord(folder)}`,
    `PATH="\${PATH%%"$WHYFAIL_NODE_SHIM:"*}\${PATH#*"$WHYFAIL_NODE_SHIM:"}"`,
    `case "$NODE_OPTIONS $*" in *-permission*) ;; *) export NODE_OPTIONS="$NODE_OPTIONS "${quoteWord(flag)} ;; esac`,
    'exec node "$@"',
  ];
  mkdirSync(folder);
  writeFileSync(join(folder, "node"), `${lines.join("\n")}\n`, { mode: 0o700 });
  return folder;
}
