import { CommanderError } from "commander";
import { describeError, WhyfailError } from "../system/errors.js";
import { removeOldOutput, startsBuild } from "./old-output.js";
import { createProgram } from "./program.js";
import { notice, print } from "./terminal.js";
import { commandFirst, withTwoDashes } from "./words.js";

const words = commandFirst(process.argv.slice(2));

async function main(): Promise<void> {
  let help = "";
  const program = createProgram(words, (text) => {
    help += text;
  });
  program.hook("preAction", (_, command) => {
    if (startsBuild(command)) removeOldOutput(command, words);
  });
  try {
    await program.parseAsync(withTwoDashes(words, program), { from: "user" });
  } catch (error) {
    const isUsage = error instanceof CommanderError;
    if (isUsage && error.exitCode === 0) return print(help);
    // After a usage error in `merge --output a.json`, that file may have been meant as an input, so it stays.
    for (const command of program.commands) if (!isUsage || startsBuild(command)) removeOldOutput(command, words);
    throw error;
  }
}

main().catch((error: unknown) => {
  // For `mix test.json`, status 2 means failed tests, so errors exit with 1.
  process.exitCode = words[0] === "mix" ? 1 : 2;
  if (error instanceof CommanderError) return;
  if (error instanceof WhyfailError) return notice(`whyfail: ${error.message}\n${error.hint}`);
  const detail =
    process.env.WHYFAIL_DEBUG && error instanceof Error
      ? error.stack
      : "Set WHYFAIL_DEBUG=1 to see where, and please report it.";
  notice(`whyfail: unexpected error: ${describeError(error)}\n${detail}`);
});
