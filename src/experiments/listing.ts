import type { Command } from "../model/command.js";
import { type KeptOutput, keepOutput } from "../readers/console/kept-output.js";

const RUNS_NO_TESTS =
  /^(?:--?(?:version|help|list|list-?tests|collect-?only|co|fixtures|markers|dry-run|show-?config)(?:=.*)?|list|version)$/i;
const LIMIT = 64 * 1024;

/** Keeps the output of a command that runs no tests by design, since that output is its answer. */
export function watchListing({ argv }: Command): KeptOutput | undefined {
  return argv.slice(1).some((word) => RUNS_NO_TESTS.test(word)) ? keepOutput(LIMIT) : undefined;
}
