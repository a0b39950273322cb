import { chmodSync, readdirSync, readFileSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { whyfail } from "../support/cli.js";
import { folderWith, writeFiles } from "../support/folders.js";
import { scriptOf } from "./play.js";

const standIn = fileURLToPath(new URL("stand-in.js", import.meta.url));

export function recordingFolder(runner, name) {
  return fileURLToPath(new URL(`../recordings/conformance/${runner.name}/${name}`, import.meta.url));
}

export function loadRecording(runner, name) {
  const folder = recordingFolder(runner, name);
  const files = readdirSync(folder, { recursive: true }).filter((it) => statSync(join(folder, it)).isFile());
  return Object.fromEntries(files.map((file) => [file, readFileSync(join(folder, file), "utf8")]));
}

/** A case's project, in which the tool's name starts a stand-in. */
export function stage(runner, name) {
  const { files, command = runner.command } = runner.cases[name];
  const shim = `bin/${command[0]}`;
  const home = folderWith({ "tmp/.keep": "" });
  writeFiles(home, { [shim]: `#!/bin/sh\n. '${home}/stand-in.sh'\n` });
  chmodSync(join(home, shim), 0o755);
  const project = writeFiles(join(home, "shop"), files);
  const start = (script, args, more) => {
    writeFiles(home, { "stand-in.sh": script });
    const env = { TMPDIR: join(home, "tmp"), PATH: join(home, "bin") + delimiter + process.env.PATH, ...more };
    return whyfail(args, { cwd: project, env });
  };
  return {
    home,
    project,
    command,
    /** Runs whyfail while the tool does as the recording says. */
    play: (recording, args) => start(scriptOf(recording, project), args),
    async record(args) {
      const tape = join(home, "tape.json");
      const settings = { tape, project, program: command[0], path: process.env.PATH, reports: runner.reports?.source };
      await start(`exec '${process.execPath}' '${standIn}' "$@"`, args, { STAND_IN: JSON.stringify(settings) });
      return JSON.parse(readFileSync(tape, "utf8"));
    },
  };
}
