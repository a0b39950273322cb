// Makes a `Runner` of a `NodeTool`.
import type { Command } from "../../model/command.js";
import type { Runner, Target } from "../../model/runner.js";
import { execWords, managerOf, readPackage } from "../../scripts/packages.js";
import { throughScript } from "../../scripts/preparation.js";
import { flagValues, flagWords, hasFlag, parseFlags } from "../../shell/flags.js";
import { memoize } from "../../text/memoize.js";
import { attachProbe } from "./attach.js";
import { LAST_FILE } from "./node-options.js";
import { consoleReader } from "./printed-run.js";
import { hintsOf, parseSelector, selectionOf } from "./selector.js";
import { callOfTestScript, packageOfTestFile, toolsOfTestScript, wholeTestScript } from "./test-script.js";
import { type NodeTool, withoutThresholds } from "./tool.js";

const FILTERS_OR_SHUFFLES = /^(?:test-name-pattern|f?grep|(?:test-)?randomize|test-random-seed|sequence\.shuffle.*)$/;

export function nodeRunner(nodeTool: NodeTool): Runner {
  const claims = ({ argv }: Command): boolean => {
    const at = nodeTool.argsAt(argv);
    if (at === undefined) return false;
    const flags = parseFlags(argv.slice(at), nodeTool.flags);
    return !hasFlag(flags, ...nodeTool.runsNone) && !nodeTool.otherCommands?.includes(flagValues(flags, "")[0] ?? "");
  };
  const runner: Runner = {
    name: nodeTool.name,
    wording: { tool: nodeTool.tool, buildFile: "package.json", selector: "test/cart.test.js > group > name" },
    isProject(projectRoot) {
      const tools = toolsOfTestScript(projectRoot);
      if (tools.length > 0) return tools.some((tool) => nodeTool.usualWords.includes(tool));
      return readPackage(projectRoot)?.dependencies.includes(nodeTool.name) ?? false;
    },
    claims,
    attach: (command, request) => attachProbe(nodeTool, command, request),
    console: consoleReader(nodeTool),
    open(projectRoot, given) {
      const launcherIn = memoize((folder: string) => (nodeTool.isNodeItself ? [] : execWords(managerOf(folder))));
      const callIn = memoize((folder: string) => callOfTestScript(runner, projectRoot, folder));
      const command = (target: Target, own = given): Command => {
        if (own) return commandOf(nodeTool, target, own, true);
        const { module, tests, seed } = target;
        const isAll = module === undefined && !tests?.length && seed === undefined;
        const script = isAll && wholeTestScript(runner, projectRoot);
        if (script) return script;
        const folder = module ?? tests?.[0]?.modulePath ?? ".";
        const call = callIn(folder);
        if (call?.command) return throughScript(commandOf(nodeTool, target, call.command, false), call);
        const argv = [...launcherIn(projectRoot), ...nodeTool.usualWords];
        return commandOf(nodeTool, target, { argv, ...(folder !== "." && { cwd: folder }) }, false);
      };
      return {
        command,
        // Jest and Vitest run a file that failed last time first, so the probe moves it to the end:
        // https://github.com/jestjs/jest/blob/v30.4.2/packages/jest-test-sequencer/src/index.ts#L202
        // https://github.com/vitest-dev/vitest/blob/v4.1.11/packages/vitest/src/node/sequencers/BaseSequencer.ts#L76
        suiteCommand({ detail, modulePath }, own, seed) {
          const whole = command({ module: modulePath, seed }, own);
          const file = detail.test?.file ?? detail.file;
          return file && nodeTool.inOrder ? { ...whole, env: { ...whole.env, [LAST_FILE]: file } } : whole;
        },
        unfiltered: (own) => unfiltered(nodeTool, own),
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

function unfiltered({ argsAt, flags: table }: NodeTool, given: Command): Command {
  const at = argsAt(given.argv) ?? given.argv.length;
  const flags = parseFlags(given.argv.slice(at), table);
  // With Mocha's `--invert`, the pattern leaves tests out.
  if (hasFlag(flags, "invert")) return given;
  const kept = flags.filter(({ name }) => !FILTERS_OR_SHUFFLES.test(name));
  return { ...given, argv: [...given.argv.slice(0, at), ...flagWords(kept)] };
}

/** A command that cannot be narrowed for certain stays whole, since that surely reaches the failure. */
function commandOf(nodeTool: NodeTool, target: Target, whole: Command, isOfRun: boolean): Command {
  const { tests, seed, inOrder = false } = target;
  const isWrapped = tests?.some((it) => hintsOf(it).isWrapped);
  const at = nodeTool.argsAt(whole.argv) ?? (isWrapped ? whole.argv.length : undefined);
  if (at === undefined) return whole;
  const [start, flags] = [whole.argv.slice(0, at), parseFlags(whole.argv.slice(at), nodeTool.flags)];
  const { seedFlag } = nodeTool;
  const seedWords = seed === undefined || !seedFlag || hasFlag(flags, seedFlag) ? [] : [`--${seedFlag}=${seed}`];
  if (!tests?.length) return { ...whole, argv: [...whole.argv, ...seedWords] };
  const selection = selectionOf(tests, whole.cwd ?? ".", inOrder, isOfRun);
  const command = {
    ...whole,
    argv: [...withoutThresholds(start), ...nodeTool.select(selection, flags, start), ...seedWords],
  };
  return (inOrder && selection.files.length > 1 && nodeTool.inOrder?.(command, selection)) || command;
}
