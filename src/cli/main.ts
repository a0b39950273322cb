import { CommanderError } from "commander";
import { describeError, WhyfailError } from "../system/errors.js";
import { createProgram, normalize } from "./program.js";
import { notice } from "./terminal.js";

const words = normalize(process.argv.slice(2));

createProgram(words)
  .parseAsync(words, { from: "user" })
  .catch((error: unknown) => {
    // To `mix test.json`, 2 means failed tests.
    const cannotWork = words[0] === "mix" ? 1 : 2;
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : cannotWork;
    if (error instanceof CommanderError) return;
    if (error instanceof WhyfailError) return notice(`whyfail: ${error.message}\n${error.hint}`);
    const detail =
      process.env.WHYFAIL_DEBUG && error instanceof Error
        ? error.stack
        : "Set WHYFAIL_DEBUG=1 to see where, and please report it.";
    notice(`whyfail: unexpected error: ${describeError(error)}\n${detail}`);
  });
