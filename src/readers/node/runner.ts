// The runner for a test tool of Node, made from its dialect.
import type { Command } from "../../model/command.js";
import type { Runner, Target } from "../../model/runner.js";
import { execWords, managerOf, readPackage } from "../../scripts/packages.js";
import { flagValues, hasFlag, parseFlags } from "../../shell/flags.js";
import { memoize } from "../../text/memoize.js";
import { attachProbe } from "./attach.js";
import { type Dialect, withoutThresholds } from "./dialect.js";
import { LAST_FILE } from "./node-options.js";
import { consoleReader } from "./printed-run.js";
import { circumstancesOf, parseSelector, selectionOf } from "./selector.js";

const SCRIPT_OF_TOOL = /\b(?:vitest|jest|_?mocha)\b|\s--test(?:\s|$)/;

export function nodeRunner(dialect: Dialect): Runner {
  const claims = ({ argv }: Command): boolean => {
    const at = dialect.argsAt(argv);
    if (at === undefined) return false;
    const flags = parseFlags(argv.slice(at), dialect.flags);
    return !hasFlag(flags, ...dialect.runsNone) && !dialect.otherCommands?.includes(flagValues(flags, "")[0] ?? "");
  };
  return {
    name: dialect.name,
    wording: { tool: dialect.tool, buildFile: "package.json", selector: "test/cart.test.js > group > name" },
    isProject(projectRoot) {
      const { scripts, dependencies = [] } = readPackage(projectRoot) ?? {};
      const named = SCRIPT_OF_TOOL.exec(scripts?.test ?? "")?.[0].trim();
      return named ? dialect.usualWords.includes(named.replace("_", "")) : dependencies.includes(dialect.name);
    },
    claims,
    attach: (command, request) => attachProbe(dialect, command, request),
    console: consoleReader(dialect),
    open(projectRoot, given) {
      const launcherIn = memoize((folder: string) => (dialect.isNodeItself ? [] : execWords(managerOf(folder))));
      const command = (target: Target, own = given): Command =>
        commandOf(dialect, target, own, own ? [] : launcherIn(projectRoot));
      return {
        command,
        // Left alone, Jest and Vitest run a file that has failed first.
        suiteCommand({ detail }, own, seed) {
          const whole = command({ seed }, own);
          const file = detail.test?.file ?? detail.file;
          return file && dialect.inOrder ? { ...whole, env: { ...whole.env, [LAST_FILE]: file } } : whole;
        },
        parseSelector: (text) => parseSelector(projectRoot, text),
        batchOf: (test) => test.modulePath,
      };
    },
  };
}

/** Where it cannot be narrowed for certain, a command stays whole: that does reach the failure. */
function commandOf(dialect: Dialect, target: Target, own: Command | undefined, launcher: string[]): Command {
  const { tests, seed, inOrder = false } = target;
  const folder = target.module ?? tests?.[0]?.modulePath ?? ".";
  const whole = own ?? { argv: [...launcher, ...dialect.usualWords], ...(folder !== "." && { cwd: folder }) };
  const isWrapped = tests?.some((it) => circumstancesOf(it).isWrapped);
  const at = dialect.argsAt(whole.argv) ?? (isWrapped ? whole.argv.length : undefined);
  if (at === undefined) return whole;
  const [start, flags] = [whole.argv.slice(0, at), parseFlags(whole.argv.slice(at), dialect.flags)];
  const { seedFlag } = dialect;
  const seedWords = seed === undefined || !seedFlag || hasFlag(flags, seedFlag) ? [] : [`--${seedFlag}=${seed}`];
  if (!tests?.length) return { ...whole, argv: [...whole.argv, ...seedWords] };
  const selection = selectionOf(tests, whole.cwd ?? ".", inOrder, own !== undefined);
  const command = {
    ...whole,
    argv: [...withoutThresholds(start), ...dialect.select(selection, flags, start), ...seedWords],
  };
  return (inOrder && selection.files.length > 1 && dialect.inOrder?.(command, selection)) || command;
}
