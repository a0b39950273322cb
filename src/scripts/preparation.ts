// Decides which build steps of a script must run before one of its calls, and which can be left out.
import { isDeepStrictEqual } from "node:util";
import type { Command } from "../model/command.js";
import type { StepDetail } from "../model/report.js";
import type { Call, Part, Wrapper } from "../model/script.js";
import { quoteCommand } from "../shell/posix.js";
import { unique } from "../text/order.js";
import { baseName } from "../text/paths.js";
import type { Script } from "./calls.js";

const CHECKER =
  /^(?:eslint|oxlint|biome|prettier|stylelint|standard|xo|knip|ruff|mypy|pyright|flake8|pylint|black|isort|pre-commit|gofmt|golangci-lint|staticcheck|shellcheck|rubocop)$/;
const CHECKS_ONLY =
  /(?:^| )(?:--noEmit|--check|-fsyntax-only|go (?:vet|clean -testcache)|cargo (?:clippy|fmt|check)|mix (?:credo|format))\b/;
const CHECK_NAME = /^(?:lint|fmt|format|style|vet|types|type-?check)\b/;
const PUBLISHES = /(?:^|[ :])(?:publish|deploy|release|upload|push)(?:$|[ :])/;
/** A dummy argument, added to see which call receives a script's arguments. */
const MARK = "--whyfail-mark";

export function publishes({ argv, within }: Call): boolean {
  return [argv.join(" "), ...within.map(({ name }) => name)].some((it) => PUBLISHES.test(it));
}

function isCheck(call: Call, { isTool }: Script): boolean {
  return (
    isTool(call) ||
    call.argv.slice(0, 4).some((word) => CHECKER.test(baseName(word))) ||
    CHECKS_ONLY.test(call.argv.join(" ")) ||
    call.within.some(({ name }) => CHECK_NAME.test(name))
  );
}

/**
 * The start of a shell line that builds what a call needs, such as `npm run build && `. It is `undefined` where the
 * script cannot be read well enough.
 */
export function preparationOf(call: Call, script: Script): string | undefined {
  const { calls } = script;
  const isOwn = (part: Part): boolean => call.within.includes(part);
  const onlyBuilds = (part: Part): boolean => !calls.some((it) => it.within.includes(part) && isCheck(it, script));
  const lines: string[] = [];
  for (const earlier of calls.slice(0, calls.indexOf(call))) {
    if (earlier.within.some(({ preparesItself }) => preparesItself)) continue;
    const isNeeded = call.needs.includes(earlier);
    const isPublisher = publishes({ ...earlier, within: earlier.within.filter((it) => !isOwn(it)) });
    if (isCheck(earlier, script) || isPublisher || !(isNeeded || earlier.within.every((it) => it.isLine || isOwn(it))))
      continue;
    const part = earlier.within.find((it) => !isOwn(it) && it.command && onlyBuilds(it));
    const command = part?.command ?? (earlier.isExact ? earlier : undefined);
    if (!command) return undefined;
    lines.push(`${command.cwd ? `(${quoteCommand(command)})` : quoteCommand(command)}${isNeeded ? " &&" : ";"} `);
  }
  return unique(lines).join("");
}

/**
 * The scripts that can stand in for this call: they pass it their arguments, build the same first, and check nothing
 * else.
 */
export function wrappersOf(call: Call, script: Script): Wrapper[] {
  const preparation = preparationOf(call, script);
  return call.within.flatMap(({ command: own }) => {
    // npm wants a `--` before the arguments, and one more for each script that calls another.
    for (const dashes of own ? [[], ["--"], ["--", "--"]] : []) {
      const command = { ...own, argv: [...(own as Command).argv, ...dashes] };
      const inner = { ...script, calls: script.callsOf({ ...command, argv: [...command.argv, MARK] }) };
      const [reached, other] = inner.calls.filter((it) => isCheck(it, inner));
      if (!reached || other || reached !== inner.calls.at(-1) || reached.argv.at(-1) !== MARK) continue;
      if (call.isExact && !reached.isExact) continue;
      const starts = reached.argv.slice(0, -1);
      const isSame = reached.cwd === call.cwd && isDeepStrictEqual(starts, call.argv.slice(0, starts.length));
      if (isSame && preparationOf(reached, inner) === preparation) return [{ command, starts }];
    }
    return [];
  });
}

/** Starts a narrowed command by way of a script that passes its arguments on, or else after the script's build steps. */
export function throughScript(command: Command, { command: own, wrappers = [], preparation }: StepDetail): Command {
  const { argv, cwd, env = {} } = command;
  const wrapper = wrappers.find(
    ({ command: outer, starts }) =>
      cwd === own?.cwd &&
      isDeepStrictEqual(starts, argv.slice(0, starts.length)) &&
      passesUnchanged(outer, argv.slice(starts.length)),
  );
  if (!wrapper) return preparation ? { argv: ["sh", "-c", preparation + quoteCommand(command)] } : command;
  const args = argv.slice(wrapper.starts.length);
  const outer = wrapper.command.argv.filter((word) => args.length > 0 || word !== "--");
  const added = Object.entries(env).filter(([name, value]) => own?.env?.[name] !== value);
  const variables = { ...wrapper.command.env, ...Object.fromEntries(added) };
  return { ...wrapper.command, argv: [...outer, ...args], ...(added.length > 0 && { env: variables }) };
}

/** pnpm 9 doubles each backslash in a script's arguments, and so breaks a pattern such as `^adds \(EUR\)$`. */
function passesUnchanged({ argv: [program = ""] }: Command, args: string[]): boolean {
  return !baseName(program).startsWith("pnpm") || !args.some((word) => word.includes("\\"));
}
