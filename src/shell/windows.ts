// Quoting for PowerShell and cmd. Where no quoting would keep a word intact, the result is `undefined`.

import type { Command } from "../model/command.js";
import { UNPRINTABLE } from "./posix.js";

const POWERSHELL_PLAIN = /^(?:[A-Za-z_./][\w./:#=-]*|--?[A-Za-z][\w-]*|[1-9]\d{0,8}|0)$/;
// PowerShell takes curly quotes for straight ones.
const POWERSHELL_QUOTE = /['\u2018-\u201b]/g;
/** Windows PowerShell 5 drops or splits these on the way to a program. */
const LOST_BY_POWERSHELL = /^$|"|\s.*\\$/s;
/** PowerShell hands a batch file a word without spaces unquoted, and cmd expands variables even in quotes. */
const READ_BY_BATCH = /^\S*[&|<>^]\S*$|%.*%|[\r\n]/s;
const CMD_PLAIN = /^[\w@+=:./\\#-]+$/;

/** The machine on which the command will be run. */
export interface Host {
  isWindows: boolean;
  isBatchFile(program: string): boolean;
}

export function quotePowerShell({ argv, cwd, env = {} }: Command, host: Host): string | undefined {
  const [program = "", ...args] = argv;
  const isLost = (word: string): boolean =>
    word === "--%" ||
    (host.isWindows && LOST_BY_POWERSHELL.test(word)) ||
    (READ_BY_BATCH.test(word) && host.isBatchFile(program));
  if (args.some(isLost)) return undefined;
  const word = (text: string): string => (POWERSHELL_PLAIN.test(text) ? text : powerShellString(text));
  const call = /^[A-Za-z_./][\w./-]*$/.test(program) ? program : `& ${powerShellString(program)}`;
  return [
    ...(cwd && cwd !== "." ? [`cd -LiteralPath ${powerShellString(cwd)}`] : []),
    ...Object.entries(env).map(([name, value]) => `$env:${name}=${powerShellString(value)}`),
    [call, ...args.map(word)].join(" "),
  ].join("; ");
}

function powerShellString(text: string): string {
  const parts = text
    .split(new RegExp(`(${UNPRINTABLE.source})`, "u"))
    .map((part, at) => (at % 2 ? `[char]${part.charCodeAt(0)}` : `'${part.replace(POWERSHELL_QUOTE, "$&$&")}'`));
  return parts.length === 1 ? parts.join("") : `(${parts.join("+")})`;
}

export function quoteCmd({ argv, cwd, env = {} }: Command, host: Host): string | undefined {
  const [program = "", ...args] = argv;
  const variables = Object.entries(env).map((pair) => pair.join("="));
  const own = [program, cwd ?? "", ...variables];
  // A percent sign is escaped differently at the prompt and in a batch file, so no form is safe in both.
  if ([...own, ...args].some((word) => UNPRINTABLE.test(word) || word.includes("%"))) return undefined;
  if (own.some((word) => word.includes('"'))) return undefined;
  // A batch file may expand its arguments a second time.
  if (args.some((word) => /!.*!/.test(word)) && host.isBatchFile(program)) return undefined;
  const path = (text: string): string => cmdWord(text.replaceAll("/", "\\")).replace(/^[^"]*[=@].*/, '"$&"');
  return [
    ...(cwd && cwd !== "." ? [`cd ${path(cwd)}`] : []),
    ...variables.map((variable) => `set "${variable}"`),
    [path(program), ...args.map(cmdWord)].join(" "),
  ].join(" && ");
}

/** A quote is doubled, since cmd does not know `\"`. */
function cmdWord(word: string): string {
  return CMD_PLAIN.test(word) ? word : `"${word.replace(/(?<!\\)(\\+)(?="|$)/g, "$1$1").replaceAll('"', '""')}"`;
}
