// The runner for a test tool of Node, made from its dialect.
import type { Command } from "../../model/command.js";
import type { Runner, Target } from "../../model/runner.js";
import { execWords, managerOf, readPackage } from "../../scripts/packages.js";
import { throughScript } from "../../scripts/preparation.js";
import { flagValues, hasFlag, parseFlags } from "../../shell/flags.js";
import { memoize } from "../../text/memoize.js";
import { attachProbe } from "./attach.js";
import { type Dialect, withoutThresholds } from "./dialect.js";
import { LAST_FILE } from "./node-options.js";
import { consoleReader } from "./printed-run.js";
import { circumstancesOf, parseSelector, selectionOf } from "./selector.js";
import { callOfTestScript, packageOfTestFile, toolsOfTestScript, wholeTestScript } from "./test-script.js";

export function nodeRunner(dialect: Dialect): Runner {
  const claims = ({ argv }: Command): boolean => {
    const at = dialect.argsAt(argv);
    if (at === undefined) return false;
    const flags = parseFlags(argv.slice(at), dialect.flags);
    return !hasFlag(flags, ...dialect.runsNone) && !dialect.otherCommands?.includes(flagValues(flags, "")[0] ?? "");
  };
  const runner: Runner = {
    name: dialect.name,
    wording: { tool: dialect.tool, buildFile: "package.json", selector: "test/cart.test.js > group > name" },
    isProject(projectRoot) {
      const tools = toolsOfTestScript(projectRoot);
      if (tools.length > 0) return tools.some((tool) => dialect.usualWords.includes(tool));
      return readPackage(projectRoot)?.dependencies.includes(dialect.name) ?? false;
    },
    claims,
    attach: (command, request) => attachProbe(dialect, command, request),
    console: consoleReader(dialect),
    open(projectRoot, given) {
      const launcherIn = memoize((folder: string) => (dialect.isNodeItself ? [] : execWords(managerOf(folder))));
      const callIn = memoize((folder: string) => callOfTestScript(runner, projectRoot, folder));
      const command = (target: Target, own = given): Command => {
        if (own) return commandOf(dialect, target, own, true);
        const { module, tests, seed } = target;
        const isAll = module === undefined && !tests?.length && seed === undefined;
        const script = isAll && wholeTestScript(runner, projectRoot);
        if (script) return script;
        const folder = module ?? tests?.[0]?.modulePath ?? ".";
        const call = callIn(folder);
        if (call?.command) return throughScript(commandOf(dialect, target, call.command, false), call);
        const argv = [...launcherIn(projectRoot), ...dialect.usualWords];
        return commandOf(dialect, target, { argv, ...(folder !== "." && { cwd: folder }) }, false);
      };
      return {
        command,
        // Left alone, Jest and Vitest run a file that has failed first.
        suiteCommand({ detail, modulePath }, own, seed) {
          const whole = command({ module: modulePath, seed }, own);
          const file = detail.test?.file ?? detail.file;
          return file && dialect.inOrder ? { ...whole, env: { ...whole.env, [LAST_FILE]: file } } : whole;
        },
        parseSelector(text) {
          const test = parseSelector(projectRoot, text);
          return { ...test, modulePath: packageOfTestFile(runner, projectRoot, test.testClass) };
        },
        batchOf: (test) => test.modulePath,
      };
    },
  };
  return runner;
}

/** Where it cannot be narrowed for certain, a command stays whole: that does reach the failure. */
function commandOf(dialect: Dialect, target: Target, whole: Command, isOfRun: boolean): Command {
  const { tests, seed, inOrder = false } = target;
  const isWrapped = tests?.some((it) => circumstancesOf(it).isWrapped);
  const at = dialect.argsAt(whole.argv) ?? (isWrapped ? whole.argv.length : undefined);
  if (at === undefined) return whole;
  const [start, flags] = [whole.argv.slice(0, at), parseFlags(whole.argv.slice(at), dialect.flags)];
  const { seedFlag } = dialect;
  const seedWords = seed === undefined || !seedFlag || hasFlag(flags, seedFlag) ? [] : [`--${seedFlag}=${seed}`];
  if (!tests?.length) return { ...whole, argv: [...whole.argv, ...seedWords] };
  const selection = selectionOf(tests, whole.cwd ?? ".", inOrder, isOfRun);
  const command = {
    ...whole,
    argv: [...withoutThresholds(start), ...dialect.select(selection, flags, start), ...seedWords],
  };
  return (inOrder && selection.files.length > 1 && dialect.inOrder?.(command, selection)) || command;
}
