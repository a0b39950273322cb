/** What may precede a command that make, `sh -x` or a CI system echoes: `+ cd web && CI=1 /usr/bin/` */
const BEFORE_PROGRAM = /^(?:[+$] |Run |cd \S+ && |[A-Z_]\w*=\S* ){0,9}(?:\S*\/)?/;

/** Matches a line that echoes this command. */
export function echoOf(command: RegExp): RegExp {
  return new RegExp(BEFORE_PROGRAM.source + command.source);
}
