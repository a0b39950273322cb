import { accessSync, constants } from "node:fs";
import { delimiter, resolve } from "node:path";
import { isFile } from "./files.js";

const SHELL_NAME = /^[A-Za-z_]\w*$/;

/**
 * The words to put before a program so that its stderr joins its stdout, since Node cannot give both one pipe. Empty
 * for a program that cannot start, since the shell's error would look like a failed build.
 */
export function joinStreams(program: string, cwd: string, env: NodeJS.ProcessEnv): string[] {
  const folders = program.includes("/") ? ["."] : (env.PATH ?? "").split(delimiter);
  if (process.platform === "win32" || !folders.some((it) => isExecutable(resolve(cwd, it, program)))) return [];
  // dash drops a variable such as `CC_x86_64-unknown-linux-gnu`, so `env` sets it again.
  const dropped = Object.entries(env).flatMap(([name, value]) =>
    value === undefined || SHELL_NAME.test(name) ? [] : `${name}=${value}`,
  );
  return ["/bin/sh", "-c", 'exec "$@" 2>&1', "sh", ...(dropped.length > 0 ? ["/usr/bin/env", "--", ...dropped] : [])];
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return isFile(path);
  } catch {
    return false;
  }
}
