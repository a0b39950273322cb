import { readFileSync } from "node:fs";
import { whyfail } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { replayScenario } from "./project.js";
import { scenarios } from "./scenarios.js";

/** A folder as the named scenario's build left it, and that build's log. */
export function replayed(name) {
  const scenario = scenarios.find((it) => it.name === name);
  const cwd = folderWith();
  const { logPath } = replayScenario(cwd, scenario);
  return { scenario, cwd, log: readFileSync(logPath, "utf8") };
}

/** The report for a folder, with a log on standard input if one is given. */
export async function reportOf(cwd, log, flags = []) {
  const source = log === undefined ? [] : ["--log", "-"];
  return (await whyfail(["why", ...source, "--format", "json", ...flags], { cwd, input: log })).json;
}

export function codesOf({ diagnostics }) {
  return diagnostics.map(({ code }) => code);
}
