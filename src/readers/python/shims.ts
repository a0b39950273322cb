// A script that sets PYTHONPATH drops the probe. A shim on PATH, in front of the test tool, adds it again.
import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { Command } from "../../model/command.js";
import { quoteWord } from "../../shell/posix.js";
import { isFile } from "../../system/files.js";

/** Only a program that is looked up on PATH can get a shim. */
export function withShims(command: Command, names: string[], scratch: string, site: string): Command {
  const { PATH = "" } = { ...process.env, ...command.env };
  const programs = names.filter(
    (name) => /^[\w.-]+$/.test(name) && PATH.split(delimiter).some((folder) => isFile(join(folder, name))),
  );
  if (programs.length === 0 || process.platform === "win32") return command;
  const folder = join(scratch, "python-shims");
  mkdirSync(folder, { recursive: true });
  for (const name of programs) writeFileSync(join(folder, name), shimOf(name, folder, site), { mode: 0o755 });
  return PATH.includes(folder) ? command : { ...command, env: { ...command.env, PATH: folder + delimiter + PATH } };
}

function shimOf(program: string, folder: string, site: string): string {
  return `#!/bin/sh
shims=${quoteWord(`${folder}:`)} site=${quoteWord(site)}
while case $PATH in *"$shims"*) ;; *) false ;; esac; do PATH=\${PATH%%"$shims"*}\${PATH#*"$shims"}; done
case $PYTHONPATH in *"$site"*) ;; *) export PYTHONPATH="$site\${PYTHONPATH:+:$PYTHONPATH}" ;; esac
exec ${program} "$@"
`;
}
