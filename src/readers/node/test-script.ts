// A package's `test` script holds the variables and flags that its tests need. Where the user gave no command, as with
// a bare `whyfail run`, an agent's request or a saved log, commands are made from that script.
import { resolve } from "node:path";
import type { Command } from "../../model/command.js";
import type { StepDetail } from "../../model/report.js";
import type { Runner } from "../../model/runner.js";
import { type Call, exactCommand } from "../../model/script.js";
import { readScript, type Script } from "../../scripts/calls.js";
import { managerOf, readPackage, scriptWords } from "../../scripts/packages.js";
import { publishes, wrappersOf } from "../../scripts/preparation.js";

const TOOL = /\b(?:vitest|jest|_?mocha)\b|\s--test(?:\s|$)/;
/** `jest --watchAll`, `vitest dev` or `mocha -w`. Jest's `-w` is its number of workers. */
const WATCHES = / --(?:watch(?:All|-all)?(?:=true)?|ui)(?: |$)|vitest (?:watch|dev)\b|(?:vitest|mocha)(?: .*)? -w\b/;
/** With these, the scripts of one package can run different suites. */
const CHOOSES_SUITE =
  /\s(?:-c|--config|--project|--projects|--selectProjects|--rootDir|--dir|--exclude|--ignore|--test(?:Match|Regex|PathIgnorePatterns))\b/;

interface TestScript {
  command: Command;
  script: Script;
  /** The calls that start the runner's tool. */
  own: Call[];
}

function readTestScript(projectRoot: string, folder: string, runners: Runner[]): TestScript | undefined {
  const home = resolve(projectRoot, folder);
  if (!readPackage(home)?.scripts.test) return undefined;
  const command = { argv: scriptWords(managerOf(home), "test"), ...(folder !== "." && { cwd: folder }) };
  const script = readScript(command, projectRoot, runners);
  return { command, script, own: script.calls.filter((it) => script.isTool(it) && toolOf(it.argv.join(" "))) };
}

/** `vitest`, `jest`, `mocha` or `--test`. */
function toolOf(line: string): string | undefined {
  return TOOL.exec(line)?.[0].trim().replace("_", "");
}

/** The tools that the `test` script starts, also through other scripts and in the packages of a workspace. */
export function toolsOfTestScript(projectRoot: string): string[] {
  const direct = toolOf(readPackage(projectRoot)?.scripts.test ?? "");
  if (direct) return [direct];
  const calls = readTestScript(projectRoot, ".", [])?.script.calls ?? [];
  return calls.flatMap(({ argv }) => toolOf(argv.join(" ")) ?? []);
}

/** Such as `npm test`. None if the script does not start this tool, would never end, or publishes. */
export function wholeTestScript(runner: Runner, projectRoot: string): Command | undefined {
  const { command, script, own = [] } = readTestScript(projectRoot, ".", [runner]) ?? {};
  const watches = own.some(({ argv }) => WATCHES.test(argv.join(" ")));
  return own.length === 0 || watches || script?.calls.some(publishes) ? undefined : command;
}

/** The script's one call of this tool, to be narrowed to some tests. */
export function callOfTestScript(runner: Runner, projectRoot: string, folder: string): StepDetail | undefined {
  const { script, own = [] } = readTestScript(projectRoot, folder, [runner]) ?? {};
  const [call, other] = own.filter(({ cwd = "." }) => cwd === folder);
  const command = exactCommand(call);
  if (!script || !call || !command || other || WATCHES.test(command.argv.join(" "))) return undefined;
  // The tests may be those of another script, which this call's flags would not find.
  const lines = Object.values(readPackage(resolve(projectRoot, folder))?.scripts ?? {}).filter(toolOf);
  const hasSuites = lines.length > 1 && lines.some((line) => CHOOSES_SUITE.test(line));
  return hasSuites ? undefined : { command, wrappers: wrappersOf(call, script) };
}

/** The package of a workspace in which the `test` script runs a file's tests. */
export function packageOfTestFile(runner: Runner, projectRoot: string, file: string): string {
  const folders = readTestScript(projectRoot, ".", [runner])?.own.map(({ cwd = "." }) => cwd) ?? [];
  return folders.filter((it) => file.startsWith(`${it}/`)).sort((a, b) => b.length - a.length)[0] ?? ".";
}
