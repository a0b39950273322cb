import type { Command } from "./command.js";

/**
 * A program that a command starts, found by reading its shell scripts, package scripts and Makefiles. A command that is
 * no such script is its own single call. `argv` starts the program by itself, so a package's program has its `npx`. An
 * empty `argv` stands for a part of a script that cannot be followed, such as a loop.
 */
export interface Call extends Command {
  /** The calls that must pass for this one to run. */
  needs: Call[];
  /** The scripts and targets that this call is part of, outermost first. */
  within: Part[];
  /** If this call fails, the whole command fails. */
  canFailCommand: boolean;
  /** If the whole command passes, this call has run. */
  isSure: boolean;
  /** `argv`, `cwd` and `env` are all that it takes to start it again. */
  isExact: boolean;
}

/** The command that starts a call again by itself, if it is known in full. */
export function exactCommand(call: Call | undefined): Command | undefined {
  return call?.isExact ? { argv: call.argv, cwd: call.cwd, env: call.env } : undefined;
}

/** A script or target, and the command that runs only that. */
export interface Part {
  name: string;
  command?: Command;
  /** This part is not a script of its own, but a line with a pipe, a redirection or a loop. */
  isLine?: boolean;
  /** The part's command does its own preparation, and no other part depends on it, as with an environment of tox. */
  preparesItself?: boolean;
  /** The program that runs this part and goes on after its failure, and a text from the line that it then prints. */
  failureLine?: { printer: string; text: string };
}

/** A script that passes further arguments on to a step's tool. */
export interface Wrapper {
  command: Command;
  /** The step's command as this script starts it without further arguments. */
  starts: string[];
}
