import { delimiter, resolve } from "node:path";
import type { Diagnosis } from "../model/diagnosis.js";
import type { ShellName } from "../model/options.js";
import type { Finding, Report } from "../model/report.js";
import { parseCommand } from "../shell/posix.js";
import { type Host, quoteCmd, quotePowerShell } from "../shell/windows.js";
import { isFile } from "../system/files.js";
import { memoize } from "../text/memoize.js";
import { unique } from "../text/order.js";

export const SHELL_NAMES: ShellName[] = ["sh", "powershell", "cmd"];

const QUOTERS = { powershell: quotePowerShell, cmd: quoteCmd };

/** Gives nothing for a line that cannot be quoted for the shell. */
type Requote = (shLine: string) => string | undefined;

/** On Windows, Git Bash sets MSYSTEM, and only cmd sets PROMPT. */
export function shellAtHand(): ShellName {
  const { MSYSTEM, PROMPT } = process.env;
  if (process.platform !== "win32" || MSYSTEM) return "sh";
  return PROMPT ? "cmd" : "powershell";
}

/** A report holds its commands quoted for sh. This quotes them for another shell. */
export function forShell(report: Report, shell: ShellName): Report {
  if (shell === "sh") return report;
  const requoteFinding = commandRequoter(report.projectRoot, shell);
  return { ...report, findings: report.findings.map(requoteFinding), flaky: report.flaky.map(requoteFinding) };
}

export function commandRequoter(projectRoot: string, shell: ShellName): (finding: Finding) => Finding {
  if (shell === "sh") return (finding) => finding;
  const requote = lineRequoter(projectRoot, shell);
  return (finding) => {
    const { id, reproduceCommand: shCommand, diagnosis } = finding;
    return {
      ...finding,
      ...(shCommand && { reproduceCommand: requote(shCommand) ?? `whyfail repro ${id}`, shCommand }),
      ...(diagnosis && { diagnosis: requoted(diagnosis, requote) }),
    };
  };
}

export function diagnosisForShell<T extends Diagnosis>(diagnosis: T, projectRoot: string, shell: ShellName): T {
  return shell === "sh" ? diagnosis : requoted(diagnosis, lineRequoter(projectRoot, shell));
}

function requoted<T extends Diagnosis>(diagnosis: T, requote: Requote): T {
  const { command: shCommand, notes = [] } = diagnosis;
  if (!shCommand) return diagnosis;
  const quoted = requote(shCommand);
  if (quoted) return { ...diagnosis, command: quoted, shCommand };
  return { ...diagnosis, notes: unique([...notes, "The command is quoted for sh, since this shell cannot spell it."]) };
}

function lineRequoter(projectRoot: string, shell: keyof typeof QUOTERS): Requote {
  const host: Host = {
    isWindows: process.platform === "win32",
    isBatchFile: memoize((program: string) => isBatchFile(program, projectRoot)),
  };
  // A published command may contain "$HOME", which only sh expands.
  return memoize((line: string) => (line.includes('"$HOME"') ? undefined : QUOTERS[shell](parseCommand(line), host)));
}

function isBatchFile(program: string, projectRoot: string): boolean {
  const folders = process.platform === "win32" ? [".", ...(process.env.PATH ?? "").split(delimiter)] : [];
  const isIn = (folder: string): boolean =>
    [".cmd", ".bat"].some((extension) => isFile(resolve(projectRoot, folder, program + extension)));
  return /\.(?:cmd|bat)$/i.test(program) || folders.some(isIn);
}
