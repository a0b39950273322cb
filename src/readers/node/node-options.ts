// Puts probe/node into every Node process of a command. No argument changes.

import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import type { Command } from "../../model/command.js";
import type { AttachRequest } from "../../model/runner.js";
import type { Call } from "../../model/script.js";
import { quoteWord } from "../../shell/posix.js";
import { isFile, readOrEmpty } from "../../system/files.js";
import { packageFile } from "../../system/package.js";
import { unique } from "../../text/order.js";
import { slashes } from "../../text/paths.js";

/** Names a test file, from the project's folder, that the probe runs after all others. The tests never see it. */
export const LAST_FILE = "WHYFAIL_LAST";
/** Under it, Node 20 may not read the file of a `--require`, and dies. */
const PERMISSION_MODEL = /--(?:experimental-)?permission\b/;

/** The first of the Node runners adds it for all. None where the build must go without. */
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
    // The path leads to the installed file even once the scratch folder is gone, as for a daemon that outlives the run.
    const detour = `whyfail-${Buffer.from(scratch()).toString("base64url")}/..`;
    const flag = `--require ${JSON.stringify(`${slashes(packageFile("probe", "node"))}/${detour}/preload.cjs`)}`;
    if (options.includes(flag)) return command;
    const losesOptions =
      calls.some(({ env }) => env?.NODE_OPTIONS !== own.NODE_OPTIONS) ||
      /^node-options\b/m.test(readOrEmpty(join(projectRoot, ".npmrc")));
    const shim =
      losesOptions && process.platform !== "win32" ? writeShim(join(scratch(), "node-bin"), flag) : undefined;
    const ordered = target?.inOrder ? target.tests?.flatMap(({ file }) => file ?? []) : lastFile && [lastFile];
    const last = ordered
      ? unique(ordered.toReversed())
          .reverse()
          .map((file) => resolve(projectRoot, file))
      : undefined;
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

/** The probe looks after the children of Node. Of a program in another language, only its source tells. */
function isRestricted({ argv, cwd = ".", env }: Call, projectRoot: string): boolean {
  const scripts =
    argv[0] === "node" ? [] : argv.slice(0, 2).map((word) => readOrEmpty(resolve(projectRoot, cwd, word)));
  return PERMISSION_MODEL.test([...argv, env?.NODE_OPTIONS, ...scripts].join(" "));
}

/** A script that sets NODE_OPTIONS drops the probe. This `node` puts it back, and hands over to the real one. */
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
