// The calls of a shell script: a line of `sh -c`, of a package's scripts or of a Makefile, or a file of the project.

import { join, resolve, sep } from "node:path";
import { type AndOr, type Command, type PipelineNode, parse, type Statement } from "unbash";
import type { Call } from "../model/script.js";
import { readOrEmpty } from "../system/files.js";
import { baseName } from "../text/paths.js";
import { asPart, folderOf, inFolder, inSequence, marked, type Scope, unreadable } from "./scope.js";
import { expandWord, textOfWord, type Variables } from "./shell-words.js";

/** The state of one shell, which its commands change. */
interface Shell extends Variables {
  scope: Scope;
  source: string;
  /** `set -e` and `set -o pipefail`. */
  stopsAtFailure: boolean;
  hasPipefail: boolean;
}

const SHELL = /^(?:ba|da|z)?sh$/;
const SHEBANG = /^#!\s*\S*\/(?:env +)?(?:ba|da|z)?sh\b(.*)/;
/** These start nothing, and fail no build. */
const HARMLESS = /^(?:echo|printf|true|:|tee|sleep|date|pwd)$/;
/** These may start anything, end the script or change what its later commands do. */
const UNREADABLE = /^(?:\.|source|eval|trap|exit|return|shift|unset|pushd|popd|alias|read|getopts|ulimit)$/;
const KEEPS_SCOPE = /^(?:trap|exit|return)$/;

export function shellCalls([program = "", ...rest]: string[], scope: Scope): Call[] | undefined {
  if (!SHELL.test(baseName(program))) {
    const text = program.includes("/") ? scriptAt(program, scope) : "";
    const flags = SHEBANG.exec(text)?.[1];
    if (flags === undefined) return undefined;
    return asPart(scriptCalls(text, scope, [program, ...rest], flags), scope, program, [program]);
  }
  const at = rest.findIndex((word, index) => !word.startsWith("-") && !/^-\w*o$/.test(rest[index - 1] ?? ""));
  const [flags, [operand = "", ...args]] = [rest.slice(0, at).join(" "), rest.slice(at)];
  if (at < 0) return undefined;
  if (/-\w*c\b/.test(flags)) return scriptCalls(operand, scope, args, flags);
  const text = scriptAt(operand, scope);
  if (!text) return undefined;
  return asPart(scriptCalls(text, scope, [operand, ...args], flags), scope, operand, [
    program,
    ...rest.slice(0, at + 1),
  ]);
}

function scriptAt(path: string, scope: Scope): string {
  const file = resolve(folderOf(scope), path);
  return file.startsWith(join(scope.projectRoot, sep)) && !file.includes("node_modules") ? readOrEmpty(file) : "";
}

/** `args` begins with `$0`. */
export function scriptCalls(source: string, scope: Scope, args: string[] = [], flags = ""): Call[] {
  const script = parse(source);
  if (script.errors?.length) return [unreadable(scope)];
  const values = new Map(Object.entries(scope.env));
  const shell = { scope, source, args, values, stopsAtFailure: false, hasPipefail: false };
  setOptions(shell, flags);
  return listCalls(script.commands, shell);
}

function setOptions(shell: Shell, flags: string): void {
  const sign = /(?:^| )([-+])(?:[a-z]*e|[a-z]*o errexit)/.exec(flags)?.[1];
  if (sign) shell.stopsAtFailure = sign === "-";
  if (/-[a-z]*o pipefail/.test(flags)) shell.hasPipefail = true;
}

function listCalls(statements: readonly Statement[], shell: Shell): Call[] {
  return inSequence(
    statements.map(({ command, background }, at) => {
      const calls = nodeCalls(command, shell);
      if (background) return [...marked(calls, { canFailCommand: false }), unreadable(shell.scope)];
      return shell.stopsAtFailure || at === statements.length - 1 ? calls : marked(calls, { canFailCommand: false });
    }),
  );
}

