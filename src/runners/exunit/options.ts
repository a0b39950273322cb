import type { Command } from "../../model/command.js";

/** The flags of `whyfail mix` that are not Mix's own. */
export interface ExUnitOptions {
  list?: boolean;
  cover?: boolean;
  coverThreshold?: number;
  /** Give the tip about `--failed`. */
  warn?: boolean;
  enforceFailed?: boolean;
  /** `config :ex_unit_json` may turn the retry off. */
  obeysConfig?: boolean;
}

/** Only whyfail itself checks a threshold, so that finding's command starts with these words. */
export const COVERAGE_COMMAND = ["whyfail", "mix", "--cover", "--cover-threshold"];

/** Turns a command that starts with `COVERAGE_COMMAND` into its `mix test` and options. */
export function unwrapCoverage(command: Command): { command: Command; options?: ExUnitOptions } {
  if (!COVERAGE_COMMAND.every((word, at) => command.argv[at] === word)) return { command };
  const [threshold, ...args] = command.argv.slice(COVERAGE_COMMAND.length);
  return {
    command: { ...command, argv: ["mix", "test", ...args] },
    options: { cover: true, coverThreshold: Number(threshold) },
  };
}