function nodeCalls(node: PipelineNode | AndOr, shell: Shell): Call[] {
  const { scope } = shell;
  // Pipes, redirections and loops need a shell to run them again.
  const asLine = (calls: Call[]): Call[] => {
    const line = shell.source.slice(node.pos, node.end);
    return asPart(calls, { ...scope, isExact: scope.isExact && !line.includes("$") }, line, ["sh", "-c", line], {
      isLine: true,
    });
  };
  const forked = (): Shell => ({ ...shell, values: new Map(shell.values) });
  switch (node.type) {
    case "Command": {
      const calls = commandCalls(node, shell);
      if (node.redirects.length === 0) return calls;
      return asLine(
        node.redirects.some(({ operator }) => operator.startsWith("<")) ? marked(calls, { isExact: false }) : calls,
      );
    }
    case "AndOr":
      return node.commands.reduce((before: Call[], command, at) => {
        const calls = nodeCalls(command, shell);
        if (node.operators[at - 1] !== "||") return inSequence([before, calls]);
        return [...marked(before, { canFailCommand: false }), ...marked(calls, { isSure: false })];
      }, []);
    case "Pipeline": {
      const lists = node.commands.map((command, at) => {
        const calls = marked(nodeCalls(command, forked()), at > 0 ? { isExact: false } : {});
        return shell.hasPipefail || at === node.commands.length - 1 ? calls : marked(calls, { canFailCommand: false });
      });
      const isNegated = node.prefixes.some(({ type }) => type === "Negation");
      return asLine([...lists.flat(), ...(isNegated ? [unreadable(scope)] : [])]);
    }
    case "Subshell":
      return listCalls(node.body.commands, forked());
    case "BraceGroup":
      return listCalls(node.body.commands, shell);
    case "Redirected":
      return asLine(nodeCalls(node.command, shell));
    default:
      // Whatever a branch, a loop or a function sets is not known from here on.
      if (/\b(?:cd|export|source)\b|\w=/.test(shell.source.slice(node.pos, node.end)))
        shell.scope = { ...scope, isExact: false };
      return asLine([unreadable(scope)]);
  }
}

function commandCalls({ name, prefix, args, redirects }: Command, shell: Shell): Call[] {
  const isExport = name?.value === "export";
  let scope = shell.scope;
  for (const it of isExport ? args : prefix) {
    if (it.type !== "Assignment" && it.type !== "Word") continue;
    const variable = it.type === "Word" ? it.value : it.name;
    const given =
      it.type === "Word" ? shell.values.get(variable) : it.value.type === "Word" && textOfWord(it.value, shell);
    const value = typeof given === "string" ? given : undefined;
    if (!name || isExport) shell.values.set(variable, value);
    if (!name && !(variable in scope.env || variable in process.env)) continue;
    scope = value === undefined ? { ...scope, isExact: false } : { ...scope, env: { ...scope.env, [variable]: value } };
  }
  if (!name || isExport) {
    shell.scope = scope;
    return [];
  }

  const words = [name, ...args].map((it) => (it.type === "Word" ? expandWord(it, shell, folderOf(scope)) : [it.text]));
  if (words.includes(undefined)) scope = { ...scope, isExact: false };
  const argv = words.flatMap((it) => it ?? []);
  const [program = "", operand = "."] = argv;
  if (!words[0] || UNREADABLE.test(program)) {
    if (words[0] && !KEEPS_SCOPE.test(program)) shell.scope = { ...shell.scope, isExact: false };
    return [unreadable(scope)];
  }
  if (program === "cd") shell.scope = inFolder({ ...shell.scope, isExact: scope.isExact }, operand);
  if (program === "set") setOptions(shell, argv.slice(1).join(" "));
  // `echo` into a file counts as a call, since the tests may read that file.
  const writesFile = redirects.some(({ operator }) => operator === ">" || operator === ">>");
  if (program === "cd" || program === "set" || (HARMLESS.test(program) && !writesFile) || argv.length === 0) return [];
  return scope.read(program === "exec" ? argv.slice(1) : argv, scope);
}
